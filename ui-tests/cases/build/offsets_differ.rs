use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn main() {
    assert_same_function(layout!((4,8):(8,1)), layout!((4,8):(1,4)));
}
