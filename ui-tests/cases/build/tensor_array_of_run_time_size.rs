use layout_dsl::prelude::*;

fn main() {
    let length = 4u32;
    let _: [u32; 4] = Tensor::new(&[0u32; 4], layout!(length:1)).unwrap().to_array();
}
