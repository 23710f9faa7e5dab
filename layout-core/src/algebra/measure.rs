//! Sizes, ranks and ranges.

use super::*;

/// The number of coordinates of a shape or body.
pub fn volume(tree: &Tree) -> Int {
    match *tree {
        Leaf(n) | Mode(n, _) => n,
        Node(ref items) => volume_of_all(items),
        _ => ONE,
    }
}

fn volume_of_all(items: &Trees) -> Int {
    match *items {
        Cons(ref item, ref rest) => volume(item) * volume_of_all(rest),
        Nil => ONE,
    }
}

pub fn volume_of_each(items: &Trees) -> Link<Trees> {
    match *items {
        Cons(ref item, ref rest) => Cons(Leaf(volume(item)), volume_of_each(rest)).into(),
        Nil => Nil.into(),
    }
}

pub fn rank_of(tree: &Tree) -> Int {
    length(&modes(tree))
}

pub fn depth_of(tree: &Tree) -> Int {
    match *tree {
        Node(ref items) => next(greatest_depth(items)),
        _ => ZERO,
    }
}

fn greatest_depth(items: &Trees) -> Int {
    match *items {
        Cons(ref item, ref rest) => greatest(depth_of(item), greatest_depth(rest)),
        Nil => ZERO,
    }
}

pub fn extents_of(body: &Tree) -> Tree {
    half_of(body, true)
}

pub fn half_of(body: &Tree, extents: bool) -> Tree {
    match *body {
        Mode(n, d) => Leaf(if extents { n } else { d }),
        Node(ref items) => Node(half_of_each(items, extents)),
        _ => body.clone(),
    }
}

fn half_of_each(items: &Trees, extents: bool) -> Link<Trees> {
    match *items {
        Cons(ref item, ref rest) => Cons(half_of(item, extents), half_of_each(rest, extents)).into(),
        Nil => Nil.into(),
    }
}

/// Whether any stride is a coordinate stride.
pub fn has_axes(body: &Tree) -> bool {
    match *body {
        Mode(_, d) => has_axis(d),
        Node(ref items) => any_has_axes(items),
        _ => false,
    }
}

fn any_has_axes(items: &Trees) -> bool {
    match *items {
        Cons(ref item, ref rest) => has_axes(item) || any_has_axes(rest),
        Nil => false,
    }
}

pub fn all_strides_known(leaves: &Flat) -> bool {
    match *leaves {
        More(_, d, ref rest) => all_strides_known(rest) && known(d),
        End => true,
    }
}

/// Whether every leaf is static and the layout has an element.
pub fn is_static(body: &Tree) -> bool {
    ZERO.below(volume(body)) && all_strides_known(&flat(body))
}

/// The last coordinate along an extent, or 0 if it has none.
pub fn last_of(n: Int) -> Int {
    greatest(n - 1, 0)
}

/// Each leaf's last coordinate, with the magnitude of its stride.
pub fn far_corner(leaves: &Flat) -> Flat {
    match *leaves {
        More(n, d, ref rest) => More(last_of(n), stride_magnitude(d), far_corner(rest).into()),
        End => End,
    }
}

fn stride_magnitude(d: Int) -> Int {
    if has_axis(d) { along(stride_magnitude(within_axis(d)), axis(d)) } else { abs(d) }
}

/// 0 if a leaf is empty. A run-time broadcast is passed over, to keep a static cosize static.
fn is_occupied(leaves: &Flat) -> Int {
    match *leaves {
        More(n, d, ref rest) => both(if d.is(0) && !known(n) { ONE } else { le(1, n) }, is_occupied(rest)),
        End => ONE,
    }
}

/// The distance from the lowest offset to the highest, plus one.
pub fn span_of(leaves: &Flat) -> Int {
    reach_of(leaves) + 1
}

fn reach_of(leaves: &Flat) -> Int {
    match *leaves {
        More(n, d, ref rest) => last_of(n) * abs(d) + reach_of(rest),
        End => ZERO,
    }
}

pub fn cosize_of(leaves: &Flat) -> Int {
    is_occupied(leaves) * span_of(leaves)
}

fn box_volume(corner: &Flat) -> Int {
    match *corner {
        More(last, _, ref rest) => (last + 1) * box_volume(rest),
        End => ONE,
    }
}

/// How far the negative strides reach below 0.
pub fn reach_below(leaves: &Flat) -> Int {
    match *leaves {
        More(n, d, ref rest) => greatest(ZERO - d, 0) * last_of(n) + reach_below(rest),
        End => ZERO,
    }
}

/// The size with each extent of 0 counted as 1, which no choice of modes exceeds.
fn room_for(body: &Tree, later: Int) -> Int {
    match *body {
        Mode(n, _) => greatest(n, 1) * later,
        Node(ref items) => room_for_each(items, later),
        _ => later,
    }
}

fn room_for_each(items: &Trees, later: Int) -> Int {
    match *items {
        Cons(ref item, ref rest) => room_for(item, room_for_each(rest, later)),
        Nil => later,
    }
}

/// `reach_of`, with no list to allocate.
fn body_reach(body: &Tree, later: Int) -> Int {
    match *body {
        Mode(n, d) => last_of(n) * abs(d) + later,
        Node(ref items) => each_body_reach(items, later),
        _ => later,
    }
}

fn each_body_reach(items: &Trees, later: Int) -> Int {
    match *items {
        Cons(ref item, ref rest) => body_reach(item, each_body_reach(rest, later)),
        Nil => later,
    }
}

/// The one check of a new layout: its offsets, its size and those of its modes fit in 64 bits.
pub fn check_range(body: &Tree) -> Result<()> {
    bounded(body)?;
    if is_modest(body) { Ok(()) } else { check_reach(body) }
}

const MODEST: Int = int(32768);

/// In types this is much quicker to see than the reach, which it keeps below 2³⁰.
fn is_modest(body: &Tree) -> bool {
    ZERO.below(volume(body)) && volume(body).below(MODEST) && has_short_strides(body)
}

fn has_short_strides(body: &Tree) -> bool {
    match *body {
        Mode(_, d) => !has_axis(d) && abs(d).below(MODEST),
        Node(ref items) => all_have_short_strides(items),
        _ => true,
    }
}

fn all_have_short_strides(items: &Trees) -> bool {
    match *items {
        Cons(ref item, ref rest) => all_have_short_strides(rest) && has_short_strides(item),
        Nil => true,
    }
}

fn check_reach(body: &Tree) -> Result<()> {
    require(le(0, room_for(body, ONE)), Why::Overflow, 0, 0)?;
    if has_axes(body) {
        let corner = point(&far_corner(&flat(body)), &Leaf(ZERO))?;
        bounded(&corner)?;
        require(le(0, box_volume(&flat(&corner))), Why::Overflow, 0, 0)
    } else {
        require(le(0, body_reach(body, ZERO) + 1), Why::Overflow, 0, 0)
    }
}

pub fn size(operand: &Tree, path: &Tree) -> Result<Tree> {
    let whole = (if is_whole(operand) { body_of(operand) } else { shape_or_threads(operand) })?;
    let part = descend(&whole, &modes(path))?;
    Ok(Leaf(volume(&part)))
}

fn shape_or_threads(operand: &Tree) -> Result<Tree> {
    if kind_of(operand).is(MMA_PLAN) {
        Ok(unwrapped(&mode_1(&fields(operand))))
    } else if kind_of(operand).is(COPY_PLAN) {
        Ok(Leaf(volume(&mode_0(&unwrapped(&mode_1(&fields(operand)))))))
    } else {
        as_shape(&unplaced(operand))
    }
}

/// `size`, for a tiled copy or MMA alone.
pub fn thread_count(tiled: &Tree) -> Result<Tree> {
    tile_shape(tiled)?;
    size(tiled, &Node(Nil.into()))
}

fn shape_or_body(operand: &Tree) -> Result<Tree> {
    if is_whole(operand) { body_of(operand) } else { as_shape(&unplaced(operand)) }
}

pub fn rank(operand: &Tree, path: &Tree) -> Result<Tree> {
    let whole = with_modes(&unplaced(operand))?;
    let part = descend(&whole, &modes(path))?;
    Ok(Leaf(rank_of(&part)))
}

pub fn depth(operand: &Tree, path: &Tree) -> Result<Tree> {
    let whole = with_modes(&unplaced(operand))?;
    let part = descend(&whole, &modes(path))?;
    Ok(Leaf(depth_of(&part)))
}

pub fn shape(operand: &Tree, path: &Tree) -> Result<Tree> {
    let whole = as_shape(&unplaced(operand))?;
    descend(&whole, &modes(path))
}

pub fn stride(layout: &Tree, path: &Tree) -> Result<Tree> {
    let body = unswizzled(&unplaced(layout))?;
    descend(&half_of(&body, false), &modes(path))
}

pub fn product_each(operand: &Tree) -> Result<Tree> {
    let whole = shape_or_body(operand)?;
    Ok(Node(volume_of_each(&modes(&whole))))
}

pub fn cosize(layout: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    let leaves = flat(&body);
    if has_axes(&body) {
        let corner = point(&far_corner(&leaves), &Leaf(ZERO))?;
        Ok(Leaf(is_occupied(&leaves) * box_volume(&flat(&corner))))
    } else {
        Ok(Leaf(cosize_of(&leaves)))
    }
}

/// The cosize. Under a swizzle, the end of the last block that it may move an offset in.
pub fn elements_reached(layout: &Tree) -> Result<Int> {
    let body = integer_body(layout)?;
    if has_swizzle(layout) {
        let end = swizzle_offset_of(layout) + span_of(&flat(&body)) - reach_below(&flat(&body));
        let block = swizzle_block(layout, end)?;
        Ok(is_occupied(&flat(&body)) * (div_up(end, block) * block))
    } else {
        Ok(cosize_of(&flat(&body)))
    }
}

pub fn size_in_bytes(layout: &Tree, bits: &Tree) -> Result<Tree> {
    let elements = elements_reached(layout)?;
    let width = positive(bits)?;
    Ok(Leaf(div_up(elements * width, int(8))))
}

/// The lowest offset of the body, before any swizzle.
pub fn lowest_offset(layout: &Tree) -> Result<Tree> {
    let body = integer_body(layout)?;
    Ok(Leaf(ZERO - reach_below(&flat(&body))))
}
