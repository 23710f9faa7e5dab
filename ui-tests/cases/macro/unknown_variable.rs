use layout_dsl::prelude::*;

fn main() {
    let _ = layout!((rows,8):(8,1));
}
