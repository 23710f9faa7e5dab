use layout_dsl::{element::F16, kernel::*, prelude::*};

fn product(tile: Smem<F16, Layout!(shared_layout((64, 16), 16, K))>) {
    let mma = get_slice(layout!(make_tiled_mma(SM90_64x64x16_F32F16F16_RS)), 0);
    let mut sums = mma.partition_fragment_C(shape!(64, 64), 0.0f32);
    mma.start_gemm(mma.partition_A(tile), mma.partition_B(tile), &mut sums, false).wait();
}

fn main() {
    std::hint::black_box(product as fn(_));
}
