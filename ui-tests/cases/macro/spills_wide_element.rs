use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(upcast((3,2):(1,2), 4));
}
