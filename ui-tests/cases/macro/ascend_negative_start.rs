use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(tile_layout((8,16):(16,1),(4,4),(-4,0)));
}
