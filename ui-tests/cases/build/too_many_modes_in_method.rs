use layout_dsl::prelude::*;

fn main() {
    let _ = layout!((8,8):(8,1)).zipped_divide(tiler!(4, 4, 4));
}
