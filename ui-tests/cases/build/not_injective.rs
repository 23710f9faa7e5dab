use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_injective(layout!((4,8):(6,1)));
}
