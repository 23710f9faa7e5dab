use layout_dsl::prelude::*;

fn main() {
    let matrix = Tensor::new(&[0f32; 60], layout!((10,6):(6,1))).unwrap();
    let _ = matrix.get_or(coord!(3, _), 0.0);
}
