use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_covers(layout!((4,4):(1,2)), shape!(4, 4));
}
