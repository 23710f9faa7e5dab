use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(find_swizzle(linear(a(1,3,7))));
}
