//! Packs a rank-4 tensor whose extents and strides are known only at launch: `target[i] = source(i)`.
//! Launch a block for each 4,096 elements.
//!
//! Each index is divided by three extents, and a GPU has no divider.

use layout_dsl::{FastDiv, kernel::*, prelude::*};

/// The extents that an index is divided by are prepared on the host.
pub type Rank4 = Layout!((FastDiv, FastDiv, FastDiv, u32):(u32, u32, u32, u32));
pub type Line = Layout!(u32:1);

/// Each thread moves one element in each of these turns. Fewer leave too few loads in flight.
const TURNS: usize = 16;
const THREADS: usize = 256;

#[kernel(threads = THREADS, blocks_per_sm = 5)]
pub unsafe fn gather(source: NarrowIn<u16, Rank4>, target: Out<u16, Line>) {
    assert!(source.size().get() == target.size().get(), "both must have one size");
    let tile = target.ragged_tile(shape!(THREADS * TURNS,), block()[0]);
    let mine = tile.local_partition(layout!(THREADS:1), thread());
    let element = |turn: u32| {
        let [index] = mine.coordinate(turn);
        // SAFETY: it is asked only for an index of `target`.
        unsafe { source.get_unchecked(index as u32) }
    };
    match mine.exact() {
        // With no test between them, all the loads are in flight at once.
        Ok(mut full) => {
            let mut values = fragment(full.layout(), 0);
            unroll!(turn in full.size() => { values[turn] = element(turn) });
            copy(&values, &mut full);
        }
        Err(mut last) => {
            for turn in (0..TURNS as u32).filter(|&turn| mine.contains(turn)) {
                last.set(turn, element(turn));
            }
        }
    }
}

/// The yardstick: the same with plain `/` and `%`, and all arithmetic in 32 bits, which is the
/// quickest form by hand.
///
/// # Safety
/// No extent may be 0, and `source` must have every offset.
#[kernel(threads = THREADS)]
pub unsafe fn gather_plain(
    source: In<u16, Line>,
    target: Out<u16, Line>,
    extents: [u32; 4],
    strides: [u32; 4],
) {
    let ([a, b, c, _], [da, db, dc, dd], length) = (extents, strides, target.size().get() as u32);
    let index = |turn: u32| (block()[0] * TURNS as u32 + turn) * THREADS as u32 + thread();
    let offset = |i: u32| i % a * da + i / a % b * db + i / a / b % c * dc + i / a / b / c * dd;
    // SAFETY: the caller's promises.
    unsafe {
        core::hint::assert_unchecked(a != 0 && b != 0 && c != 0);
        let element = |turn| *source.storage().address().add(offset(index(turn)) as usize);
        let place = |turn| target.storage().address().add(index(0) as usize + turn as usize * THREADS);
        if index(TURNS as u32 - 1) < length {
            let mut values = [0; TURNS];
            unroll!(turn in Const::<TURNS> => { values[turn as usize] = element(turn) });
            unroll!(turn in Const::<TURNS> => { *place(turn) = values[turn as usize] });
        } else {
            (0..TURNS as u32)
                .filter(|&turn| index(turn) < length)
                .for_each(|turn| *place(turn) = element(turn));
        }
    }
}
