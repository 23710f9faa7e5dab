//! The origin shape: how much of each top-level mode holds data. The rest is padding.
//!
//! `wrap_of` looks through an origin, so an operation drops it unless it asks to keep it here.
//! A result without one counts all of its shape as data, be that padding or past the edge.

use super::*;

/// The origin that `layout` stores, or `Wild`.
pub fn stored_origin(layout: &Tree) -> Tree {
    match *layout {
        Whole(_, ref wrap) => origin_in(wrap),
        _ => Wild,
    }
}

fn origin_in(wrap: &Wrap) -> Tree {
    match *wrap {
        Padded(ref origin, _) => (**origin).clone(),
        _ => Wild,
    }
}

/// With none stored, every mode is all data.
pub fn origin_entries(layout: &Tree) -> Link<Trees> {
    let origin = stored_origin(layout);
    if is_wild(&origin) { volume_of_each(&modes(&unwrapped(layout))) } else { modes(&origin) }
}

/// Whether each entry is statically the size of its mode.
fn fills_modes(entries: &Trees, bodies: &Trees) -> bool {
    match *entries {
        Cons(ref entry, ref rest) => {
            number(entry).is(volume(&head(bodies))) && fills_modes(rest, &tail(bodies))
        }
        Nil => true,
    }
}

/// `layout` with an origin that is known to fit it, or with none for `Wild`. One that says
/// nothing is not stored, so that equal layouts have equal types.
pub fn given_origin(layout: &Tree, origin: &Tree) -> Tree {
    let body = unwrapped(layout);
    if is_wild(origin) || fills_modes(&modes(origin), &modes(&body)) {
        rewrapped(layout, body)
    } else {
        Whole(body.into(), Padded(Node(modes(origin)).into(), wrap_of(layout).into()))
    }
}

/// `result` has the same top-level modes as `original`, and takes its origin.
pub fn keeping_origin(original: &Tree, result: Tree) -> Tree {
    let origin = stored_origin(original);
    if is_wild(&origin) { result } else { given_origin(&result, &origin) }
}

fn check_origin(entries: &Trees, bodies: &Trees, index: Int) -> Result<()> {
    match *entries {
        Cons(ref entry, ref rest) => {
            in_mode(origin_entry(entry, volume(&head(bodies))), index)?;
            check_origin(rest, &tail(bodies), index + 1)
        }
        Nil => Ok(()),
    }
}

fn origin_entry(entry: &Tree, size: Int) -> Result<Tree> {
    require(truth(is_integer(entry)), Why::OriginNotFlat, 0, 0)?;
    require(le(0, number(entry)), Why::OriginOutside, number(entry), size)?;
    require(le(number(entry), size), Why::OriginOutside, number(entry), size)?;
    Ok(entry.clone())
}

pub fn with_origin(layout: &Tree, origin: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    (if is_wild(origin) {
        Ok(())
    } else {
        require(eq(rank_of(origin), rank_of(&body)), Why::OriginRank, rank_of(origin), rank_of(&body))?;
        check_origin(&modes(origin), &modes(&body), ZERO)
    })?;
    Ok(given_origin(layout, origin))
}

pub fn origin_shape(operand: &Tree, path: &Tree) -> Result<Tree> {
    let layout = unplaced(operand);
    body_of(&layout)?;
    let origin = Node(origin_entries(&layout));
    if is_wild(path) { Ok(origin) } else { descend(&origin, &modes(path)) }
}

pub fn is_integer(tree: &Tree) -> bool {
    match *tree {
        Leaf(n) => !has_axis(n),
        _ => false,
    }
}

fn are_integers(items: &Trees) -> bool {
    match *items {
        Cons(ref item, ref rest) => is_integer(item) && are_integers(rest),
        Nil => true,
    }
}

/// What is left of an origin in a tile of `extents` at `starts`.
fn cropped(origin: &Trees, extents: &Trees, starts: &Trees) -> Result<Link<Trees>> {
    match *origin {
        Cons(ref entry, ref rest) => {
            let start = number(&head(starts));
            require(le(0, start), Why::NegativeStart, start, 0)?;
            let others = cropped(rest, &tail(extents), &tail(starts))?;
            let left = least(volume(&head(extents)), greatest(number(entry) - start, 0));
            Ok(Cons(Leaf(left), others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

fn resized_mode(body: &Tree, extent: Int) -> Result<Tree> {
    require(le(0, extent), Why::NegativeTile, extent, 0)?;
    match *body {
        Mode(_, d) => Ok(Mode(extent, d)),
        _ => {
            require(truth(rank_of(body).is(2) && depth_of(body).is(1)), Why::TileNesting, 0, 0)?;
            let inner = volume(&mode_0(body));
            require(le(1, inner), Why::Empty, 0, 0)?;
            let outer = resized_mode(&mode_1(body), div_up(extent, inner))?;
            Ok(pair(mode_0(body), outer))
        }
    }
}

fn resized_modes(bodies: &Trees, extents: &Trees, index: Int) -> Result<Link<Trees>> {
    match *bodies {
        Cons(ref body, ref rest) => {
            let mode = in_mode(resized_mode(body, number(&head(extents))), index)?;
            let others = resized_modes(rest, &tail(extents), index + 1)?;
            Ok(Cons(mode, others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

fn has_entry_per_mode(tuple: &Tree, body: &Tree) -> bool {
    rank_of(tuple).is(rank_of(body)) && are_integers(&modes(tuple))
}

pub fn tile_layout(layout: &Tree, extents: &Tree, start: &Tree) -> Result<Tree> {
    let body = unswizzled(layout)?;
    let rank = rank_of(&body);
    require(truth(rank.is(2) || (ZERO.below(rank) && depth_of(&body).below(2))), Why::TileNesting, 0, 0)?;
    require(truth(has_entry_per_mode(extents, &body)), Why::TileRank, rank, 0)?;
    require(truth(has_entry_per_mode(start, &body)), Why::StartRank, rank, 0)?;
    let resized = resized_modes(&modes(&body), &modes(extents), ZERO)?;
    let tile = built(if is_node(&body) { Node(resized) } else { head(&resized) })?;
    let origin = cropped(&origin_entries(layout), &modes(extents), &modes(start))?;
    Ok(given_origin(&tile, &Node(origin)))
}

pub fn batched(layout: &Tree, count: &Tree, batch_stride: &Tree) -> Result<Tree> {
    let body = unswizzled(layout)?;
    let n = named_extent(count, BATCHES)?;
    require(truth(is_integer(batch_stride)), Why::ParameterNotInteger, 0, BATCH_STRIDE)?;
    let result = built(Node(Cons(Mode(n, number(batch_stride)), modes(&body)).into()))?;
    let origin = stored_origin(layout);
    Ok(if is_wild(&origin) {
        result
    } else {
        given_origin(&result, &Node(Cons(Leaf(n), modes(&origin)).into()))
    })
}

/// `placed`, with an origin for its layout.
fn placed_with_origin(placed: &Tree, origin: &Tree) -> Tree {
    portion(mode_0(&fields(placed)), given_origin(&mode_1(&fields(placed)), origin), mode_2(&fields(placed)))
}

/// Crops `layout`'s origin for `placed`, a part of it that begins at `start` along each mode.
pub fn origin_from(layout: &Tree, start: &Tree, placed: Tree) -> Result<Tree> {
    let origin = stored_origin(layout);
    if is_wild(&origin) {
        Ok(placed)
    } else {
        let part = unwrapped(&mode_1(&fields(&placed)));
        let left = cropped(&modes(&origin), &modes(&part), &modes(start))?;
        Ok(placed_with_origin(&placed, &Node(left)))
    }
}

fn tile_starts(extents: &Trees, which: &Trees) -> Link<Trees> {
    match *extents {
        Cons(ref extent, ref rest) => {
            Cons(Leaf(number(extent) * number(&head(which))), tile_starts(rest, &tail(which))).into()
        }
        Nil => Nil.into(),
    }
}

/// Only one tile that is a box has an origin.
pub fn origin_of_tile(layout: &Tree, tiler: &Tree, which: &Tree, placed: Tree) -> Result<Tree> {
    let origin = stored_origin(layout);
    if !is_wild(&origin)
        && is_node(tiler)
        && has_entry_per_mode(tiler, &origin)
        && has_entry_per_mode(which, &origin)
    {
        origin_from(layout, &Node(tile_starts(&modes(tiler), &modes(which))), placed)
    } else {
        Ok(placed)
    }
}

/// `local_tile`, with an origin even if `whole` stores none.
pub fn cropped_tile(whole: &Tree, tiler: &Tree, which: &Tree) -> Result<Tree> {
    let body = body_of(&unplaced(whole))?;
    let is_box = has_entry_per_mode(tiler, &body) && has_entry_per_mode(which, &body);
    require(truth(is_box), Why::TileNotABox, rank_of(&body), 0)?;
    let placed = local_tile(whole, &Node(modes(tiler)), &Node(modes(which)), &Wild)?;
    let starts = tile_starts(&modes(tiler), &modes(which));
    let origin = cropped(&origin_entries(&unplaced(whole)), &modes(tiler), &starts)?;
    Ok(placed_with_origin(&placed, &Node(origin)))
}

/// 1 unless `coordinates` fix a mode in its padding.
fn reaches_data(coordinates: &Trees, origin: &Trees, bodies: &Trees) -> Int {
    match *coordinates {
        Cons(ref coordinate, ref rest) => {
            let entry = number(&head(origin));
            let is_free = is_wild(coordinate) || entry.is(volume(&head(bodies)));
            let here = if is_free { ONE } else { within(number(coordinate), entry) };
            both(here, reaches_data(rest, &tail(origin), &tail(bodies)))
        }
        Nil => ONE,
    }
}

fn kept_entries(coordinates: &Trees, origin: &Trees, has_data: Int) -> Link<Trees> {
    match *coordinates {
        Cons(ref coordinate, ref rest) => {
            let others = kept_entries(rest, &tail(origin), has_data);
            if is_wild(coordinate) {
                Cons(Leaf(choose(has_data, number(&head(origin)), ZERO)), others).into()
            } else {
                others
            }
        }
        Nil => Nil.into(),
    }
}

/// A slice that keeps or fixes whole modes keeps their origin, and one in the padding is empty.
pub fn origin_of_slice(layout: &Tree, coordinate: &Tree, placed: Tree) -> Tree {
    let origin = stored_origin(layout);
    if is_wild(&origin) {
        placed
    } else if is_wild(coordinate) {
        placed_with_origin(&placed, &origin)
    } else if depth_of(coordinate).is(1) {
        let has_data = reaches_data(&modes(coordinate), &modes(&origin), &modes(&unwrapped(layout)));
        placed_with_origin(&placed, &Node(kept_entries(&modes(coordinate), &modes(&origin), has_data)))
    } else {
        placed
    }
}

/// For a view of distinct modes. One that is left out stays at 0, which is padding if its origin is 0.
pub fn origin_of_selection(layout: &Tree, indices: &Tree, view: Tree) -> Result<Tree> {
    let origin = stored_origin(layout);
    if is_wild(&origin) {
        Ok(view)
    } else {
        let picked = select(&origin, indices)?;
        let has_data = if rank_of(&picked).is(rank_of(&origin)) { ONE } else { le(1, volume(&origin)) };
        let all = repeated(&Wild, rank_of(&picked));
        Ok(given_origin(&view, &Node(kept_entries(&all, &modes(&picked), has_data))))
    }
}
