use layout_dsl::prelude::*;

fn main() {
    let plain = Tensor::new(&[0u8; 4], layout!(4:1)).unwrap();
    let _ = layout_dsl::scale::pack(layout!((2, 2, 1)), &plain, &mut [0; 4]);
}
