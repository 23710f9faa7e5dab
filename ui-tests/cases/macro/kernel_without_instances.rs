use layout_dsl::kernel::kernel;

#[kernel(threads = N)]
unsafe fn idle<const N: usize>() {}

fn main() {}
