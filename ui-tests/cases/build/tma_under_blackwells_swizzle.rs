use layout_dsl::{kernel::hopper::*, kernel::*, launch::Device, prelude::*};

type Whole = Layout!((u32, u32):(1, u32));

#[kernel(threads = 32)]
unsafe fn fetch(_source: TmaIn<f32, Whole, Layout!(atom(Layout_MN_SW128_32B_Atom, 32))>) {}

fn launch(device: &Device, layout: Whole) {
    unsafe { fetch(device, 1, (&device.zeros(64).unwrap(), layout)) }.unwrap();
}

fn main() {
    std::hint::black_box(launch as fn(_, _));
}
