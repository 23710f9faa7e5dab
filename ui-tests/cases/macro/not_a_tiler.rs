use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(logical_divide(8:1, Sw<1,1,1>));
}
