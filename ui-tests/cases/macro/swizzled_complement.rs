use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(complement(Sw<3,3,3> o (8,64):(64,1)));
}
