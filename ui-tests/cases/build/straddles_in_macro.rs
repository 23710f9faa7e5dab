use layout_dsl::prelude::*;

fn main() {
    let matrix = layout!((64,3):(1,2048));
    let _ = layout!(composition(matrix, 96:1));
}
