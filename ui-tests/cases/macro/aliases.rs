use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(left_inverse((4,2,2):(1,2,8)));
}
