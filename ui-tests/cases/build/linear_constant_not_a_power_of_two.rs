use layout_dsl::prelude::*;

const ROWS: usize = 48;

fn main() {
    let _ = layout!(swizzled_shared(8, 1, 8, (1,0), (ROWS,64)));
}
