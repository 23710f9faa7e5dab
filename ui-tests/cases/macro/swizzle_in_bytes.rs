use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(ByteSw<3,4,3> o (8,64):(64,1));
}
