//! Packs a rank-4 tensor whose extents and strides are known only at launch: `target[i] = source(i)`.
//!
//! Each index is divided by three extents, and a GPU has no divider.

use crate::grid::{block, thread};
use crate::parameters::{Line, Rank4, Words};
use layout_dsl::launch::Argument;
use layout_dsl::prelude::*;

/// Each thread moves one element in each of these turns. Fewer leave too few loads in flight.
const TURNS: usize = 16;
const THREADS: usize = 256;

/// # Safety
/// Launch a block of 256 threads for each 4,096 elements. The buffers must be distinct and hold their
/// layouts, which have one size, above 0. Every index and offset must fit in 32 bits.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn gather(
    source: *const u16,
    target: *mut u16,
    from: Argument<Rank4>,
    to: Argument<Line>,
) {
    // SAFETY: the launch's promises, and threads own disjoint elements.
    unsafe {
        let source = Tensor::from_ptr(source, from.layout()).narrow_unchecked();
        let tile = Tensor::from_mut_ptr(target, to.layout())
            .ragged_tile_unchecked(shape!(THREADS * TURNS,), block().0);
        let mine = tile.local_partition_unchecked(layout!(THREADS:1), thread());
        let element = |turn: u32| {
            let [index] = mine.coordinate(turn);
            source.get_unchecked(index as u32)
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
}

/// The yardstick: the same with plain `/` and `%`, and all arithmetic in 32 bits, which is the
/// quickest form by hand.
///
/// # Safety
/// As for `gather`.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn gather_plain(
    source: *const u16,
    target: *mut u16,
    extents: Words,
    strides: Words,
    length: u32,
) {
    let (Words([a, b, c, _]), Words([da, db, dc, dd])) = (extents, strides);
    let index = |turn: u32| (block().0 * TURNS as u32 + turn) * THREADS as u32 + thread();
    let offset = |i: u32| i % a * da + i / a % b * db + i / a / b % c * dc + i / a / b / c * dd;
    // SAFETY: the launch's promises, which leave no extent 0.
    unsafe {
        core::hint::assert_unchecked(a != 0 && b != 0 && c != 0);
        let element = |turn| *source.add(offset(index(turn)) as usize);
        let place = |turn| target.add(index(0) as usize + turn as usize * THREADS);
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
