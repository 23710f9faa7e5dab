use layout_dsl::prelude::*;

fn main() {
    layout!(Sw<3,3,3> o (8,64):(64,1)).stride();
}
