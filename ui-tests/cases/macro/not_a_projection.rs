use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(local_tile((8,8):(8,1), (4,4), (0,0), 1));
}
