//! What only tensors ask of the algebra.

use super::*;

const FRAGMENT_LIMIT: Int = int(4096);

/// The compact layout of a static shape.
pub fn fragment_layout(operand: &Tree) -> Result<Tree> {
    let shape = as_shape(operand)?;
    let count = volume(&shape);
    require(truth(known(count) && all_strides_known(&flat(&column_major(&shape)))), Why::NotFixed, 0, 0)?;
    require(le(count, FRAGMENT_LIMIT), Why::FragmentLimit, count, FRAGMENT_LIMIT)?;
    Ok(bare(column_major(&shape)))
}

fn fragment_of(mma: &Tree, tile: &Tree, matrix: Matrix) -> Result<Tree> {
    let shape = share_of_shape(mma, tile, matrix, true)?;
    fragment_layout(&shape)
}

pub fn fragment_a(mma: &Tree, tile: &Tree) -> Result<Tree> {
    fragment_of(mma, tile, MatrixA)
}

pub fn fragment_b(mma: &Tree, tile: &Tree) -> Result<Tree> {
    fragment_of(mma, tile, MatrixB)
}

pub fn fragment_c(mma: &Tree, tile: &Tree) -> Result<Tree> {
    fragment_of(mma, tile, MatrixC)
}

/// A shape with strides of 0.
pub fn without_memory(shape: &Tree) -> Result<Tree> {
    check_shape(shape)?;
    built(compact(shape, ZERO, true))
}

/// The same bits, counted in elements of another width.
pub fn recast(layout: &Tree, from_bits: &Tree, to_bits: &Tree) -> Result<Tree> {
    let from = positive(from_bits)?;
    let to = positive(to_bits)?;
    require(either(divides(from, to), divides(to, from)), Why::NotDivisible, from, to)?;
    if from.below(to) {
        upcast_exact(layout, &Leaf(to / from))
    } else if to.below(from) {
        downcast(layout, &Leaf(from / to))
    } else {
        Ok(layout.clone())
    }
}

/// Some modes, each at most once, with the others at coordinate 0.
pub fn select_inside(layout: &Tree, indices: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    let picked = select(&body, indices)?;
    check_distinct(&modes(indices))?;
    require(either(le(1, volume(&body)), eq(volume(&picked), 0)), Why::Empty, 0, 0)?;
    origin_of_selection(layout, indices, rewrapped(layout, picked))
}

/// `filter_zeros`, which must not make elements out of none.
pub fn filter_zeros_inside(layout: &Tree) -> Result<Tree> {
    let moving = filter_zeros(layout)?;
    require(either(le(1, volume(&unwrapped(layout))), eq(volume(&unwrapped(&moving)), 0)), Why::Empty, 0, 0)?;
    Ok(moving)
}

/// The lowest offset of `layout`, if it has every one from there on that `other` reaches from 0.
pub fn start_of_room(layout: &Tree, other: &Tree) -> Result<Tree> {
    let body = integer_body(layout)?;
    let needed = elements_reached(other)?;
    let leaves = filtered(&body);
    require(le(1, volume(&body)), Why::Empty, 0, 0)?;
    require(is_dense(&leaves, &leaves, ONE), Why::HasGaps, 0, 0)?;
    let lowest = swizzle_offset_of(other) - reach_below(&flat(&unwrapped(other)));
    require(le(0, lowest), Why::NegativeCoordinate, lowest, 0)?;
    require(le(needed, flat_volume(&leaves)), Why::OutOfBounds, needed - 1, flat_volume(&leaves))?;
    let start = swizzle_offset_of(layout);
    let block = swizzle_block(layout, start + flat_volume(&leaves))?;
    require(both(divides(block, start), divides(block, flat_volume(&leaves))), Why::HasGaps, 0, 0)?;
    Ok(Leaf(start))
}

/// Whether the offsets are 0, 1, 2, …, each once. Each of `turns` finds the leaf whose stride is `wanted`.
fn is_dense(leaves: &Flat, turns: &Flat, wanted: Int) -> Int {
    match *turns {
        More(_, _, ref later) => {
            is_dense(leaves, later, wanted * with_stride(&positioned(leaves, ONE), wanted, true))
        }
        End => eq(wanted, flat_volume(leaves)),
    }
}

fn check_distinct(indices: &Trees) -> Result<()> {
    match *indices {
        Cons(ref index, ref rest) => {
            check_distinct(rest)?;
            require(truth(!is_listed(number(index), rest)), Why::RepeatedMode, number(index), 0)
        }
        Nil => Ok(()),
    }
}

fn is_listed(index: Int, indices: &Trees) -> bool {
    match *indices {
        Cons(ref other, ref rest) => is_listed(index, rest) || index.is(number(other)),
        Nil => false,
    }
}

/// How many tiles there are, those that hang over the edge included.
pub fn tile_count(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    let divided = zipped_divide(layout, tiler)?;
    Ok(Leaf(volume(&mode_1(&unwrapped(&divided)))))
}

/// The 1-D index of a coordinate that lies inside the shape.
pub fn index_inside(layout: &Tree, coordinate: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    at_inside(&bare(column_major(&body)), coordinate)
}

/// Whether the coordinate at a 1-D index is below `limit` along every axis.
pub fn lies_below(coordinates: &Tree, index: &Tree, limit: &Tree) -> Result<Tree> {
    let place = point_inside(coordinates, index)?;
    Ok(Leaf(all_below(&modes(&place), &modes(limit))))
}

fn all_below(place: &Trees, limit: &Trees) -> Int {
    match *place {
        Cons(ref entry, ref rest) => {
            both(within(number(entry), number(&head(limit))), all_below(rest, &tail(limit)))
        }
        Nil => ONE,
    }
}

/// Whether `limit` might pass through a vector, given as (first index, last index, length). It
/// cannot if the vector runs along one axis and starts a whole number of vectors before the limit,
/// which the optimiser sees from the low bits alone.
pub fn may_be_cut(coordinates: &Tree, vector: &Tree, limit: &Tree) -> Result<Tree> {
    let first = point_inside(coordinates, &mode_0(vector))?;
    let last = point_inside(coordinates, &mode_1(vector))?;
    Ok(Leaf(ONE - all_whole(&modes(&first), &modes(&last), &modes(limit), number(&mode_2(vector)))))
}

fn all_whole(firsts: &Trees, lasts: &Trees, limits: &Trees, length: Int) -> Int {
    match *firsts {
        Cons(ref first, ref rest) => {
            let span = number(&head(lasts)) - number(first);
            let in_step = eq(number(first) % length, number(&head(limits)) % length);
            let here = either(eq(span, 0), both(eq(span + 1, length), in_step));
            both(here, all_whole(rest, &tail(lasts), &tail(limits), length))
        }
        Nil => ONE,
    }
}
