use layout_dsl::kernel::kernel;

#[kernel(threads = 32)]
unsafe fn first(values: &[f32]) {
    let _ = values[0];
}

fn main() {}
