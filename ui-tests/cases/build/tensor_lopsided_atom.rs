use layout_dsl::{atom::MmaAtom, prelude::*};

#[derive(Clone, Copy)]
struct Pair;

impl MmaAtom for Pair {
    const NAME: &'static str = "Pair";
    type Shape = (Const<2>, Const<2>, Const<1>);
    type Threads = Layout!(2:1);
    type A = Layout!((2,1):(1,0));
    type B = Layout!((2,1):(1,0));
    type C = Layout!((4,1):(1,0));
}

fn main() {
    let _ = make_tiled_mma(Pair, Wild, Wild);
}
