use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_NT, (2,2)));
}
