use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_conflict_free::<32, 8>(layout!((32,8):(8,1)));
}
