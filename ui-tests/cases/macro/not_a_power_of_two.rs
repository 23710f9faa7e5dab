use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(in_elements(ByteSw<3,4,3>, 24));
}
