use layout_dsl::kernel::kernel;

#[kernel(threads = 32)]
unsafe fn one() -> u32 {
    1
}

fn main() {}
