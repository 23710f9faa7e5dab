use layout_dsl::prelude::*;

#[derive(Clone, Copy)]
struct Diagonal;

impl layout_dsl::atom::MmaAtom for Diagonal {
    const NAME: &'static str = "Diagonal";
    type Shape = (Const<2>, Const<2>, Const<1>);
    type Threads = Layout!(2:1);
    type A = Layout!((2,2):(0,1));
    type B = Layout!((2,2):(0,1));
    type C = Layout!((2,2):(1,3));
}

fn main() {
    let _ = rows_and_columns(layout!((2,1,1)), layout!(make_tiled_mma(Diagonal)));
}
