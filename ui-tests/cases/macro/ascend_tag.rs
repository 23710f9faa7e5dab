use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(ascend(zn, 16, 32, 32));
}
