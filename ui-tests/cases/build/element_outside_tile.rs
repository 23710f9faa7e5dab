use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_covers(layout!((8,4):(1,8)), shape!(4, 4));
}
