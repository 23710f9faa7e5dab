use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(append(8:1, 1:0, 100));
}
