use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_covers(layout!(16:1), shape!(4, 4));
}
