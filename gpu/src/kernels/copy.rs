//! Copies a row-major f16 matrix through swizzled shared memory. Launch a block for each 128×64 tile,
//! with x along the columns.

use layout_dsl::{Multiple, element::F16, kernel::*, prelude::*};

pub type Matrix = Layout!((u32, Multiple<8>):(Multiple<8>, 1));

/// The swizzle spreads the rows of a column over all banks.
type Staged = Smem<F16, Layout!(tile_to_shape(Sw<3,3,3> o (8,32):(32,1), (128,64)))>;

#[inline(always)]
fn copy_tile(
    source: In<F16, impl Layout, impl Edge>,
    target: Out<F16, impl Layout, impl Edge>,
    staged: Staged,
) {
    // 128 threads stand in 32 rows of 4, and each moves 8 halves of a row in one instruction.
    let tiled = get_slice(layout!(make_tiled_copy(8, (32,4):(4,1), (1,8):(8,1))), thread());
    tiled.copy_async(&tiled.partition_S(source), &mut tiled.partition_D(staged));
    commit_copies();
    wait_for_copies(0);
    sync_threads();
    tiled.copy(&tiled.partition_S(staged), &mut tiled.partition_D(target));
}

/// For a matrix that the tile divides.
#[kernel(threads = 128)]
pub unsafe fn copy(source: In<F16, Matrix>, target: Out<F16, Matrix>, #[shared] staged: Staged) {
    let ([x, y, _], tile) = (block(), shape!(128, 64));
    copy_tile(source.local_tile(tile, (y, x)), target.local_tile(tile, (y, x)), staged);
}

/// For a matrix of any size.
#[kernel(threads = 128)]
pub unsafe fn copy_ragged(source: In<F16, Matrix>, target: Out<F16, Matrix>, #[shared] staged: Staged) {
    let ([x, y, _], tile) = (block(), shape!(128, 64));
    copy_tile(source.ragged_tile(tile, (y, x)), target.ragged_tile(tile, (y, x)), staged);
}
