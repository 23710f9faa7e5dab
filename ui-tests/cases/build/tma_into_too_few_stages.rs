use layout_dsl::{element::F16, kernel::hopper::*, kernel::*, prelude::*};

type Source = TmaIn<F16, Layout!((u32, u32):(u32, 1)), Layout!(shared_layout((64, 16), 16, K))>;

fn fetch(source: Source, ring: Smem<F16, Layout!(shared_layout((64, 16, 2), 16, K))>, mut producer: Producer<3>) {
    producer.fill().load(source.tile([0, 0]), ring).commit();
}

fn main() {
    std::hint::black_box(fetch as fn(_, _, _));
}
