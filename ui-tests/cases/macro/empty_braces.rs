use layout_dsl::prelude::*;

fn main() {
    let _ = layout!((4,{}):(1,4));
}
