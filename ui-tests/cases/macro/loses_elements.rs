use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(complement(3:1, (2,2)));
}
