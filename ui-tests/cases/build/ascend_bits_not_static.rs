use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(ascend(zN,{16},4,4));
}
