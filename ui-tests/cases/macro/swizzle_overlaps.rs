use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(Sw<3,3,2> o (8,64):(64,1));
}
