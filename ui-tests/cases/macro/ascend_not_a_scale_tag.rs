use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(mx_scale(zN,A,4,4));
}
