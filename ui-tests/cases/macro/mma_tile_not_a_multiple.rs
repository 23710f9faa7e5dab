use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2), <48,16,16>));
}
