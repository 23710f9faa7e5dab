use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(logical_divide(24:1, (2,2):(1,3)));
}
