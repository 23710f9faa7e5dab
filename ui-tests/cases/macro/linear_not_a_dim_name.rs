use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(identity_1d(4, 7, dim0));
}
