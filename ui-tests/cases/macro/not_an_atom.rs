use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(partition_S(8:1, 8:1, 0));
}
