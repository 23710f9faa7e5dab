use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(linear(a(-1)));
}
