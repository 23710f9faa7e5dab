//! Where the scale factors of blockwise and block-scaled GEMMs lie.

use super::*;

/// `(rows, k, batches)` of operand A or B, from `(m,n,k)` or `(m,n,k,batches)`.
fn scaled_extents(problem: &Tree, is_a: bool) -> Result<Tree> {
    check_shape(problem)?;
    let rank = rank_of(problem);
    require(truth(rank.is(3) || rank.is(4)), Why::ProblemRank, rank, 0)?;
    let sizes = Node(volume_of_each(&modes(&padded(problem, &Leaf(ONE), int(4)))));
    let rows = if is_a { mode_0(&sizes) } else { mode_1(&sizes) };
    Ok(triple(rows, mode_2(&sizes), nth(&modes(&sizes), int(3))))
}

/// `major` is 0 if neighbouring scales lie along M or N, and 1 if along K.
fn blockwise(block: &Tree, major: &Tree, problem: &Tree, is_a: bool) -> Result<Tree> {
    require(eq(rank_of(block), 3), Why::RankMismatch, rank_of(block), 3)?;
    let block_rows = positive(&if is_a { mode_0(block) } else { mode_1(block) })?;
    let block_k = positive(&mode_2(block))?;
    let along_k = static_integer(major)?;
    let extents = scaled_extents(problem, is_a)?;
    let rows = div_up(number(&mode_0(&extents)), block_rows);
    let columns = div_up(number(&mode_1(&extents)), block_k);
    built(triple(
        pair(Mode(block_rows, ZERO), Mode(rows, if along_k.is(1) { columns } else { ONE })),
        pair(Mode(block_k, ZERO), Mode(columns, if along_k.is(1) { ONE } else { rows })),
        Mode(number(&mode_2(&extents)), rows * columns),
    ))
}

pub fn blockwise_sfa(block: &Tree, major: &Tree, problem: &Tree) -> Result<Tree> {
    blockwise(block, major, problem, true)
}

pub fn blockwise_sfb(block: &Tree, major: &Tree, problem: &Tree) -> Result<Tree> {
    blockwise(block, major, problem, false)
}

/// The tensor core reads scales in atoms of 128 rows by 4 scales, which take 512 slots.
fn block_scaled(vector: &Tree, problem: &Tree, is_a: bool) -> Result<Tree> {
    let values = static_integer(vector)?;
    require(truth(values.is(16) || values.is(32)), Why::ScaleVector, values, 0)?;
    let extents = scaled_extents(problem, is_a)?;
    let atom =
        pair(pair(Mode(int(32), int(16)), Mode(int(4), int(4))), pair(Mode(values, ZERO), Mode(int(4), ONE)));
    let body = cover(&atom, &extents, &triple(Leaf(int(2)), Leaf(ONE), Leaf(int(3))), false)?;
    built(body)
}

pub fn block_scaled_sfa(vector: &Tree, problem: &Tree) -> Result<Tree> {
    block_scaled(vector, problem, true)
}

pub fn block_scaled_sfb(vector: &Tree, problem: &Tree) -> Result<Tree> {
    block_scaled(vector, problem, false)
}
