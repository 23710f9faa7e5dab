use layout_dsl::prelude::*;

fn tiles<L: Layout>(matrix: L) -> impl Layout {
    matrix.zipped_divide(tiler!(96, 16))
}

fn main() {
    tiles(layout!(((64,3),32):((1,2048),64)));
}
