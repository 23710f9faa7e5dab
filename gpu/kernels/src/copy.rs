//! Copies a row-major f16 matrix through swizzled shared memory, a tile to a block.

#[path = "../../../examples/tiled_copy/tiling.rs"]
mod tiling;

use crate::grid::{block, sync_threads, thread};
use layout_dsl::element::F16;
use layout_dsl::launch::Argument;
use layout_dsl::nvptx::{SharedMemory, commit_copies, wait_for_copies};
use layout_dsl::prelude::*;
use layout_dsl::tensor::{Cells, Ref};
use layout_dsl::tiled;
use tiling::{COPY, Matrix, STAGED, TILE, read_by, written_by};

/// # Safety
/// All 128 threads of the block must call this, with shared memory for one tile.
#[inline(always)]
unsafe fn copy_tile(
    source: Tensor<Ref<F16>, impl Layout, impl Edge>,
    target: Tensor<Cells<F16>, impl Layout, impl Edge>,
) {
    let thread = thread();
    // SAFETY: the caller's promise. The barrier stands between the writes and the reads.
    unsafe {
        let shared = SharedMemory::dynamic().tensor(STAGED);
        tiled::copy_async(COPY, &read_by(thread, source), &mut written_by(thread, shared));
        commit_copies();
        wait_for_copies(0);
        sync_threads();
        tiled::copy(COPY, &read_by(thread, shared), &mut written_by(thread, target));
    }
}

macro_rules! kernel {
    ($(#[$attribute:meta])* $name:ident, $tile:ident) => {
        $(#[$attribute])*
        ///
        /// # Safety
        /// Launch a block of 128 threads with 16 KiB of shared memory for each tile, x along the
        /// columns. The two buffers must be distinct, 16-byte aligned, and hold `matrix`.
        #[unsafe(no_mangle)]
        pub unsafe extern "ptx-kernel" fn $name(source: *const F16, target: *mut F16, matrix: Argument<Matrix>) {
            let ((x, y), matrix) = (block(), matrix.layout());
            // SAFETY: the launch's promises, and blocks own disjoint tiles.
            unsafe {
                copy_tile(
                    Tensor::from_ptr(source, matrix).assume_aligned::<16>().$tile(TILE, (y, x)),
                    Tensor::from_mut_ptr(target, matrix).assume_aligned::<16>().$tile(TILE, (y, x)),
                );
            }
        }
    };
}
kernel! {
    /// For a matrix that the tile divides.
    #[cfg(feature = "copy")]
    copy, local_tile_unchecked
}
kernel! {
    /// For a matrix of any size.
    #[cfg(feature = "copy_ragged")]
    copy_ragged, ragged_tile_unchecked
}
