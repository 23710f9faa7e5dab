use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(append((2,3,4):(1,2,6), 1:0, 2));
}
