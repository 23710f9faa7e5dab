use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(Sw<3,-1,3>);
}
