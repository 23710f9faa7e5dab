use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(product(identity_1d(4294967296, a, x), identity_1d(4294967296, b, y)));
}
