use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(batched(8:1,2,(8,8)));
}
