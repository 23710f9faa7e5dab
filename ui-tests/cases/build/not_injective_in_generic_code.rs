use layout_dsl::prelude::*;
use layout_dsl::validate::*;

fn store<L: Layout>(destination: L) {
    assert_injective(destination);
}

fn main() {
    store(layout!((4,8):(0,1)));
}
