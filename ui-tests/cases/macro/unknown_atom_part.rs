use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(atom(SM80_16x8x16_F32F16F16F32_TN, D));
}
