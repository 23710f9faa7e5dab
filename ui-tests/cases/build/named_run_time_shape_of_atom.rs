use layout_dsl::prelude::*;

#[derive(Clone, Copy)]
struct Quad;

impl layout_dsl::atom::MmaAtom for Quad {
    const NAME: &'static str = "Quad";
    type Shape = (u32, u32, Const<1>);
    type Threads = Layout!(4:1);
    type A = Layout!(((2,2),1):((1,0),0));
    type B = Layout!(((2,2),1):((0,1),0));
    type C = Layout!((4,1):(1,0));
}

fn main() {
    let mma = make_tiled_mma(Quad, Wild, shape!(2, 2, 1));
    Tensor::new(&[1u8; 4], layout!((2,2))).unwrap().partition_C(mma, 3);
}
