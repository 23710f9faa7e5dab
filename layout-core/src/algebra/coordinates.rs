//! From coordinates to offsets, and back.

use super::*;

/// The sum of coordinates times strides.
pub fn dot(terms: &Flat) -> Int {
    match *terms {
        More(c, d, ref rest) => c * d + dot(rest),
        End => ZERO,
    }
}

/// The same for coordinate strides: `start`, moved along each one's axis.
pub fn point(terms: &Flat, start: &Tree) -> Result<Tree> {
    match *terms {
        More(c, d, ref rest) => {
            let so_far = point(rest, start)?;
            if d.is(0) { Ok(so_far) } else { moved(&so_far, c, d) }
        }
        End => Ok(start.clone()),
    }
}

/// No step along each leaf: `point` then only adds the axes that a coordinate lacks.
pub fn unmoved(leaves: &Flat) -> Flat {
    match *leaves {
        More(_, d, ref rest) => More(ZERO, d, unmoved(rest).into()),
        End => End,
    }
}

/// The coordinate of zeros that is nested like `shape`.
pub fn origin(shape: &Tree) -> Tree {
    unranked(ZERO, shape)
}

fn moved(from: &Tree, c: Int, d: Int) -> Result<Tree> {
    if has_axis(d) {
        require(truth(is_node(from) || number(from).is(0)), Why::MixedStrides, 0, 0)?;
        require(le(axis(d) + 1, MAX_RANK), Why::RankLimit, axis(d) + 1, MAX_RANK)?;
        let entries = modes(&padded(from, &Leaf(ZERO), axis(d) + 1));
        let entry = moved(&nth(&entries, axis(d)), c, within_axis(d))?;
        let later = Cons(entry, modes_after(&entries, axis(d) + 1));
        Ok(Node(joined(&first_modes(&entries, axis(d)), later.into())))
    } else {
        require(truth(!is_node(from)), Why::MixedStrides, 0, 0)?;
        Ok(Leaf(number(from) + c * d))
    }
}

/// Splits a 1-D index over leaves. The last one takes what is left.
fn digits(index: Int, leaves: &Flat, rest: Flat) -> Flat {
    match *leaves {
        More(n, d, ref later) => match **later {
            More(..) => More(index % n, d, digits(index / n, later, rest).into()),
            End => More(index, d, rest.into()),
        },
        End => rest,
    }
}

/// Only an index that is not negative can be split, and only over extents that are not 0.
fn check_split(index: Int, leaves: &Flat) -> Result<()> {
    match *leaves {
        More(n, _, ref later) => {
            check_split(index, later)?;
            if is_end(later) {
                Ok(())
            } else {
                require(le(1, n), Why::Empty, 0, 0)?;
                require(le(0, index), Why::NegativeCoordinate, index, 0)
            }
        }
        End => Ok(()),
    }
}

/// A coordinate and a stride for each leaf that `coordinate` moves along. `inside` also holds it
/// to the shape.
pub fn terms(coordinate: &Tree, body: &Tree, inside: bool, rest: Flat) -> Result<Flat> {
    match *coordinate {
        Wild => Ok(rest),
        Leaf(index) => {
            require(truth(!has_axis(index)), Why::NotACoordinate, 0, 0)?;
            // Coalescing would lose the axes of extent 1.
            let leaves = if has_axes(body) { flat(body) } else { coalesced_open(&flat(body)) };
            (if inside { check_inside(index, volume(body)) } else { check_split(index, &leaves) })?;
            Ok(digits(index, &leaves, rest))
        }
        Node(ref coordinates) => {
            check_tuple(coordinates, body)?;
            each_terms(coordinates, &modes(body), inside, rest)
        }
        _ => Err(fault(Why::NotACoordinate, 0, 0)),
    }
}

fn each_terms(coordinates: &Trees, bodies: &Trees, inside: bool, rest: Flat) -> Result<Flat> {
    match *coordinates {
        Cons(ref coordinate, ref others) => {
            let later = each_terms(others, &tail(bodies), inside, rest)?;
            terms(coordinate, &head(bodies), inside, later)
        }
        Nil => Ok(rest),
    }
}

pub fn check_tuple(coordinates: &Trees, shape: &Tree) -> Result<()> {
    match *shape {
        Node(ref parts) => same_rank(coordinates, parts),
        _ => Err(fault(Why::TupleForInteger, volume(shape), 0)),
    }
}

pub fn check_inside(index: Int, extent: Int) -> Result<()> {
    require(within(index, extent), Why::OutOfBounds, index, extent)
}

/// Refuses what `terms` would under `inside`, and names the top-level mode.
pub fn check_entries(coordinate: &Tree, body: &Tree) -> Result<()> {
    match *coordinate {
        Node(ref entries) => {
            check_tuple(entries, body)?;
            check_each_entry(entries, &modes(body), ZERO)
        }
        _ => Ok(()),
    }
}

fn check_each_entry(entries: &Trees, bodies: &Trees, index: Int) -> Result<()> {
    match *entries {
        Cons(ref entry, ref rest) => {
            in_mode(entry_inside(entry, &head(bodies)), index)?;
            check_each_entry(rest, &tail(bodies), next(index))
        }
        Nil => Ok(()),
    }
}

fn entry_inside(entry: &Tree, body: &Tree) -> Result<Tree> {
    (match *entry {
        Leaf(index) => {
            require(truth(!has_axis(index)), Why::NotACoordinate, 0, 0)?;
            check_inside(index, volume(body))
        }
        _ => check_entries(entry, body),
    })?;
    Ok(Wild)
}

/// The offset before any swizzle, or the coordinate that coordinate strides give.
pub fn image(terms: &Flat, body: &Tree, wrap: &Wrap) -> Result<Tree> {
    match *wrap {
        Moved(ref start) => point(terms, start),
        Under(_, offset) => Ok(Leaf(offset + dot(terms))),
        _ => {
            if has_axes(body) {
                point(terms, &Leaf(ZERO))
            } else {
                Ok(Leaf(dot(terms)))
            }
        }
    }
}

fn evaluate(layout: &Tree, coordinate: &Tree, inside: bool) -> Result<Tree> {
    let body = body_of(layout)?;
    let all = terms(coordinate, &body, inside, End)?;
    let result = image(&all, &body, &wrap_of(layout))?;
    match wrap_of(layout) {
        Under(ref swizzle, _) => {
            require(le(0, number(&result)), Why::SwizzleOfNegative, number(&result), 0)?;
            Ok(Leaf(swizzled(swizzle, number(&result))))
        }
        _ => Ok(result),
    }
}

/// Takes a layout, a shape and a stride, or a shape alone, which counts as column-major.
pub fn crd2idx(coordinate: &Tree, shape: &Tree, stride: &Tree) -> Result<Tree> {
    if is_whole(shape) && is_wild(stride) {
        evaluate(shape, coordinate, false)
    } else if kind_of(shape).is(PLACEMENT) && is_wild(stride) {
        let inside = crd2idx(coordinate, &unplaced(shape), stride)?;
        counted_from(shape, &inside)
    } else {
        check_order(coordinate, shape)?;
        check_shape(shape)?;
        let layout = make_layout(shape, &Node(repeated(stride, truth(!is_wild(stride)))))?;
        evaluate(&layout, coordinate, false)
    }
}

pub fn at(layout: &Tree, coordinate: &Tree) -> Result<Tree> {
    integer_body(layout)?;
    evaluate(layout, coordinate, false)
}

pub fn at_inside(layout: &Tree, coordinate: &Tree) -> Result<Tree> {
    let body = integer_body(layout)?;
    require(truth(!has_wild(coordinate)), Why::NotACoordinate, 0, 0)?;
    check_entries(coordinate, &body)?;
    evaluate(layout, coordinate, true)
}

/// A `_` counts as 0 with no check, and an empty mode has no coordinate 0.
pub fn has_wild(coordinate: &Tree) -> bool {
    match *coordinate {
        Wild => true,
        Node(ref entries) => any_wild(entries),
        _ => false,
    }
}

fn any_wild(entries: &Trees) -> bool {
    match *entries {
        Cons(ref entry, ref rest) => has_wild(entry) || any_wild(rest),
        Nil => false,
    }
}

/// The body's own offset at a coordinate inside it, with no swizzle or swizzle offset.
pub fn body_at_inside(layout: &Tree, coordinate: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    at_inside(&bare(body), coordinate)
}

pub fn point_inside(layout: &Tree, coordinate: &Tree) -> Result<Tree> {
    evaluate(layout, coordinate, true)
}

pub fn idx2crd(index: &Tree, shape: &Tree, stride: &Tree) -> Result<Tree> {
    if is_wild(stride) {
        let extents = as_shape(shape)?;
        natural(index, &extents)
    } else {
        let layout = strided(shape, stride)?;
        coordinate_at(&layout, index, false)
    }
}

fn natural(index: &Tree, shape: &Tree) -> Result<Tree> {
    match *index {
        Node(ref indices) => {
            check_tuple(indices, shape)?;
            let items = each_natural(indices, &modes(shape))?;
            Ok(Node(items))
        }
        _ => {
            let i = integer(index)?;
            check_split(i, &flat(shape))?;
            Ok(unranked(i, shape))
        }
    }
}

fn each_natural(indices: &Trees, shapes: &Trees) -> Result<Link<Trees>> {
    match *indices {
        Cons(ref index, ref rest) => {
            let others = each_natural(rest, &tail(shapes))?;
            let item = natural(index, &head(shapes))?;
            Ok(Cons(item, others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

fn unranked(index: Int, shape: &Tree) -> Tree {
    match *shape {
        Node(ref parts) => Node(each_unranked(index, parts)),
        _ => Leaf(index),
    }
}

fn each_unranked(index: Int, parts: &Trees) -> Link<Trees> {
    match *parts {
        Cons(ref part, ref rest) => {
            let here = if is_nil(rest) { index } else { index % volume(part) };
            Cons(unranked(here, part), each_unranked(index / volume(part), rest)).into()
        }
        Nil => Nil.into(),
    }
}
