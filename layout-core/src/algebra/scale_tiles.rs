//! Where one tile's scales lie in SM100's shared and tensor memory.

use super::*;

/// The bytes from one lane of tensor memory to the next: 2^16 columns of 4.
const SCALE_LANE: Int = int(262144);

fn check_scale_tile(values: Int, m: Int, k: Int, tile_k: Int) -> Result<()> {
    let holds_scales = k.is(values) || k.is(values * 2) || k.is(values * 4);
    require(truth((m.is(128) || m.is(256)) && holds_scales), Why::ScaledMma, m, k)?;
    require(divides(values * 4, tile_k), Why::ScaleTile, tile_k, values * 4)
}

/// `down` by `across` atoms, of whose 4 scales in a row one MMA reads `scales`.
fn scales_in_shared_memory(values: Int, scales: Int, down: Int, across: Int) -> Result<Tree> {
    let one_mma =
        pair(pair(scale_atom_rows(), Mode(down, int(512))), pair(Mode(values, ZERO), Mode(scales, ONE)));
    built(triple(one_mma, Mode(ONE, ZERO), pair(Mode(int(4) / scales, scales), Mode(across, down * 512))))
}

fn scales_in_tensor_memory(values: Int, scales: Int, down: Int, across: Int) -> Result<Tree> {
    require(le(down * across * 4, 512), Why::ScaleColumns, down * across * 4, 0)?;
    let rows = pair(pair(Mode(int(32), SCALE_LANE), Mode(down * 4, int(4))), Mode(int(4), SCALE_LANE * 32));
    let steps = pair(compact(&Leaf(int(4) / scales), scales, true), compact(&Leaf(across), down * 16, true));
    built(triple(pair(rows, pair(Mode(values, ZERO), Mode(scales, ONE))), Mode(ONE, ZERO), steps))
}

/// `(rows, one MMA's K), 1, steps along K`, for the scales of one block of threads.
fn scale_tile(vector: &Tree, mma: &Tree, tile: &Tree, side: Int, in_tensor_memory: bool) -> Result<Tree> {
    let values = values_of_a_scale(vector)?;
    check_static_mnk(mma)?;
    check_static_mnk(tile)?;
    let mma_rows = volume(&nth(&modes(mma), side));
    let rows = volume(&nth(&modes(tile), side));
    check_scale_tile(values, volume(&mode_0(mma)), volume(&mode_2(mma)), volume(&mode_2(tile)))?;
    require(divides(mma_rows, rows), Why::ScaleTile, rows, mma_rows)?;
    // Two blocks that share an MMA split the scales of A, and each holds all those of B.
    let down = if side.is(PROBLEM_M) { rows / mma_rows } else { div_up(rows, int(128)) };
    let across = volume(&mode_2(tile)) / (values * 4);
    let scales = volume(&mode_2(mma)) / values;
    if in_tensor_memory {
        scales_in_tensor_memory(values, scales, down, across)
    } else {
        scales_in_shared_memory(values, scales, down, across)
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
