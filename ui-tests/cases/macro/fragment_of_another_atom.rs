use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(rows_and_columns((8,1,8):(1,0,8), make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN)));
}
