use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(linear(a(1,8),out(x(8))));
}
