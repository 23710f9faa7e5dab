use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(frobnicate((8,8):(8,1)));
}
