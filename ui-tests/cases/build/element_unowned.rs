use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_covers(layout!((4,2):(1,8)), shape!(4, 4));
}
