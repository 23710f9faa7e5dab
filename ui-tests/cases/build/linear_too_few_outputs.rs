use layout_dsl::prelude::*;

fn main() {
    let [_] = layout!(block_io_tile(8, 16, 16)).at([0u32, 0]);
}
