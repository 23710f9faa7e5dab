use layout_dsl::prelude::*;

fn main() {
    let m = 4.0f32;
    let _ = layout!((m,8):(8,1));
}
