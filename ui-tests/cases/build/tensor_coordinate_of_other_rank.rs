use layout_dsl::prelude::*;

fn main() {
    let [_row] = Tensor::coordinates(shape!(4, 4)).coordinate(5);
}
