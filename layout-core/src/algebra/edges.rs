//! What the coordinates of a ragged tensor need, where they cannot run the operation of its elements.
//!
//! `coordinates` has the top-level modes of `layout`, but is nested otherwise inside them.

use super::*;

/// Which places of a layout a view keeps.
#[derive(Clone, Copy)]
pub enum Places {
    /// Those that no broadcast repeats.
    Moving,
    /// The first of each wide element, with its factor.
    FirstParts(Int),
    /// Those of the first wide element.
    OneElement(Int),
    /// Each, once for each of its parts. These are found on the narrow layout.
    EachPart(Int),
}

/// The steps of stride `d` that one wide element holds.
fn steps_within(d: Int, factor: Int) -> Int {
    if ZERO.below(abs(d)) && abs(d).below(factor) { factor / abs(d) } else { ONE }
}

fn kept_leaf(places: Places, n: Int, d: Int, position: Int) -> Tree {
    match places {
        Moving => Mode(if d.is(0) { ONE } else { n }, position),
        FirstParts(factor) => Mode(div_up(n, steps_within(d, factor)), position * steps_within(d, factor)),
        OneElement(factor) => Mode(
            if steps_within(d, factor).is(1) { ONE } else { least(n, steps_within(d, factor)) },
            position,
        ),
        EachPart(factor) => {
            if d.is(1) {
                pair(Mode(factor, ZERO), Mode(n / factor, position))
            } else {
                Mode(n, position)
            }
        }
    }
}

fn kept_leaves(places: Places, leaves: &Flat, position: Int) -> Link<Trees> {
    match *leaves {
        More(n, d, ref rest) => {
            let old = match places {
                EachPart(factor) => n / if d.is(1) { factor } else { ONE },
                _ => n,
            };
            Cons(kept_leaf(places, n, d, position), kept_leaves(places, rest, position * old)).into()
        }
        End => Nil.into(),
    }
}

fn kept_indices(places: Places, bodies: &Trees) -> Link<Trees> {
    match *bodies {
        Cons(ref body, ref rest) => {
            Cons(bare(Node(kept_leaves(places, &flat(body), ONE))), kept_indices(places, rest)).into()
        }
        Nil => Nil.into(),
    }
}

fn kept_coordinates(places: Places, coordinates: &Tree, layout: &Tree) -> Result<Tree> {
    composition_inside(coordinates, &Node(kept_indices(places, &modes(&unwrapped(layout)))))
}

pub fn filter_coordinates(coordinates: &Tree, layout: &Tree) -> Result<Tree> {
    kept_coordinates(Moving, coordinates, layout)
}

pub fn recast_coordinates(coordinates: &Tree, layout: &Tree, widths: &Tree, limit: &Tree) -> Result<Tree> {
    let from = positive(&mode_0(widths))?;
    let to = positive(&mode_1(widths))?;
    if from.below(to) {
        let firsts = kept_coordinates(FirstParts(to / from), coordinates, layout)?;
        let parts = kept_coordinates(OneElement(to / from), coordinates, layout)?;
        let start = corner_of(coordinates, false)?;
        let end = corner_of(coordinates, true)?;
        let last_part = corner_of(&parts, true)?;
        let corners = zipped(&modes(&start), &zipped(&modes(&last_part), &modes(&end)));
        let is_uncut = none_cut(&corners, &modes(limit), &flat(&unwrapped(&firsts)), ZERO);
        require(is_uncut, Why::EdgeSplitsElement, to / from, 0)?;
        Ok(firsts)
    } else if to.below(from) {
        let narrow = downcast(layout, &Leaf(from / to))?;
        kept_coordinates(EachPart(from / to), coordinates, &narrow)
    } else {
        Ok(coordinates.clone())
    }
}

/// The coordinate of the first place, or of the last.
fn corner_of(coordinates: &Tree, last: bool) -> Result<Tree> {
    let body = unwrapped(coordinates);
    image(&if last { far_corner(&flat(&body)) } else { End }, &body, &wrap_of(coordinates))
}

/// Whether, along each axis, the tile ends before the limit, or wide elements start in step with it.
/// `corners` has for each axis `(the start, (the first wide element's last part, the tile's last place))`.
fn none_cut(corners: &Trees, limits: &Trees, firsts: &Flat, index: Int) -> Int {
    match *corners {
        Cons(ref corner, ref rest) => {
            let start = number(&mode_0(corner));
            let width = number(&mode_0(&mode_1(corner))) - start + 1;
            let limit = number(&head(limits));
            let in_step = both(eq(start % width, limit % width), all_step_by(firsts, index, width));
            let here = either(within(number(&mode_1(&mode_1(corner))), limit), in_step);
            both(here, none_cut(rest, &tail(limits), firsts, next(index)))
        }
        Nil => ONE,
    }
}

fn all_step_by(leaves: &Flat, index: Int, width: Int) -> Int {
    match *leaves {
        More(n, d, ref rest) => {
            let here = if axis(d).is(index) { either(le(n, 1), divides(width, within_axis(d))) } else { ONE };
            both(here, all_step_by(rest, index, width))
        }
        End => ONE,
    }
}

/// Whether each mode is one leaf that moves along an axis of its own. `taken` has a bit for each so far.
fn is_box(bodies: &Trees, taken: Int) -> bool {
    match *bodies {
        Cons(ref body, ref rest) => match unflat(&coalesced(&flat(body))) {
            Mode(_, d) => {
                has_axis(d)
                    && ZERO.below(within_axis(d))
                    && (taken / power_of_two(axis(d)) % 2).is(0)
                    && is_box(rest, taken + power_of_two(axis(d)))
            }
            _ => false,
        },
        Nil => true,
    }
}

fn nearer_limits(limits: &Trees, lasts: &Trees) -> Link<Trees> {
    match *limits {
        Cons(ref limit, ref rest) => {
            Cons(Leaf(least(number(limit), number(&head(lasts)) + 1)), nearer_limits(rest, &tail(lasts)))
                .into()
        }
        Nil => Nil.into(),
    }
}

/// The limit for tiles of a tile, which may hang over its end too.
pub fn limit_of_tile(coordinates: &Tree, limit: &Tree) -> Result<Tree> {
    let body = body_of(coordinates)?;
    require(truth(is_box(&modes(&body), ZERO)), Why::NotABox, 0, 0)?;
    let last = corner_of(coordinates, true)?;
    Ok(Node(nearer_limits(&modes(limit), &modes(&last))))
}
