use layout_dsl::{kernel::*, launch::Device, prelude::*};

#[kernel(threads = 32)]
unsafe fn clear(mut target: Out<f32, Layout!(32:1)>) {
    target.set(thread(), 0.0);
}

fn main() {
    let device = Device::cpu();
    let target = device.zeros::<f32>(32).unwrap();
    unsafe { clear(&device, 1, (&target, layout!(32:1))) }.unwrap();
}
