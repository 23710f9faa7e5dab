use layout_dsl::prelude::*;

type Rows = Layout!((4,6):(6,1));

#[derive(Clone, Copy)]
struct Load;

impl layout_dsl::atom::CopyAtom for Load {
    const NAME: &'static str = "Load";
    type Source = Layout!(composition(Rows, 6:1));
    type Destination = Layout!((4,16):(16,1));
    type Reference = Self::Destination;
}

fn main() {
    layout!(make_tiled_copy(copy_atom(Load, 16), 4:1, 1:0));
}
