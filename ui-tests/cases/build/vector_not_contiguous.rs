use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_vectors::<8, 1>(layout!((8,(4,8)):(4,(1,32))));
}
