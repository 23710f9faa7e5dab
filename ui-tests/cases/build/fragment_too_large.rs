use layout_dsl::prelude::*;

fn main() {
    let _ = fragment(shape!(128, 128), 0f32);
}
