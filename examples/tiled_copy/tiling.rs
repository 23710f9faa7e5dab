//! Which thread moves what.

use layout_dsl::Multiple;
use layout_dsl::prelude::*;

/// A row-major matrix whose size is known at launch. Its rows are whole vectors of 8 halves.
pub type Matrix = Layout!((u32, Multiple<8>):(Multiple<8>, 1));

/// What one block copies.
pub type Tile = (Const<128>, Const<64>);
pub const TILE: Tile = (Const, Const);

/// The tile in shared memory. The swizzle spreads the rows of a column over all banks.
pub type Staged = Layout!(tile_to_shape(Sw<3,3,3> o 0 o (8,32):(32,1), (128,64)));
pub const STAGED: Staged = layout!(tile_to_shape(Sw<3,3,3> o 0 o (8,32):(32,1), (128,64)));

/// 128 threads stand in 32 rows of 4, and each moves 8 halves of a row in one instruction.
pub const COPY: Layout!(make_tiled_copy(8, (32,4):(4,1), (1,8):(8,1))) =
    layout!(make_tiled_copy(8, (32,4):(4,1), (1,8):(8,1)));

/// What `thread` reads of a tile, in global or in shared memory.
#[inline(always)]
pub fn read_by<S: View>(
    thread: u32,
    tile: Tensor<S, impl Layout, impl Edge>,
) -> Tensor<S, impl Layout, impl Edge> {
    tile.partition_S(COPY, thread)
}

/// What `thread` writes of a tile.
#[inline(always)]
pub fn written_by<S: View>(
    thread: u32,
    tile: Tensor<S, impl Layout, impl Edge>,
) -> Tensor<S, impl Layout, impl Edge> {
    tile.partition_D(COPY, thread)
}
