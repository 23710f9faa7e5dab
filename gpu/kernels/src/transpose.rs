//! Transposes a row-major f32 matrix through swizzled shared memory, a square tile to a block.

use crate::grid::{block, sync_threads, thread};
use crate::parameters::RowMajor;
use layout_dsl::launch::Argument;
use layout_dsl::nvptx::SharedMemory;
use layout_dsl::prelude::*;
use layout_dsl::tensor::{Cells, Ref};

const TILE: (Const<64>, Const<64>) = (Const, Const);

/// Each warp reads and writes rows of 32 values. `SIDE` is 2 to the power `BITS`.
///
/// # Safety
/// All 256 threads of the block must call this, with shared memory for one tile.
#[inline(always)]
unsafe fn transpose_tile<const SIDE: usize, const BITS: usize>(
    source: Tensor<Ref<f32>, impl Layout, impl Edge>,
    target: Tensor<Cells<f32>, impl Layout, impl Edge>,
) where
    Const<SIDE>: Static,
    Const<BITS>: Static,
{
    let (threads, thread) = (layout!((8, 32):(32, 1)), thread());
    // SAFETY: the caller's promise. The barrier stands between the writes and the reads.
    unsafe {
        // The swizzle puts 32 neighbours along a column in 32 banks, as it leaves those along a row.
        let rows = SharedMemory::dynamic().tensor(layout!(Sw<5,0,BITS> o (SIDE, SIDE):(SIDE, 1)));
        let columns = rows.select(coord!(1, 0));

        copy(
            &source.local_partition_unchecked(threads, thread),
            &mut rows.local_partition_unchecked(threads, thread),
        );
        sync_threads();
        copy(
            &columns.local_partition_unchecked(threads, thread),
            &mut target.local_partition_unchecked(threads, thread),
        );
    }
}

/// For square matrices that the tile divides.
///
/// # Safety
/// Launch a block of 256 threads with 16 KiB of shared memory for each tile. The two buffers must
/// be distinct and hold `matrix`, which must be square and a whole number of tiles.
#[cfg(feature = "transpose")]
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn transpose(
    source: *const f32,
    target: *mut f32,
    matrix: Argument<RowMajor>,
) {
    let ((x, y), matrix) = (block(), matrix.layout());
    // SAFETY: the launch's promises, and blocks own disjoint tiles.
    unsafe {
        transpose_tile::<64, 6>(
            Tensor::from_ptr(source, matrix).local_tile_unchecked(TILE, (y, x)),
            Tensor::from_mut_ptr(target, matrix).local_tile_unchecked(TILE, (x, y)),
        );
    }
}

/// For matrices of any size.
///
/// # Safety
/// Launch a block of 256 threads with 16 KiB of shared memory for each tile of `from`, x along its
/// columns. The two buffers must be distinct and hold their layouts, whose extents are swapped.
#[cfg(feature = "transpose_ragged")]
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn transpose_ragged(
    source: *const f32,
    target: *mut f32,
    from: Argument<RowMajor>,
    to: Argument<RowMajor>,
) {
    let (x, y) = block();
    // SAFETY: the launch's promises, and blocks own disjoint tiles.
    unsafe {
        transpose_tile::<64, 6>(
            Tensor::from_ptr(source, from.layout()).ragged_tile_unchecked(TILE, (y, x)),
            Tensor::from_mut_ptr(target, to.layout()).ragged_tile_unchecked(TILE, (x, y)),
        );
    }
}
