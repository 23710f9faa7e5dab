use layout_dsl::prelude::*;

static_assert!(<Layout!((4,8))>::SIZE == 64);

fn main() {}
