use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(downcast(8:2, 2));
}
