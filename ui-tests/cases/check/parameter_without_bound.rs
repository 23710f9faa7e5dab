use layout_dsl::prelude::*;

fn tile<const ROWS: usize>() -> impl Layout {
    layout!((ROWS,8):(8,1))
}

fn main() {
    tile::<64>();
}
