use layout_dsl::prelude::*;

fn main() {
    let size = 4.0f32;
    let _ = layout!(identity_1d(size, lane, dim0));
}
