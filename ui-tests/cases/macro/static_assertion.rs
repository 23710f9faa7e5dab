use layout_dsl::prelude::*;

static_assert! {
    assert_fits::<32>(layout!((4,8):(6,1)));
    assert_injective(layout!((4,8):(6,1)));
}

fn main() {}
