use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(composition((8,8):(8,1)));
}
