//! This file is compiled twice: to PTX by `build.rs`, and as a module of this crate.

use layout_dsl::{Multiple, kernel::*, prelude::*};

/// A row-major matrix of any size, whose rows are whole vectors of 8 elements.
pub type Matrix = Layout!((u32, Multiple<8>):(Multiple<8>, 1));

/// Doubles each element. Launch a block for each 64×64 tile, with x along the columns.
#[kernel(threads = 128)]
pub unsafe fn double(source: In<u16, Matrix>, target: Out<u16, Matrix>) {
    let [x, y, _] = block();
    let tiled = get_slice(layout!(make_tiled_copy(8, (16,8):(8,1), (1,8):(8,1))), thread());
    let from = tiled.partition_S(source.ragged_tile(shape!(64, 64), (y, x)));
    let mut to = tiled.partition_D(target.ragged_tile(shape!(64, 64), (y, x)));

    let mut values = fragment(from.layout(), 0);
    tiled.copy(&from, &mut values); // 16 bytes at a time, with one test of the edge for each
    tiled.copy(&values.map(|value| 2 * value), &mut to);
}
