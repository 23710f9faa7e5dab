use layout_dsl::prelude::*;

fn main() {
    let _ = Tensor::new(&[0u8; 16], layout!(make_identity_layout((4, 4))));
}
