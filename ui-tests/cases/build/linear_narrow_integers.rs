use layout_dsl::prelude::*;

fn main() {
    let [_] = layout!(strided_1d(2, 4294967296, i, offset)).at([1u32]);
}
