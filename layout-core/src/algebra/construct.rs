//! Making layouts from shapes.

use super::*;

/// Pairs extents with strides. Where they are not nested alike it leaves a `Wild`.
pub fn interleaved(shape: &Tree, stride: &Tree) -> Tree {
    match *shape {
        Leaf(n) => match *stride {
            Leaf(d) => Mode(n, d),
            _ => Wild,
        },
        Node(ref extents) => match *stride {
            Node(ref strides) => Node(each_interleaved(extents, strides)),
            _ => Wild,
        },
        _ => Wild,
    }
}

fn each_interleaved(extents: &Trees, strides: &Trees) -> Link<Trees> {
    match *extents {
        Cons(ref extent, ref rest) => {
            Cons(interleaved(extent, &head(strides)), each_interleaved(rest, &tail(strides))).into()
        }
        Nil => repeated(&Wild, truth(!is_nil(strides))),
    }
}

fn is_body(tree: &Tree) -> bool {
    match *tree {
        Mode(..) => true,
        Node(ref items) => are_bodies(items),
        _ => false,
    }
}

fn are_bodies(items: &Trees) -> bool {
    match *items {
        Cons(ref item, ref rest) => are_bodies(rest) && is_body(item),
        Nil => true,
    }
}

/// Checks a layout that was put together outside the algebra.
pub fn validate(layout: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    require(truth(is_body(&body)), Why::NotCongruent, 0, 0)?;
    check_shape(&extents_of(&body))?;
    let checked = rebuilt(layout, body)?;
    if is_wild(&stored_origin(layout)) { Ok(checked) } else { with_origin(&checked, &stored_origin(layout)) }
}

/// A layout as it is, or the column-major one of a shape.
pub fn to_layout(operand: &Tree) -> Result<Tree> {
    if is_whole(operand) { Ok(operand.clone()) } else { make_layout(operand, &Node(Nil.into())) }
}

/// Any operand as it is, in the type that the algebra would give it.
pub fn to_value(operand: &Tree) -> Result<Tree> {
    Ok(operand.clone())
}

/// Dense strides from `start`, with the leftmost or the rightmost mode fastest.
pub fn compact(shape: &Tree, start: Int, leftmost: bool) -> Tree {
    match *shape {
        Leaf(n) | Mode(n, _) => Mode(n, if n.is(1) { ZERO } else { start }),
        Node(ref items) => Node(each_compact(items, start, leftmost)),
        _ => shape.clone(),
    }
}

fn each_compact(items: &Trees, start: Int, leftmost: bool) -> Link<Trees> {
    match *items {
        Cons(ref item, ref rest) => {
            let here = if leftmost { start } else { volume(&Node(rest.clone())) * start };
            let next = if leftmost { volume(item) * start } else { start };
            Cons(compact(item, here, leftmost), each_compact(rest, next, leftmost)).into()
        }
        Nil => Nil.into(),
    }
}

pub fn column_major(shape: &Tree) -> Tree {
    compact(shape, ONE, true)
}

fn bodies(layouts: &Trees) -> Result<Link<Trees>> {
    match *layouts {
        Cons(ref layout, ref rest) => {
            let others = bodies(rest)?;
            let body = bare_body(layout)?;
            Ok(Cons(body, others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

/// From a shape and a stride, a shape and an order, a shape alone, or layouts as its modes.
pub fn make_layout(first: &Tree, others: &Tree) -> Result<Tree> {
    let rest = modes(others);
    if is_whole(first) {
        let all = bodies(&Cons(first.clone(), rest))?;
        built(Node(all))
    } else {
        require(truth(is_nil(&tail(&rest))), Why::NotALayout, 0, 0)?;
        check_shape(first)?;
        let second = head(&rest);
        if is_nil(&rest) || kind_of(&second).is(COLUMN_ORDER) {
            built(column_major(first))
        } else if kind_of(&second).is(ROW_ORDER) {
            built(compact(first, ONE, false))
        } else {
            strided(first, &second)
        }
    }
}

/// `shape:stride`
pub fn strided(shape: &Tree, stride: &Tree) -> Result<Tree> {
    check_shape(shape)?;
    let body = interleaved(shape, stride);
    require(truth(is_body(&body)), Why::NotCongruent, 0, 0)?;
    built(body)
}

/// The size of each part of `shape` that `order` has a leaf for, with that leaf.
fn keyed(shape: &Tree, order: &Tree, rest: Flat) -> Result<Flat> {
    match *order {
        Node(ref keys) => {
            same_rank(keys, &modes(shape))?;
            each_keyed(&modes(shape), keys, rest)
        }
        _ => {
            let key = integer(order)?;
            Ok(More(volume(shape), key, rest.into()))
        }
    }
}

fn each_keyed(parts: &Trees, keys: &Trees, rest: Flat) -> Result<Flat> {
    match *parts {
        Cons(ref part, ref others) => {
            let later = each_keyed(others, &tail(keys), rest)?;
            keyed(part, &head(keys), later)
        }
        Nil => Ok(rest),
    }
}

/// Run-time keys come last. Among equals static sizes come first, which keeps strides static,
/// and then the order is left to right.
fn comes_before(n: Int, key: Int, other_n: Int, other_key: Int, is_left: bool) -> bool {
    if !known(key) {
        !known(other_key) && is_left
    } else if !known(other_key) || key.below(other_key) {
        true
    } else {
        key.is(other_key) && if known(n) { !known(other_n) || is_left } else { !known(other_n) && is_left }
    }
}

/// The product of the sizes that come before the one at `index`.
fn ordered_start(all: &Flat, n: Int, key: Int, index: Int) -> Int {
    match *all {
        More(other_n, other_key, ref rest) => {
            let before = comes_before(other_n, other_key, n, key, ZERO.below(index));
            (if before { other_n } else { ONE }) * ordered_start(rest, n, key, index - 1)
        }
        End => ONE,
    }
}

fn in_order(shape: &Tree, order: &Tree, all: &Flat, index: Int) -> Tree {
    match *order {
        Node(ref keys) => Node(each_in_order(&modes(shape), keys, all, index)),
        _ => compact(shape, ordered_start(all, volume(shape), number(order), index), true),
    }
}

fn each_in_order(parts: &Trees, keys: &Trees, all: &Flat, index: Int) -> Link<Trees> {
    match *keys {
        Cons(ref key, ref others) => {
            let next = index + length(&leaves_onto(key, Nil.into()));
            let part = in_order(&head(parts), key, all, index);
            Cons(part, each_in_order(&tail(parts), others, all, next)).into()
        }
        Nil => Nil.into(),
    }
}

/// Dense strides that grow with `order`, which may be `LayoutLeft`, `LayoutRight` or left out.
pub fn ordered(shape: &Tree, order: &Tree) -> Result<Tree> {
    if is_wild(order) || kind_of(order).is(COLUMN_ORDER) {
        Ok(column_major(shape))
    } else if kind_of(order).is(ROW_ORDER) {
        Ok(compact(shape, ONE, false))
    } else {
        let all = keyed(shape, order, End)?;
        Ok(in_order(shape, order, &all, ZERO))
    }
}

pub fn make_ordered_layout(shape: &Tree, order: &Tree) -> Result<Tree> {
    check_shape(shape)?;
    let body = ordered(shape, order)?;
    built(body)
}

pub fn make_layout_like(layout: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    require(truth(!has_axes(&body)), Why::CoordinateStrides, 0, 0)?;
    let dense = ordered(&without_broadcasts(&body), &half_of(&body, false))?;
    let result = built(interleaved(&extents_of(&body), &half_of(&dense, false)))?;
    Ok(keeping_origin(layout, result))
}

pub fn make_fragment_like(operand: &Tree) -> Result<Tree> {
    let shape = as_shape(operand)?;
    if is_whole(operand) && ONE.below(rank_of(&shape)) && known(volume(&shape)) {
        let body = integer_body(operand)?;
        let first = half_of(&column_major(&without_broadcasts(&mode_0(&body))), false);
        let others = Node(tail(&modes(&body)));
        let repeats = ordered(&extents_of(&others), &half_of(&others, false))?;
        tiled_product(&bare(interleaved(&mode_0(&shape), &first)), &bare(repeats))
    } else {
        built(column_major(&shape))
    }
}

fn check_axis(scale: Int, index: Int) -> Result<()> {
    let deepest = within_axis(within_axis(within_axis(within_axis(scale))));
    let is_full = has_axis(within_axis(within_axis(within_axis(deepest))));
    require(truth(!is_full && !index.below(0) && index.below(64)), Why::BadAxis, 0, 0)
}

/// `scale@index`
pub fn basis(scale: &Tree, index: &Tree) -> Result<Tree> {
    let i = static_integer(index)?;
    match *scale {
        Leaf(d) => {
            check_axis(d, i)?;
            Ok(Leaf(along(d, i)))
        }
        _ => Err(fault(Why::NotAnInteger, 0, 0)),
    }
}

fn on_axis(body: &Tree, index: Int) -> Tree {
    match *body {
        Mode(n, d) => Mode(n, along(d, index)),
        Node(ref items) => Node(each_on_axis(items, index)),
        _ => body.clone(),
    }
}

fn each_on_axis(items: &Trees, index: Int) -> Link<Trees> {
    match *items {
        Cons(ref item, ref rest) => Cons(on_axis(item, index), each_on_axis(rest, index)).into(),
        Nil => Nil.into(),
    }
}

pub fn identity(shape: &Tree) -> Tree {
    match *shape {
        Node(ref items) => Node(each_identity(items, ZERO)),
        _ => Mode(volume(shape), ONE),
    }
}

fn each_identity(items: &Trees, index: Int) -> Link<Trees> {
    match *items {
        Cons(ref item, ref rest) => {
            Cons(on_axis(&identity(item), index), each_identity(rest, index + 1)).into()
        }
        Nil => Nil.into(),
    }
}

pub fn make_identity_layout(shape: &Tree) -> Result<Tree> {
    check_shape(shape)?;
    require(le(depth_of(shape), 8), Why::DepthLimit, depth_of(shape), 8)?;
    built(identity(shape))
}

/// An identity layout that takes the offsets of its slices into itself.
pub fn make_identity_tensor(shape: &Tree) -> Result<Tree> {
    let layout = make_identity_layout(shape)?;
    let body = body_of(&layout)?;
    Ok(Whole(body.into(), Moved(origin(shape).into())))
}

/// The coordinate layout that gives `start` where `layout` gives 0.
pub fn starting_at(start: &Tree, layout: &Tree) -> Result<Tree> {
    check_order(start, layout)?;
    let body = bare_body(layout)?;
    check_nesting(start, start)?;
    check_wrap(&Moved(start.clone().into()), &body)?;
    Ok(Whole(body.into(), Moved(start.clone().into())))
}
