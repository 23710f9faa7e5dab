use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(in_elements(ByteSw<1,1,3>, 32));
}
