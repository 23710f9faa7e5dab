//! Where one tile's scales lie in SM100's shared and tensor memory.

use super::*;

/// The bytes from one lane of tensor memory to the next: 2^16 columns of 4.
const SCALE_LANE: Int = int(262144);

/// `(rows, one MMA's K), 1, steps along K`, for the scales of one block of threads.
fn scale_tile(vector: &Tree, mma: &Tree, tile: &Tree, side: Int, in_tensor_memory: bool) -> Result<Tree> {
    let values = values_of_a_scale(vector)?;
    check_static_mnk(mma)?;
    check_static_mnk(tile)?;
    let m = volume(&mode_0(mma));
    let k = volume(&mode_2(mma));
    let holds_scales = k.is(values) || k.is(values * 2) || k.is(values * 4);
    require(truth((m.is(128) || m.is(256)) && holds_scales), Why::ScaledMma, m, k)?;
    let mma_rows = volume(&nth(&modes(mma), side));
    let rows = volume(&nth(&modes(tile), side));
    let tile_k = volume(&mode_2(tile));
    require(divides(mma_rows, rows), Why::ScaleTile, rows, mma_rows)?;
    require(divides(values * 4, tile_k), Why::ScaleTile, tile_k, values * 4)?;
    // Two blocks that share an MMA split the scales of A, and each holds all those of B.
    let down = if side.is(PROBLEM_M) { rows / m } else { div_up(rows, int(128)) };
    let across = tile_k / (values * 4);
    let scales = k / values;
    let runs = pair(Mode(values, ZERO), Mode(scales, ONE));
    if in_tensor_memory {
        require(le(down * across * 4, 512), Why::ScaleColumns, down * across * 4, 0)?;
        let lanes = pair(Mode(int(32), SCALE_LANE), Mode(down * 4, int(4)));
        let steps =
            pair(compact(&Leaf(int(4) / scales), scales, true), compact(&Leaf(across), down * 16, true));
        built(triple(pair(pair(lanes, Mode(int(4), SCALE_LANE * 32)), runs), Mode(ONE, ZERO), steps))
    } else {
        let steps = pair(Mode(int(4) / scales, scales), Mode(across, down * 512));
        built(triple(pair(pair(scale_atom_rows(), Mode(down, int(512))), runs), Mode(ONE, ZERO), steps))
    }
}

pub fn block_scaled_smem_sfa(vector: &Tree, mma: &Tree, tile: &Tree) -> Result<Tree> {
    scale_tile(vector, mma, tile, PROBLEM_M, false)
}

pub fn block_scaled_smem_sfb(vector: &Tree, mma: &Tree, tile: &Tree) -> Result<Tree> {
    scale_tile(vector, mma, tile, PROBLEM_N, false)
}

pub fn block_scaled_tmem_sfa(vector: &Tree, mma: &Tree, tile: &Tree) -> Result<Tree> {
    scale_tile(vector, mma, tile, PROBLEM_M, true)
}

pub fn block_scaled_tmem_sfb(vector: &Tree, mma: &Tree, tile: &Tree) -> Result<Tree> {
    scale_tile(vector, mma, tile, PROBLEM_N, true)
}
