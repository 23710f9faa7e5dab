use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(upcast((8,4):(1,10), 4));
}
