use layout_dsl::{kernel::*, prelude::*};

#[kernel(threads = 32)]
unsafe fn clear(mut staged: Smem<f32, Layout!(32:1)>) {
    staged.set(thread(), 0.0);
}

fn main() {}
