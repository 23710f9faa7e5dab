use layout_dsl::prelude::*;

fn main() {
    let _ = slice(layout!((4,8):(8,1)), coord!(_, 1));
}
