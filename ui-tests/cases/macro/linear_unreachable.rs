use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(invert_and_compose(linear(a(1,2)),linear(b(1,0),out(dim0(4)))));
}
