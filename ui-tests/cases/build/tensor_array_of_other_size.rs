use layout_dsl::prelude::*;

fn main() {
    let _: [u32; 3] = fragment(shape!(4), 0u16).to_array();
}
