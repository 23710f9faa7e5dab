use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(shape_div(6, 4));
}
