use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(compose(linear(a(1,2)),linear(dim0(1))));
}
