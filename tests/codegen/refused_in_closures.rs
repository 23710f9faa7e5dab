//! Does not build. The errors must show each line that is marked, and no other of this file.

#![no_std]

use layout_dsl::prelude::*;

fn unrolled(tile: impl Layout) {
    let mut values = fragment(tile, 0);
    unroll!(i in 2 => { copy(&fragment(shape!(3), i), &mut values) }); // refused
}

fn branched(tile: impl Layout) {
    let mut values = fragment(tile, 0);
    static_if!(true, { copy(&fragment(shape!(5), 1), &mut values) }); // refused
}

#[unsafe(no_mangle)]
pub fn kernel() {
    unrolled(layout!((4, 2)));
    branched(layout!((4, 2)));
    let mut values = fragment(shape!(8), 0);
    unroll!(i in 1 => { copy(&fragment(shape!(7), i), &mut values) }); // refused
}
