use layout_dsl::{kernel::hopper::*, kernel::*, launch::Device, prelude::*};

type Whole = Layout!((u32, u32):(u32, 1));

#[kernel(threads = 32)]
unsafe fn fetch(_source: TmaIn<u16, Whole, Layout!(Sw<3,3,3> o (8, 32):(32, 1))>) {}

fn launch(device: &Device, layout: Whole) {
    unsafe { fetch(device, 1, (&device.zeros(64).unwrap(), layout)) }.unwrap();
}

fn main() {
    std::hint::black_box(launch as fn(_, _));
}
