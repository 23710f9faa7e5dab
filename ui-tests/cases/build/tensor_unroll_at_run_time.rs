use layout_dsl::prelude::*;

fn main() {
    let length = 4u32;
    let line = Tensor::new(&[0u32; 4], layout!(length:1)).unwrap();
    unroll!(_ in line.size() => {});
}
