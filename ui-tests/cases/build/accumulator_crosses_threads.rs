use layout_dsl::prelude::*;

fn main() {
    let mma = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2)));
    let _ = accumulator_as_a(layout!(((2,2),1,8)), mma, mma);
}
