use layout_dsl::prelude::*;

static_assert!(<Layout!((4,8))>::SIZE);

fn main() {}
