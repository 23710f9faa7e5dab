use layout_dsl::kernel::kernel;

#[kernel(threads = 2048)]
unsafe fn idle() {}

fn main() {
    unsafe { idle(&layout_dsl::launch::Device::cpu(), 1) }.unwrap();
}
