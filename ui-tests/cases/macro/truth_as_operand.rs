use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(size(congruent(4, 8)));
}
