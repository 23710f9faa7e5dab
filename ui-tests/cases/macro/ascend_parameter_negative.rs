use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(fmap(16,-1,2,3,4));
}
