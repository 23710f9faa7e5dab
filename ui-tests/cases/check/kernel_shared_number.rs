use layout_dsl::kernel::kernel;

#[kernel(threads = 32)]
unsafe fn idle(#[shared] _count: u32) {}

fn main() {}
