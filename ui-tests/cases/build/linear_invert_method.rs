use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(zeros_1d(4, warp, dim0)).invert();
}
