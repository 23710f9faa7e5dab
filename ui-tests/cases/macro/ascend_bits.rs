use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(ascend(zN, 24, 32, 32));
}
