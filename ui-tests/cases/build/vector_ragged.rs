use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_vectors::<8, 1>(layout!((16,60):(64,1)));
}
