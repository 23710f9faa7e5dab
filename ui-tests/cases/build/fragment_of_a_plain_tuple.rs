use layout_dsl::prelude::*;

fn main() {
    let _ = fragment((4, 8), 0f32);
}
