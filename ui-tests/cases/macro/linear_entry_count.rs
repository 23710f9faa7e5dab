use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(linear(a((1,0),(2)),out(x(4),y(2))));
}
