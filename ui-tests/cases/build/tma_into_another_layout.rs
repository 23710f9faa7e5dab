use layout_dsl::{element::F16, kernel::hopper::*, kernel::*, prelude::*};

type Source = TmaIn<F16, Layout!((u32, u32):(u32, 1)), Layout!(shared_layout((64, 16), 16, K))>;

fn fetch(source: Source, staged: Smem<F16, Layout!((64, 16):(16, 1))>, done: Barrier) {
    source.tile([0, 0]).load(staged, done);
}

fn main() {
    std::hint::black_box(fetch as fn(_, _, _));
}
