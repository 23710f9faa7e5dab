use layout_dsl::prelude::*;

fn main() {
    let matrix = layout!(((64,3),32):((1,2048),64));
    let _ = matrix.zipped_divide(tiler!(96, 16));
}
