use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(hw_view(block_io_tile(2,2,2), 1));
}
