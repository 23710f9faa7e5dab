//! An MMA's accumulator by rows and columns, and as the A of the next MMA.

use super::*;

/// Of leaves that step through a column-major tile of `height`, those that change the row, or else
/// those that do not. Each keeps its extent, and steps by its position.
fn along_rows(leaves: &Tagged, height: Int, wanted: bool) -> Result<Flat> {
    match *leaves {
        Step(n, d, position, ref rest) => {
            let later = along_rows(rest, height, wanted)?;
            if divides(height, d).is(1) {
                Ok(if wanted { later } else { merge(n, position, later) })
            } else if height.below(n * d) {
                // The leaf runs down a column and on into the next.
                require(both(divides(d, height), divides(height / d, n)), Why::RowsAndColumns, 0, 0)?;
                let down = height / d;
                Ok(if wanted {
                    merge(down, position, later)
                } else {
                    merge(n / down, position * down, later)
                })
            } else {
                Ok(if wanted { merge(n, position, later) } else { later })
            }
        }
        Done => Ok(End),
    }
}

/// The 1-D indices of `mode`, as (those that change the row, the others).
fn split_by_row(mode: &Tree, height: Int) -> Result<Tree> {
    let leaves = positioned(&flat(mode), ONE);
    let rows = along_rows(&leaves, height, true)?;
    let columns = along_rows(&leaves, height, false)?;
    Ok(pair(unflat(&rows), unflat(&columns)))
}

fn check_accumulator(body: &Tree, plan: &Tree) -> Result<()> {
    let values = volume(&mode_1(&atom_thread_values(plan, MatrixC)));
    require(le(3, rank_of(body)), Why::RankMismatch, rank_of(body), 3)?;
    require(eq(volume(&mode_0(body)), values), Why::FragmentShape, volume(&mode_0(body)), values)
}

/// A thread's `(V, M, N, …)` of C as `(its rows, its columns, …)`.
pub fn rows_and_columns(layout: &Tree, mma: &Tree) -> Result<Tree> {
    let plan = fields_of(mma, MMA_PLAN)?;
    let body = body_of(layout)?;
    check_accumulator(&body, &plan)?;
    let height = volume(&mode_0(&atom_shape(&plan)));
    let split = split_by_row(&mode_1(&atom_thread_values(&plan, MatrixC)), height)?;
    let values = compose_inside(&mode_0(&body), &split)?;
    let by_row = pair(pair(mode_0(&values), mode_1(&body)), pair(mode_1(&values), mode_2(&body)));
    viewed(layout, with_further_modes(&by_row, &body))
}

/// Appends the modes of `accumulator` that come after its `(V, M, N)`.
fn with_further_modes(result: &Tree, accumulator: &Tree) -> Tree {
    Node(joined(&modes(result), modes_after(&modes(accumulator), int(3))))
}

/// From (a thread among those that share rows of C, a group of such threads) to the thread's id.
pub fn lanes_by_row(mma: &Tree) -> Result<Tree> {
    let plan = fields_of(mma, MMA_PLAN)?;
    let tile = of_matrix(&mma_tile(&plan), MatrixC);
    let thread_values = mma_thread_values(&plan, &tile, MatrixC)?;
    let split = split_by_row(&mode_0(&thread_values), volume(&mode_0(&tile)))?;
    Ok(bare(pair(mode_1(&split), mode_0(&split))))
}

fn check_same_function(a: &Tree, b: &Tree) -> Result<()> {
    require(truth(is_same_function(a, b)), Why::CrossesThreads, 0, 0)
}

/// A thread's `(V, M, N)` of C in `producer`, as its `(V, M, K)` of A in `consumer`.
pub fn accumulator_as_a(layout: &Tree, producer: &Tree, consumer: &Tree) -> Result<Tree> {
    let from = fields_of(producer, MMA_PLAN)?;
    let to = fields_of(consumer, MMA_PLAN)?;
    let whole = body_of(layout)?;
    check_accumulator(&whole, &from)?;
    let body = Node(first_modes(&modes(&whole), int(3)));
    let height =
        volume(&mode_1(&body)) * volume(&mode_0(&atom_shape(&from))) * volume(&mode_0(&atom_counts(&from)));
    let width =
        volume(&mode_2(&body)) * volume(&mode_1(&atom_shape(&from))) * volume(&mode_1(&atom_counts(&from)));
    require(truth(known(volume(&body))), Why::NotFixed, 0, 0)?;
    let as_c = mma_thread_values(&from, &pair(Leaf(height), Leaf(width)), MatrixC)?;
    let as_a = mma_thread_values(&to, &pair(Leaf(height), Leaf(width)), MatrixA)?;
    check_same_function(&mode_0(&as_c), &mode_0(&as_a))?;
    let held = left_inverse(&bare(mode_1(&as_c)))?;
    let wanted = Node(Cons(mode_0(&mode_1(&as_a)), modes(&mode_1(&mode_1(&as_a)))).into());
    let indices = compose(&unwrapped(&held), &wanted)?;
    let found = compose(&mode_1(&as_c), &indices)?;
    check_same_function(&found, &wanted)?;
    let result = compose_inside(&body, &indices)?;
    viewed(layout, with_further_modes(&result, &whole))
}
