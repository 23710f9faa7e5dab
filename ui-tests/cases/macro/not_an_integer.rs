use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(upcast(8:1, (2,2)));
}
