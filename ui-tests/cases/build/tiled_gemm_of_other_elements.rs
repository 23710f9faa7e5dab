use layout_dsl::{element::BF16, prelude::*, tiled};

fn main() {
    let mma = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN));
    let (a, b) = (fragment(shape!(8, 1), BF16(0)), fragment(shape!(4, 1), BF16(0)));
    unsafe { tiled::gemm(mma, &a, &b, &mut fragment(shape!(4, 1, 1), 0f32)) };
}
