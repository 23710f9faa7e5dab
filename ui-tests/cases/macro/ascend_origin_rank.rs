use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(with_origin((8,16):(16,1),(8)));
}
