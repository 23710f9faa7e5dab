use layout_dsl::prelude::*;

fn main() {
    let [_, _, _] = shape!(4, 8).to_array();
}
