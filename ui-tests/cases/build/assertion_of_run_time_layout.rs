use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    let rows = 4u32;
    assert_injective(layout!((rows,8):(8,1)));
}
