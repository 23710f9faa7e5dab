use layout_dsl::prelude::*;

fn main() {
    let _ = shape!(4, _);
}
