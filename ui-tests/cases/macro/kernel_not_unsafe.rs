use layout_dsl::kernel::kernel;

#[kernel(threads = 32)]
fn idle() {}

fn main() {}
