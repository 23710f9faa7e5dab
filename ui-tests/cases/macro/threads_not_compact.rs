use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(make_tiled_copy(1, (4,8):(1,8), (1,1)));
}
