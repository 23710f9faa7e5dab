//! Tiled MMAs: which thread holds which elements of A, B and C.

use super::*;

/// An operand of `D = A·Bᵀ + C`. A is M×K, B is N×K and C is M×N.
#[derive(Clone, Copy)]
pub enum Matrix {
    MatrixA,
    MatrixB,
    MatrixC,
}

/// The entries of an (M,N,K) triple that an operand has.
pub fn of_matrix(mnk: &Tree, matrix: Matrix) -> Tree {
    match matrix {
        MatrixA => pair(mode_0(mnk), mode_2(mnk)),
        MatrixB => pair(mode_1(mnk), mode_2(mnk)),
        MatrixC => pair(mode_0(mnk), mode_1(mnk)),
    }
}

pub fn atom_shape(plan: &Tree) -> Tree {
    mode_0(&fields(&mode_0(plan)))
}

pub fn atom_thread_values(plan: &Tree, matrix: Matrix) -> Tree {
    let index = match matrix {
        MatrixA => int(2),
        MatrixB => int(3),
        MatrixC => int(4),
    };
    unwrapped(&nth(&modes(&fields(&mode_0(plan))), index))
}

fn mma_threads(plan: &Tree) -> Tree {
    unwrapped(&mode_1(plan))
}

/// How many atoms stand along M, N and K.
pub fn atom_counts(plan: &Tree) -> Tree {
    Node(volume_of_each(&tail(&modes(&mma_threads(plan)))))
}

pub fn mma_tile(plan: &Tree) -> Tree {
    Node(tiler_sizes(&modes(&mode_2(plan))))
}

pub fn tiler_sizes(tilers: &Trees) -> Link<Trees> {
    match *tilers {
        Cons(ref tiler, ref rest) => Cons(Leaf(volume(&unwrapped(tiler))), tiler_sizes(rest)).into(),
        Nil => Nil.into(),
    }
}

/// Fills in a `_` with what the atoms cover, and holds any other tiler to a multiple of that.
fn mode_permutation(given: &Tree, covered: Int) -> Result<Tree> {
    let tiler = if is_wild(given) { Leaf(covered) } else { given.clone() };
    require(truth(!is_node(&tiler)), Why::NotATiler, 0, 0)?;
    let tile = layout_or_shape(&tiler)?;
    require(truth(is_static(&tile)), Why::NotFixed, 0, 0)?;
    require(le(1, volume(&tile)), Why::EmptyTile, 0, 0)?;
    require(divides(covered, volume(&tile)), Why::AtomTile, volume(&tile), covered)?;
    Ok(tiler)
}

fn permutations(given: &Trees, extents: &Trees, counts: &Trees, index: Int) -> Result<Link<Trees>> {
    match *extents {
        Cons(ref extent, ref rest) => {
            let covered = volume(extent) * volume(&head(counts));
            let tiler = in_mode(mode_permutation(&head(given), covered), index)?;
            let others = permutations(&tail(given), rest, &tail(counts), next(index))?;
            Ok(Cons(tiler, others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

/// An atom only names the types of its layouts, so nothing has checked them.
fn atom_body(layout: &Tree) -> Result<Tree> {
    let body = plain_body(layout)?;
    validate(layout)?;
    require(truth(is_static(&body)), Why::AtomNotStatic, 0, 0)?;
    Ok(body)
}

/// Splitting a tensor among threads relies on each having a coordinate of its own.
pub fn check_operands(operands: &Trees, lanes: Int) -> Result<()> {
    match *operands {
        Cons(ref operand, ref rest) => {
            let body = atom_body(operand)?;
            require(eq(rank_of(&body), 2), Why::AtomRank, rank_of(&body), 0)?;
            require(eq(volume(&mode_0(&body)), lanes), Why::AtomLanes, volume(&mode_0(&body)), lanes)?;
            check_operands(rest, lanes)
        }
        Nil => Ok(()),
    }
}

pub fn make_tiled_mma(atom: &Tree, atoms: &Tree, permutation: &Tree) -> Result<Tree> {
    let parts = fields_of(atom, MMA_ATOM)?;
    check_shape(&mode_0(&parts))?;
    require(eq(rank_of(&mode_0(&parts)), 3), Why::RankMismatch, rank_of(&mode_0(&parts)), 3)?;
    require(truth(ZERO.below(volume(&mode_0(&parts)))), Why::AtomNotStatic, 0, 0)?;
    let arrangement = layout_or_shape(&if is_wild(atoms) { Leaf(ONE) } else { atoms.clone() })?;
    no_more_modes(&modes(&arrangement), &modes(&mode_0(&parts)))?;
    no_more_modes(&modes(permutation), &modes(&mode_0(&parts)))?;
    check_numbering(&arrangement)?;
    let lanes = atom_body(&mode_1(&parts))?;
    check_operands(&modes_after(&modes(&parts), int(2)), volume(&lanes))?;
    let starts = repeats(&lanes, &padded(&arrangement, &Mode(ONE, ZERO), int(3)))?;
    let tilers = permutations(&modes(permutation), &modes(&mode_0(&parts)), &modes(&starts), ZERO)?;
    let threads = Node(Cons(lanes, modes(&starts)).into());
    Ok(Record(MmaPlan, triple(atom.clone(), bare(threads), Node(tilers)).into()))
}

/// `((lane, (atom row, atom column)), (value, (rows, columns, rest…)))`
pub fn thread_fragments(plan: &Tree, body: &Tree, matrix: Matrix, exact: bool) -> Result<Tree> {
    let permuted = by_mode(Dividing(exact), body, &of_matrix(&mode_2(plan), matrix))?;
    let atoms = zipped_by(Dividing(true), &permuted, &of_matrix(&atom_shape(plan), matrix))?;
    let by_lane = by_thread_and_value(&atoms, &atom_thread_values(plan, matrix))?;
    zipped_by(Dividing(true), &by_lane, &pair(Wild, of_matrix(&atom_counts(plan), matrix)))
}

pub fn mma_share(mma: &Tree, layout: &Tree, thread: &Tree, matrix: Matrix, exact: bool) -> Result<Tree> {
    let plan = fields_of(mma, MMA_PLAN)?;
    let body = body_of(layout)?;
    let place = thread_coordinate(&mma_threads(&plan), thread)?;
    let divided = thread_fragments(&plan, &body, matrix, exact)?;
    let mine = pair(mode_0(&place), of_matrix(&Node(tail(&modes(&place))), matrix));
    share(layout, &divided, &pair(mine, pair(Wild, wildcards(&mode_1(&mode_1(&divided))))), exact)
}

pub fn partition_a(mma: &Tree, layout: &Tree, thread: &Tree) -> Result<Tree> {
    let part = mma_share(mma, &unplaced(layout), thread, MatrixA, false)?;
    placed_in(layout, part)
}

pub fn partition_b(mma: &Tree, layout: &Tree, thread: &Tree) -> Result<Tree> {
    let part = mma_share(mma, &unplaced(layout), thread, MatrixB, false)?;
    placed_in(layout, part)
}

pub fn partition_c(mma: &Tree, layout: &Tree, thread: &Tree) -> Result<Tree> {
    let part = mma_share(mma, &unplaced(layout), thread, MatrixC, false)?;
    placed_in(layout, part)
}

pub fn partition_a_exact(layout: &Tree, mma: &Tree, thread: &Tree) -> Result<Tree> {
    mma_share(mma, layout, thread, MatrixA, true)
}

pub fn partition_b_exact(layout: &Tree, mma: &Tree, thread: &Tree) -> Result<Tree> {
    mma_share(mma, layout, thread, MatrixB, true)
}

pub fn partition_c_exact(layout: &Tree, mma: &Tree, thread: &Tree) -> Result<Tree> {
    mma_share(mma, layout, thread, MatrixC, true)
}

/// (thread, value) to a 1-D index into an operand of the shape `tile`.
pub fn mma_thread_values(plan: &Tree, tile: &Tree, matrix: Matrix) -> Result<Tree> {
    let divided = thread_fragments(plan, &column_major(tile), matrix, true)?;
    let counts = atom_counts(plan);
    let first = mode_0(&mode_1(&mode_0(&divided)));
    let second = mode_1(&mode_1(&mode_0(&divided)));
    // Atoms along the direction that the operand lacks hold the same elements.
    let atoms = match matrix {
        MatrixA => triple(first, Mode(volume(&mode_1(&counts)), ZERO), second),
        MatrixB => triple(Mode(volume(&mode_0(&counts)), ZERO), first, second),
        MatrixC => triple(first, second, Mode(volume(&mode_2(&counts)), ZERO)),
    };
    let threads = mma_threads(plan);
    check_numbering(&threads)?;
    let by_id = compose(&pair(mode_0(&mode_0(&divided)), atoms), &inverse_of(&threads))?;
    Ok(pair(by_id, mode_1(&divided)))
}

/// The same for the tile that all threads cover together.
pub fn operand_thread_values(mma: &Tree, matrix: Matrix) -> Result<Tree> {
    let plan = fields_of(mma, MMA_PLAN)?;
    let thread_values = mma_thread_values(&plan, &of_matrix(&mma_tile(&plan), matrix), matrix)?;
    Ok(bare(thread_values))
}

/// The shape of one thread's values in a tile.
pub fn share_of_shape(mma: &Tree, tile: &Tree, matrix: Matrix, exact: bool) -> Result<Tree> {
    let shape = as_shape(tile)?;
    let plan = fields_of(mma, MMA_PLAN)?;
    let divided = thread_fragments(&plan, &compact(&shape, ZERO, true), matrix, exact)?;
    Ok(extents_of(&Node(Cons(mode_0(&mode_1(&divided)), modes(&mode_1(&mode_1(&divided)))).into())))
}

pub fn layout_a_tv(mma: &Tree) -> Result<Tree> {
    operand_thread_values(mma, MatrixA)
}

pub fn layout_b_tv(mma: &Tree) -> Result<Tree> {
    operand_thread_values(mma, MatrixB)
}

pub fn layout_c_tv(mma: &Tree) -> Result<Tree> {
    operand_thread_values(mma, MatrixC)
}

pub fn partition_shape_a(mma: &Tree, tile: &Tree) -> Result<Tree> {
    share_of_shape(mma, tile, MatrixA, false)
}

pub fn partition_shape_b(mma: &Tree, tile: &Tree) -> Result<Tree> {
    share_of_shape(mma, tile, MatrixB, false)
}

pub fn partition_shape_c(mma: &Tree, tile: &Tree) -> Result<Tree> {
    share_of_shape(mma, tile, MatrixC, false)
}
