use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(ascend(A,16,4,4));
}
