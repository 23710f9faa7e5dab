use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(invert(linear(a(1,2),b(3))));
}
