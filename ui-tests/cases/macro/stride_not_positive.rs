use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(complement(4:-1, 8));
}
