use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_conflict_free::<16, 8>(layout!((32,8):(64,1)));
}
