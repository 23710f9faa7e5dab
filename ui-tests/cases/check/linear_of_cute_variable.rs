use layout_dsl::prelude::*;

fn main() {
    let tile = layout!(4:1);
    let _ = layout!(compose(tile, identity_1d(4, lane, dim0)));
}
