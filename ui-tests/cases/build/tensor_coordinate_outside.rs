use layout_dsl::prelude::*;

fn main() {
    let matrix = Tensor::new(&[0f32; 60], layout!((10,6):(6,1))).unwrap();
    let _ = matrix.get(coord!(10, 0));
}
