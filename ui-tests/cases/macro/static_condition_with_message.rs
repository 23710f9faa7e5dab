use layout_dsl::prelude::*;

static_assert!(<Layout!((4,8))>::SIZE == 64, "a tile has 64 elements");

fn main() {}
