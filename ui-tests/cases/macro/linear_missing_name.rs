use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(transpose_ins(linear(a(1),b(2)),(b)));
}
