use layout_dsl::prelude::*;

type Rows = Layout!((4,6):(6,1));
type Picked = Layout!(composition(Rows, 6:1));

fn main() {
    let _ = <Layout!(to_linear(Picked))>::new();
}
