use layout_dsl::nvptx::{SharedMemory, copy_async};
use layout_dsl::prelude::*;

fn main() {
    let source = Tensor::new(&[0u16; 64], layout!(8:8)).unwrap();
    let mut target = unsafe { SharedMemory::dynamic() }.tensor(layout!(8:1));
    unsafe { copy_async(&source, &mut target) };
}
