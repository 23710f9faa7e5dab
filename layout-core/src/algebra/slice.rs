//! Keeping some modes and fixing the others.

use super::*;

fn kept(coordinate: &Tree, body: &Tree, rest: Link<Trees>) -> Link<Trees> {
    match *coordinate {
        Wild => Cons(body.clone(), rest).into(),
        Node(ref coordinates) => each_kept(coordinates, &modes(body), rest),
        _ => rest,
    }
}

fn each_kept(coordinates: &Trees, bodies: &Trees, rest: Link<Trees>) -> Link<Trees> {
    match *coordinates {
        Cons(ref coordinate, ref others) => {
            kept(coordinate, &head(bodies), each_kept(others, &tail(bodies), rest))
        }
        Nil => rest,
    }
}

/// The modes that `kept` leaves out.
fn fixed_modes(coordinate: &Tree, body: &Tree) -> Tree {
    match *coordinate {
        Wild => Node(Nil.into()),
        Node(ref coordinates) => Node(each_fixed(coordinates, &modes(body))),
        _ => body.clone(),
    }
}

fn each_fixed(coordinates: &Trees, bodies: &Trees) -> Link<Trees> {
    match *coordinates {
        Cons(ref coordinate, ref others) => {
            Cons(fixed_modes(coordinate, &head(bodies)), each_fixed(others, &tail(bodies))).into()
        }
        Nil => Nil.into(),
    }
}

/// Slices `body`, which stands in the place of `layout`'s. A swizzle acts on the whole offset, so
/// a swizzled slice keeps its offset inside.
pub fn sliced(layout: &Tree, body: &Tree, coordinate: &Tree, inside: bool) -> Result<Tree> {
    let all = terms(coordinate, body, inside, End)?;
    let start = image(&all, body, &wrap_of(layout))?;
    let part = if is_wild(coordinate) { body.clone() } else { Node(kept(coordinate, body, Nil.into())) };
    let fixed = if inside { bare(fixed_modes(coordinate, body)) } else { Wild };
    match wrap_of(layout) {
        Under(ref swizzle, _) => {
            let wrap = Under(swizzle.clone(), number(&start));
            (if inside { Ok(()) } else { check_wrap(&wrap, &part) })?;
            Ok(portion(Leaf(ZERO), Whole(part.into(), wrap), fixed))
        }
        Moved(_) => Ok(portion(Leaf(ZERO), Whole(part.into(), Moved(start.into())), fixed)),
        _ => Ok(portion(start, bare(part), fixed)),
    }
}

pub fn slice_and_offset(coordinate: &Tree, whole: &Tree) -> Result<Tree> {
    let layout = unplaced(whole);
    check_order(coordinate, &layout)?;
    let body = body_of(&layout)?;
    let placed = sliced(&layout, &body, coordinate, false)?;
    placed_in(whole, origin_of_slice(&layout, coordinate, placed))
}

pub fn slice(coordinate: &Tree, layout: &Tree) -> Result<Tree> {
    check_unplaced(layout)?;
    let placed = slice_and_offset(coordinate, layout)?;
    Ok(mode_1(&fields(&placed)))
}

pub fn slice_offset(coordinate: &Tree, layout: &Tree) -> Result<Tree> {
    let placed = slice_and_offset(coordinate, layout)?;
    Ok(mode_0(&fields(&placed)))
}

pub fn slice_inside(layout: &Tree, coordinate: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    check_entries(coordinate, &body)?;
    let placed = sliced(layout, &body, coordinate, true)?;
    Ok(origin_of_slice(layout, coordinate, placed))
}

/// The parts of `tree` that `coordinate` marks with `_` or `X`, or else the others.
fn marked(coordinate: &Tree, tree: &Tree, wild: bool, rest: Link<Trees>) -> Result<Link<Trees>> {
    match *coordinate {
        Node(ref entries) => {
            check_tuple(entries, tree)?;
            each_marked(entries, &modes(tree), wild, rest)
        }
        _ => {
            let is_marked = is_wild(coordinate) || kind_of(coordinate).is(DROPPED);
            require(truth(is_marked || is_integer(coordinate)), Why::NotACoordinate, 0, 0)?;
            Ok(if truth(is_marked).is(truth(wild)) { Cons(tree.clone(), rest).into() } else { rest })
        }
    }
}

fn each_marked(entries: &Trees, trees: &Trees, wild: bool, rest: Link<Trees>) -> Result<Link<Trees>> {
    match *entries {
        Cons(ref entry, ref others) => {
            let later = each_marked(others, &tail(trees), wild, rest)?;
            marked(entry, &head(trees), wild, later)
        }
        Nil => Ok(rest),
    }
}

fn marked_parts(coordinate: &Tree, operand: &Tree, wild: bool) -> Result<Tree> {
    check_order(coordinate, operand)?;
    require(truth(has_wild(coordinate) || !has_wild(operand)), Why::CoordinateFirst, 0, 0)?;
    let whole = with_modes(operand)?;
    let parts = marked(coordinate, &whole, wild, Nil.into())?;
    checked_like(operand, if is_node(coordinate) || is_nil(&parts) { Node(parts) } else { whole })
}

pub fn slice_tuple(coordinate: &Tree, tuple: &Tree) -> Result<Tree> {
    marked_parts(coordinate, tuple, true)
}

pub fn dice(coordinate: &Tree, operand: &Tree) -> Result<Tree> {
    marked_parts(coordinate, operand, false)
}

/// `slice` of a layout or a tuple, with the operands in the order of the CuTe DSL.
pub fn slice_(operand: &Tree, coordinate: &Tree) -> Result<Tree> {
    if is_whole(operand) { slice(coordinate, operand) } else { slice_tuple(coordinate, operand) }
}

pub fn domain_offset(coordinate: &Tree, whole: &Tree) -> Result<Tree> {
    let layout = unplaced(whole);
    check_order(coordinate, &layout)?;
    let body = body_of(&layout)?;
    let placed = sliced(&layout, &body, coordinate, false)?;
    let moved = rebuilt(&mode_1(&fields(&placed)), body)?;
    placed_in(whole, placement(mode_0(&fields(&placed)), moved))
}

/// What is left of each top-level mode from `coordinate` on.
pub fn slice_from(layout: &Tree, coordinate: &Tree) -> Result<Tree> {
    let wildcards = Node(repeated(&Wild, rank_of(coordinate)));
    slice_ranges(layout, &wildcards, &Node(modes(coordinate)), &wildcards)
}

/// A slice that keeps of each `_` only `start..end`. With `_` for those, it keeps all, or all the rest.
pub fn slice_ranges(layout: &Tree, coordinate: &Tree, starts: &Tree, ends: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    same_rank(&modes(coordinate), &modes(&body))?;
    let parts = each_range(&modes(&body), &modes(starts), &modes(ends), has_swizzle(layout), ZERO)?;
    let shorter = Node(each_nth(&parts, ZERO));
    check_entries(coordinate, &shorter)?;
    let all = pair(Node(each_nth(&parts, ONE)), shorter.clone());
    let placed = sliced(layout, &all, &pair(Node(each_nth(&parts, int(2))), coordinate.clone()), true)?;
    let cropped = origin_from(layout, starts, placement(Leaf(ZERO), bare(shorter)))?;
    Ok(origin_of_slice(&unplaced(&cropped), coordinate, placed))
}

fn each_nth(tuples: &Trees, index: Int) -> Link<Trees> {
    match *tuples {
        Cons(ref tuple, ref rest) => Cons(nth(&modes(tuple), index), each_nth(rest, index)).into(),
        Nil => Nil.into(),
    }
}

fn each_range(
    bodies: &Trees,
    starts: &Trees,
    ends: &Trees,
    swizzled: bool,
    index: Int,
) -> Result<Link<Trees>> {
    match *bodies {
        Cons(ref body, ref rest) => {
            let parts = in_mode(range_of(body, &head(starts), &head(ends), swizzled), index)?;
            let others = each_range(rest, &tail(starts), &tail(ends), swizzled, next(index))?;
            Ok(Cons(parts, others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

/// (what is left of a mode, a mode that leads to its start, the steps along that). Only a mode that is one
/// leaf starts anywhere with the same stride.
fn range_of(body: &Tree, start: &Tree, end: &Tree, swizzled: bool) -> Result<Tree> {
    let from = (if is_wild(start) { Ok(ZERO) } else { integer(start) })?;
    let to = (if is_wild(end) { Ok(volume(body)) } else { integer(end) })?;
    require(both(le(0, from), le(from, volume(body))), Why::OutOfBounds, from, volume(body))?;
    require(if is_wild(end) { ONE } else { le(to, volume(body)) }, Why::RangePastEnd, to, volume(body))?;
    require(if is_wild(end) { ONE } else { le(from, to) }, Why::RangeBackwards, from, to)?;
    match if is_wild(start) { Wild } else { unflat(&coalesced(&flat(body))) } {
        Mode(n, d) => {
            // An empty range may start at the end, which under a swizzle could be a negative offset.
            let steps = if swizzled { least(from, last_of(n)) } else { from };
            Ok(triple(Mode(to - from, d), Mode(n + 1, d), Leaf(steps)))
        }
        _ => {
            require(eq(from, 0), Why::NestedStart, from, 0)?;
            let left = (if is_wild(end) { Ok(body.clone()) } else { compose_inside(body, &Mode(to, ONE)) })?;
            Ok(triple(left, Mode(ONE, ZERO), Leaf(ZERO)))
        }
    }
}
