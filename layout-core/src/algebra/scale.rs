//! Where the scale factors of blockwise and block-scaled GEMMs lie.

use super::*;

// Places in a problem.
pub const PROBLEM_M: Int = int(0);
pub const PROBLEM_N: Int = int(1);
const PROBLEM_K: Int = int(2);

/// Two extents of `(m,n,k)` or `(m,n,k,batches)`, and then its batches.
fn scaled_extents(problem: &Tree, rows: Int, columns: Int) -> Result<Tree> {
    check_shape(problem)?;
    let rank = rank_of(problem);
    require(truth(rank.is(3) || rank.is(4)), Why::ProblemRank, rank, 0)?;
    let sizes = volume_of_each(&modes(&padded(problem, &Leaf(ONE), int(4))));
    Ok(triple(nth(&sizes, rows), nth(&sizes, columns), nth(&sizes, int(3))))
}

/// 0 for MN, and 1 for K.
fn scale_major(major: &Tree) -> Result<Int> {
    let which = static_integer(major)?;
    require(truth(which.is(0) || which.is(1)), Why::NotAMajor, 0, 0)?;
    Ok(which)
}

fn blockwise(block: &Tree, major: &Tree, problem: &Tree, side: Int) -> Result<Tree> {
    require(eq(rank_of(block), 3), Why::RankMismatch, rank_of(block), 3)?;
    let block_rows = positive(&nth(&modes(block), side))?;
    let block_k = positive(&mode_2(block))?;
    let along_k = scale_major(major)?;
    let extents = scaled_extents(problem, side, PROBLEM_K)?;
    let rows = div_up(number(&mode_0(&extents)), block_rows);
    let columns = div_up(number(&mode_1(&extents)), block_k);
    built(triple(
        pair(Mode(block_rows, ZERO), Mode(rows, if along_k.is(1) { columns } else { ONE })),
        pair(Mode(block_k, ZERO), Mode(columns, if along_k.is(1) { ONE } else { rows })),
        Mode(number(&mode_2(&extents)), rows * columns),
    ))
}

pub fn blockwise_sfa(block: &Tree, major: &Tree, problem: &Tree) -> Result<Tree> {
    blockwise(block, major, problem, PROBLEM_M)
}

pub fn blockwise_sfb(block: &Tree, major: &Tree, problem: &Tree) -> Result<Tree> {
    blockwise(block, major, problem, PROBLEM_N)
}

/// A tile or an instruction, which sizes memory on the chip.
pub fn check_static_mnk(shape: &Tree) -> Result<()> {
    check_shape(shape)?;
    require(eq(rank_of(shape), 3), Why::RankMismatch, rank_of(shape), 3)?;
    require(le(1, volume(shape)), Why::EmptyTile, 0, 0)?;
    require(truth(known(volume(shape))), Why::NotFixed, 0, 0)
}

fn blockwise_tile(block: &Tree, major: &Tree, tile: &Tree, side: Int) -> Result<Tree> {
    check_static_mnk(tile)?;
    let batch = blockwise(block, major, tile, side)?;
    Ok(bare(Node(first_modes(&modes(&unwrapped(&batch)), int(2)))))
}

pub fn blockwise_smem_sfa(block: &Tree, major: &Tree, tile: &Tree) -> Result<Tree> {
    blockwise_tile(block, major, tile, PROBLEM_M)
}

pub fn blockwise_smem_sfb(block: &Tree, major: &Tree, tile: &Tree) -> Result<Tree> {
    blockwise_tile(block, major, tile, PROBLEM_N)
}

pub fn values_of_a_scale(vector: &Tree) -> Result<Int> {
    let values = static_integer(vector)?;
    require(truth(values.is(16) || values.is(32) || values.is(64)), Why::ScaleVector, values, 0)?;
    Ok(values)
}

/// The 128 rows of an atom, which has 4 scales for each and so takes 512 slots.
pub fn scale_atom_rows() -> Tree {
    pair(Mode(int(32), int(16)), Mode(int(4), int(4)))
}

pub fn block_scaled_atom(vector: &Tree, major: &Tree) -> Result<Tree> {
    let values = values_of_a_scale(vector)?;
    let along_k = scale_major(major)?;
    let runs = pair(Mode(values, ZERO), Mode(int(4), ONE));
    Ok(bare(if along_k.is(1) { pair(scale_atom_rows(), runs) } else { pair(runs, scale_atom_rows()) }))
}

/// Atoms follow one another first along the mode in which values share a scale.
fn block_scaled(vector: &Tree, major: &Tree, problem: &Tree, rows: Int, columns: Int) -> Result<Tree> {
    let atom = block_scaled_atom(vector, major)?;
    let extents = scaled_extents(problem, rows, columns)?;
    let order = triple(major.clone(), Leaf(ONE - number(major)), Leaf(int(2)));
    let body = cover(&unwrapped(&atom), &extents, &order, false)?;
    built(body)
}

pub fn block_scaled_sfa(vector: &Tree, problem: &Tree) -> Result<Tree> {
    block_scaled(vector, &Leaf(ONE), problem, PROBLEM_M, PROBLEM_K)
}

pub fn block_scaled_sfb(vector: &Tree, problem: &Tree) -> Result<Tree> {
    block_scaled(vector, &Leaf(ONE), problem, PROBLEM_N, PROBLEM_K)
}

pub fn block_scaled_sfd(vector: &Tree, major: &Tree, problem: &Tree) -> Result<Tree> {
    block_scaled(vector, major, problem, PROBLEM_M, PROBLEM_N)
}
