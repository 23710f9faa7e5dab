use layout_dsl::prelude::*;

const MATRIX: Layout!((64,3):(1,2048)) = layout!((64,3):(1,2048));

fn main() {
    let _ = layout!(composition(MATRIX, 96:1));
}
