use layout_dsl::prelude::*;

fn main() {
    let (a, mut c) = ([fragment(shape!(8, 1), 0); 32], [fragment(shape!(4, 1, 1), 0); 32]);
    layout_dsl::simulate::gemm(layout_dsl::atom::SM80_16x8x16_F32F16F16F32_TN, &a, &a, &mut c);
}
