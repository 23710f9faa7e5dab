use layout_dsl::kernel::kernel;

#[kernel]
unsafe fn idle() {}

fn main() {}
