use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(tile_layout(((2,2),):((1,2),),(4),(0)));
}
