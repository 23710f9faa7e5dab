use layout_dsl::prelude::*;

fn main() {
    let _ = layout!((4,-8):(1,4));
}
