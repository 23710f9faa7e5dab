use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(tile_to_shape((8,8):(8,1), (20,16)));
}
