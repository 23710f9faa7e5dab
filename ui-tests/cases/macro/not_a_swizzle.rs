use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(4 o 0 o 8:1);
}
