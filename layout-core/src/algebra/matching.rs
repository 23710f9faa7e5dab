//! Tiled copies that move what an MMA, another copy or a layout of data has.

use super::*;

fn matching_copy(atom: &Tree, mma: &Tree, matrix: Matrix) -> Result<Tree> {
    let thread_values = operand_thread_values(mma, matrix)?;
    copy_plan(atom, unwrapped(&thread_values), of_matrix(&mma_tile(&fields(mma)), matrix))
}

pub fn make_tiled_copy_a(atom: &Tree, mma: &Tree) -> Result<Tree> {
    matching_copy(atom, mma, MatrixA)
}

pub fn make_tiled_copy_b(atom: &Tree, mma: &Tree) -> Result<Tree> {
    matching_copy(atom, mma, MatrixB)
}

pub fn make_tiled_copy_c(atom: &Tree, mma: &Tree) -> Result<Tree> {
    matching_copy(atom, mma, MatrixC)
}

pub fn make_tiled_copy_s(atom: &Tree, copy: &Tree) -> Result<Tree> {
    let side = layout_s_tv(copy)?;
    copy_plan(atom, unwrapped(&side), mode_2(&fields(copy)))
}

pub fn make_tiled_copy_d(atom: &Tree, copy: &Tree) -> Result<Tree> {
    let side = layout_d_tv(copy)?;
    copy_plan(atom, unwrapped(&side), mode_2(&fields(copy)))
}

/// For each mode of `extents`, the indices along it that `places` reaches. `before` is the modes so far.
fn reached(places: &Tree, extents: &Trees, before: Int) -> Result<Link<Trees>> {
    match *extents {
        Cons(ref extent, ref rest) => {
            let others = reached(places, rest, before * number(extent))?;
            let after = Mode(volume(&Node(rest.clone())), ZERO);
            let along = compose(&triple(Mode(before, ZERO), Mode(number(extent), ONE), after), places)?;
            Ok(Cons(bare(unflat(&filtered(&along))), others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

/// `indices`, which `whole` takes to `wanted`.
fn indices_in(whole: &Tree, wanted: &Tree) -> Result<Tree> {
    let inverse = left_inverse(&bare(whole.clone()))?;
    let indices = compose(&unwrapped(&inverse), wanted)?;
    require(le(cosize_of(&flat(&indices)), volume(whole)), Why::NotAmongData, 0, 0)?;
    let found = compose(whole, &indices)?;
    require(truth(is_same_function(&found, wanted)), Why::NotAmongData, 0, 0)?;
    Ok(indices)
}

/// The copy with the smallest tile for `places`, from (thread, value) to a 1-D index into `extents`.
fn copy_of_places(atom: &Tree, places: &Tree, extents: &Tree) -> Result<Tree> {
    let tilers = reached(places, &modes(extents), ONE)?;
    let tile = by_mode(Composing(true), &column_major(extents), &Node(tilers.clone()))?;
    let thread_values = indices_in(&tile, places)?;
    copy_plan(atom, thread_values, Node(tilers))
}

pub fn make_tiled_copy_c_atom(atom: &Tree, mma: &Tree) -> Result<Tree> {
    let all = operand_thread_values(mma, MatrixC)?;
    let values = source_values(atom)?;
    let held = volume(&mode_1(&unwrapped(&all)));
    require(divides(values, held), Why::AtomValues, held, values)?;
    let first = column_major(&pair(Leaf(volume(&mode_0(&unwrapped(&all)))), Leaf(values)));
    let places = compose(&unwrapped(&all), &first)?;
    copy_of_places(atom, &places, &of_matrix(&mma_tile(&fields(mma)), MatrixC))
}

pub fn make_cotiled_copy(atom: &Tree, thread_values: &Tree, data: &Tree) -> Result<Tree> {
    let offsets = thread_value_body(thread_values)?;
    let body = plain_body(data)?;
    require(truth(is_static(&body)), Why::NotFixed, 0, 0)?;
    let places = indices_in(&body, &offsets)?;
    copy_of_places(atom, &places, &Node(volume_of_each(&modes(&body))))
}
