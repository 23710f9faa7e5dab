use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(composition((6,2):(1,7), (3,2):(2,3)));
}
