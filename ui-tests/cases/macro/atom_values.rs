use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(make_tiled_copy(8, (32,4):(4,1), (1,4)));
}
