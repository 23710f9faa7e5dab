use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(local_partition((8,8):(8,1), (2,2):(1,2), 4));
}
