use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(take((2,3,4), 2, 2));
}
