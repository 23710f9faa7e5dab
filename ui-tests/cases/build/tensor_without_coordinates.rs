use layout_dsl::prelude::*;

fn main() {
    let matrix = Tensor::new(&[0; 6], layout!((2, 3):(3, 1))).unwrap();
    let _: [i64; 2] = matrix.coordinate(4);
}
