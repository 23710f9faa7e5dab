use layout_dsl::prelude::*;

type Rows = Layout!((4,6):(6,1));

#[derive(Clone, Copy)]
struct Quad;

impl layout_dsl::atom::MmaAtom for Quad {
    const NAME: &'static str = "Quad";
    type Shape = (Const<2>, Const<2>, Const<1>);
    type Threads = Layout!(4:1);
    type A = Layout!(composition(Rows, 6:1));
    type B = Layout!(((2,2),1):((0,1),0));
    type C = Layout!((4,1):(1,0));
}

fn main() {
    let mma = make_tiled_mma(Quad, Wild, Wild);
    let mut data = [0u64; 4];
    let mut mine = Tensor::new(&mut data, layout!((2,2))).unwrap().partition_C(mma, 0);
    mine[0] = 1;
}
