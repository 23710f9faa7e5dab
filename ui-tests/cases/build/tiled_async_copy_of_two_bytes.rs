use layout_dsl::{nvptx::SharedMemory, prelude::*, tiled};

fn main() {
    let source = Tensor::new(&[0u16; 8], layout!(8:1)).unwrap();
    let mut target = unsafe { SharedMemory::dynamic() }.tensor(layout!(8:1));
    unsafe { tiled::copy_async(layout!(make_tiled_copy(1, 32, 8)), &source, &mut target) };
}
