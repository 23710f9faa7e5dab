//! Transposes a row-major f32 matrix through swizzled shared memory. Launch a block for each 64×64 tile
//! of the source, with x along its columns.

use layout_dsl::{kernel::*, prelude::*};

pub type Matrix = Layout!((u32, u32):(u32, 1));

/// The swizzle puts 32 neighbours along a column in 32 banks, as it leaves those along a row.
type Staged = Smem<f32, Layout!(Sw<5,0,6> o (64,64):(64,1))>;

/// Each warp reads and writes rows of 32 values.
#[inline(always)]
fn transpose_tile(
    source: In<f32, impl Layout, impl Edge>,
    target: Out<f32, impl Layout, impl Edge>,
    rows: Staged,
) {
    let (threads, thread, columns) = (layout!((8, 32):(32, 1)), thread(), rows.select(coord!(1, 0)));
    let (from, mut to) = (source.local_partition(threads, thread), target.local_partition(threads, thread));
    copy(&from, &mut rows.local_partition(threads, thread));
    sync_threads();
    copy(&columns.local_partition(threads, thread), &mut to);
}

/// For matrices that the tile divides.
#[kernel(threads = 256)]
pub unsafe fn transpose(source: In<f32, Matrix>, target: Out<f32, Matrix>, #[shared] staged: Staged) {
    let ([x, y, _], tile) = (block(), shape!(64, 64));
    transpose_tile(source.local_tile(tile, (y, x)), target.local_tile(tile, (x, y)), staged);
}

/// For matrices of any size.
#[kernel(threads = 256)]
pub unsafe fn transpose_ragged(source: In<f32, Matrix>, target: Out<f32, Matrix>, #[shared] staged: Staged) {
    let ([x, y, _], tile) = (block(), shape!(64, 64));
    transpose_tile(source.ragged_tile(tile, (y, x)), target.ragged_tile(tile, (x, y)), staged);
}
