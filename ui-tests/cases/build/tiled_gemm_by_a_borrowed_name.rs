use layout_dsl::atom::{MmaAtom, SM80_16x8x16_F32F16F16F32_TN as Real};
use layout_dsl::{element::F16, prelude::*, tiled};

#[derive(Clone, Copy)]
struct Mine;

impl MmaAtom for Mine {
    const NAME: &'static str = Real::NAME;
    type Shape = <Real as MmaAtom>::Shape;
    type Threads = <Real as MmaAtom>::Threads;
    type A = Layout!((32, 8):(8, 1));
    type B = <Real as MmaAtom>::B;
    type C = <Real as MmaAtom>::C;
}

fn main() {
    let (a, b) = (fragment(shape!(8, 1), F16(0)), fragment(shape!(4, 1), F16(0)));
    unsafe { tiled::gemm(make_tiled_mma(Mine, Wild, Wild), &a, &b, &mut fragment(shape!(4, 1, 1), 0f32)) };
}
