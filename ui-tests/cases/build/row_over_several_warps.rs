use layout_dsl::{kernel::get_slice, prelude::*};

fn main() {
    let mma = get_slice(layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2, 2))), 0);
    mma.reduce_row(1.0, f32::max);
}
