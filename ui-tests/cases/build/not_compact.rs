use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_compact(layout!((4,8):(9,1)));
}
