use layout_dsl::prelude::*;

fn main() {
    let m = 4u32;
    let _ = layout!((m,4):(1,2,3));
}
