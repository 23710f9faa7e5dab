//! One block's tile, and one thread's share of it.
//!
//! `exact` is the form that tensors use: no remainder, and every coordinate inside its mode.

use super::*;

pub fn wildcards(tree: &Tree) -> Tree {
    if rank_of(tree).is(1) { Wild } else { Node(repeated(&Wild, rank_of(tree))) }
}

/// A tuple coordinate keeps the modes that it does not reach.
fn filled(coordinate: &Tree, body: &Tree) -> Tree {
    if is_node(coordinate) { padded(coordinate, &Wild, rank_of(body)) } else { coordinate.clone() }
}

/// Slices a divided layout, whose tile count may have rounded up unless `exact`.
pub fn share(layout: &Tree, divided: &Tree, coordinate: &Tree, exact: bool) -> Result<Tree> {
    (if exact { Ok(()) } else { check_range(divided) })?;
    let placed = part_of(layout, divided, coordinate, exact)?;
    (if exact { check_part(&mode_1(&fields(&placed)), exact) } else { Ok(()) })?;
    Ok(placed)
}

/// A tile that hangs over the edge has offsets that its layout did not.
fn check_part(part: &Tree, exact: bool) -> Result<()> {
    (if exact { viewed(part, unwrapped(part)) } else { rebuilt(part, unwrapped(part)) })?;
    Ok(())
}

/// A slice, whose offset under coordinate strides has an entry for each axis of `layout`.
fn part_of(layout: &Tree, divided: &Tree, coordinate: &Tree, inside: bool) -> Result<Tree> {
    let placed = sliced(layout, divided, coordinate, inside)?;
    if has_start(layout) || !has_axes(&unwrapped(layout)) {
        Ok(placed)
    } else {
        let start = point(&unmoved(&flat(&unwrapped(layout))), &mode_0(&fields(&placed)))?;
        Ok(placement(start, mode_1(&fields(&placed))))
    }
}

fn tile_at(
    layout: &Tree,
    tiler: &Tree,
    coordinate: &Tree,
    projection: &Tree,
    exact: bool,
    inside: bool,
) -> Result<Tree> {
    let body = body_of(layout)?;
    let tile = projected(tiler, projection)?;
    let which = projected(coordinate, projection)?;
    let divided = zipped_by(Dividing(exact), &body, &tile)?;
    let all = pair(wildcards(&mode_0(&divided)), filled(&which, &mode_1(&divided)));
    (if inside { Ok(()) } else { check_range(&divided) })?;
    let placed = part_of(layout, &divided, &all, inside)?;
    (if inside { check_part(&mode_1(&fields(&placed)), exact) } else { Ok(()) })?;
    origin_of_tile(layout, &tile, &which, placed)
}

pub fn local_tile(layout: &Tree, tiler: &Tree, coordinate: &Tree, projection: &Tree) -> Result<Tree> {
    let tile = tile_at(&unplaced(layout), tiler, coordinate, projection, false, false)?;
    placed_in(layout, tile)
}

pub fn local_tile_exact(layout: &Tree, tiler: &Tree, coordinate: &Tree, projection: &Tree) -> Result<Tree> {
    tile_at(layout, tiler, coordinate, projection, true, true)
}

/// The tile starts inside the layout and may hang over its edge.
pub fn local_tile_ragged(layout: &Tree, tiler: &Tree, coordinate: &Tree, projection: &Tree) -> Result<Tree> {
    tile_at(layout, tiler, coordinate, projection, false, true)
}

fn partition_at(
    layout: &Tree,
    threads: &Tree,
    thread: &Tree,
    projection: &Tree,
    exact: bool,
) -> Result<Tree> {
    let body = body_of(layout)?;
    let arrangement = layout_or_shape(threads)?;
    let everywhere = thread_coordinate(&arrangement, thread)?;
    let which = projected(&everywhere, projection)?;
    let tile = projected(&Node(volume_of_each(&modes(&arrangement))), projection)?;
    let divided = zipped_by(Dividing(exact), &body, &tile)?;
    share(layout, &divided, &pair(which, wildcards(&mode_1(&divided))), exact)
}

pub fn local_partition(layout: &Tree, threads: &Tree, thread: &Tree, projection: &Tree) -> Result<Tree> {
    let part = partition_at(&unplaced(layout), threads, thread, projection, false)?;
    placed_in(layout, part)
}

pub fn local_partition_exact(
    layout: &Tree,
    threads: &Tree,
    thread: &Tree,
    projection: &Tree,
) -> Result<Tree> {
    partition_at(layout, threads, thread, projection, true)
}

/// Composes mode 0 of a pair with a thread-value layout.
pub fn by_thread_and_value(divided: &Tree, thread_values: &Tree) -> Result<Tree> {
    let composed = compose_inside(&mode_0(divided), thread_values)?;
    Ok(pair(composed, mode_1(divided)))
}
