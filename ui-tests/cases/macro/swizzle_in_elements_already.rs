use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(in_elements(Sw<3,3,3>, 16));
}
