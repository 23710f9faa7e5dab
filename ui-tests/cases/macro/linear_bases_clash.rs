use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(to_linear(4:3));
}
