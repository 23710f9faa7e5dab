use layout_dsl::prelude::*;

fn main() {
    let rows = 4u32;
    let _ = fragment(shape!(rows, 8), 0f32);
}
