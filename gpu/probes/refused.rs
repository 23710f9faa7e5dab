//! A mistake inside `unroll!`, in generic code. The optimised build must fail, and quote its line.

#![no_std]

use layout_dsl::prelude::*;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

fn clear(tile: impl Layout) {
    let mut values = fragment(tile, 0);
    unroll!(turn in 2 => { copy(&fragment(shape!(3), turn), &mut values) }); // the mistake
}

#[unsafe(no_mangle)]
fn refused() {
    clear(layout!((4, 2)));
}
