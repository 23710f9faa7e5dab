use layout_dsl::{atom::SM80_8x8x128_S32U1U1S32_TN_XORPOPC as Xor, prelude::*, simulate};

fn main() {
    let (bits, mut sums) = ([fragment(shape!(32, 1), 1); 32], [fragment(shape!(2, 1, 1), 0); 32]);
    simulate::gemm(Xor, &bits, &bits, &mut sums);
}
