//! Applying a tiler mode by mode: composition, the divides and the products.

use super::*;

/// What `by_mode` does where the tiler ends.
#[derive(Clone, Copy)]
pub enum Verb {
    Coalescing,
    /// `true` keeps the result inside the layout: no running past the end, no remainder.
    Composing(bool),
    Dividing(bool),
    Repeating,
}

pub fn by_mode(verb: Verb, body: &Tree, tiler: &Tree) -> Result<Tree> {
    match *tiler {
        Node(ref tilers) => {
            no_more_modes(tilers, &modes(body))?;
            let items = each_by_mode(verb, &modes(body), tilers, ZERO)?;
            Ok(Node(items))
        }
        _ => at_tiler_leaf(verb, body, tiler),
    }
}

fn each_by_mode(verb: Verb, bodies: &Link<Trees>, tilers: &Trees, index: Int) -> Result<Link<Trees>> {
    match *tilers {
        Cons(ref tiler, ref rest) => {
            let item = in_mode(by_mode(verb, &head(bodies), tiler), index)?;
            let others = each_by_mode(verb, &tail(bodies), rest, next(index))?;
            Ok(Cons(item, others).into())
        }
        Nil => match verb {
            Composing(inside) => {
                // Dropping an empty mode would make elements out of none.
                require(if inside { le(1, volume(&Node(bodies.clone()))) } else { ONE }, Why::Empty, 0, 0)?;
                Ok(Nil.into())
            }
            _ => Ok(bodies.clone()),
        },
    }
}

fn at_tiler_leaf(verb: Verb, body: &Tree, tiler: &Tree) -> Result<Tree> {
    match verb {
        Coalescing => Ok(unflat(&coalesced(&flat(body)))),
        Composing(inside) => match *tiler {
            Wild => Ok(body.clone()),
            Leaf(n) => {
                check_shape(tiler)?;
                if inside { compose_inside(body, &Mode(n, ONE)) } else { compose(body, &Mode(n, ONE)) }
            }
            Whole(..) => {
                let tile = bare_body(tiler)?;
                if inside { compose_inside(body, &tile) } else { compose(body, &tile) }
            }
            _ => Err(fault(Why::NotATiler, 0, 0)),
        },
        Dividing(exact) => {
            let tile = tile_of(tiler)?;
            if is_wild(tiler) { Ok(body.clone()) } else { divide(body, &tile, exact) }
        }
        Repeating => {
            let tile = tile_of(tiler)?;
            if is_wild(tiler) {
                Ok(body.clone())
            } else {
                let copies = repeats(body, &tile)?;
                Ok(pair(body.clone(), copies))
            }
        }
    }
}

fn tile_of(tiler: &Tree) -> Result<Tree> {
    match *tiler {
        Wild => Ok(Wild),
        Leaf(_) => {
            check_shape(tiler)?;
            Ok(column_major(tiler))
        }
        Whole(..) => plain_body(tiler),
        _ => Err(fault(Why::NotATiler, 0, 0)),
    }
}

/// Gathers the first and the second halves of the modes that `tiler` reaches.
fn unzipped(body: &Tree, tiler: &Tree) -> Result<Tree> {
    match *tiler {
        Node(ref tilers) => each_unzipped(&modes(body), tilers),
        _ => {
            require(eq(rank_of(body), 2), Why::NotAPair, rank_of(body), 0)?;
            Ok(body.clone())
        }
    }
}

fn each_unzipped(bodies: &Link<Trees>, tilers: &Trees) -> Result<Tree> {
    match *tilers {
        Cons(ref tiler, ref rest) => {
            let others = each_unzipped(&tail(bodies), rest)?;
            let halves = unzipped(&head(bodies), tiler)?;
            Ok(pair(
                Node(Cons(mode_0(&halves), modes(&mode_0(&others))).into()),
                Node(Cons(mode_1(&halves), modes(&mode_1(&others))).into()),
            ))
        }
        Nil => Ok(pair(Node(Nil.into()), Node(bodies.clone()))),
    }
}

pub fn zipped_by(verb: Verb, body: &Tree, tiler: &Tree) -> Result<Tree> {
    let logical = by_mode(verb, body, tiler)?;
    bounded(&logical)?;
    unzipped(&logical, tiler)
}

/// How the two halves of a divide or product are arranged.
#[derive(Clone, Copy)]
pub enum Grouping {
    Logical,
    Zipped,
    Tiled,
    Flattened,
}

fn tiled_by(verb: Verb, grouping: Grouping, body: &Tree, tiler: &Tree) -> Result<Tree> {
    match grouping {
        Logical => by_mode(verb, body, tiler),
        Zipped => zipped_by(verb, body, tiler),
        Tiled => {
            let halves = zipped_by(verb, body, tiler)?;
            Ok(Node(Cons(mode_0(&halves), spread(&mode_1(&halves))).into()))
        }
        Flattened => {
            let halves = zipped_by(verb, body, tiler)?;
            Ok(Node(joined(&spread(&mode_0(&halves)), spread(&mode_1(&halves)))))
        }
    }
}

fn tile(verb: Verb, grouping: Grouping, layout: &Tree, tiler: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    let result = tiled_by(verb, grouping, &body, tiler)?;
    rebuilt(layout, result)
}

pub fn composition(outer: &Tree, tiler: &Tree) -> Result<Tree> {
    match *outer {
        Record(..) => put_swizzle(outer, &Leaf(ZERO), tiler),
        _ => {
            if has_swizzle(tiler) {
                compose_with_swizzled(outer, tiler)
            } else {
                tile(Composing(false), Logical, outer, tiler)
            }
        }
    }
}

fn layout_of_indices(shape: &Tree) -> Result<Tree> {
    let extents = as_shape(shape)?;
    built(column_major(&extents))
}

pub fn with_shape(layout: &Tree, shape: &Tree) -> Result<Tree> {
    body_of(layout)?;
    let indices = layout_of_indices(shape)?;
    composition(layout, &indices)
}

pub fn logical_divide(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile(Dividing(false), Logical, layout, tiler)
}

pub fn zipped_divide(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile(Dividing(false), Zipped, layout, tiler)
}

pub fn tiled_divide(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile(Dividing(false), Tiled, layout, tiler)
}

pub fn flat_divide(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile(Dividing(false), Flattened, layout, tiler)
}

pub fn logical_product(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile(Repeating, Logical, layout, tiler)
}

pub fn zipped_product(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile(Repeating, Zipped, layout, tiler)
}

pub fn tiled_product(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile(Repeating, Tiled, layout, tiler)
}

pub fn flat_product(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile(Repeating, Flattened, layout, tiler)
}

fn tile_inside(verb: Verb, grouping: Grouping, layout: &Tree, tiler: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    let result = tiled_by(verb, grouping, &body, tiler)?;
    viewed(layout, result)
}

pub fn composition_inside(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile_inside(Composing(true), Logical, layout, tiler)
}

pub fn with_shape_inside(layout: &Tree, shape: &Tree) -> Result<Tree> {
    let indices = layout_of_indices(shape)?;
    composition_inside(layout, &indices)
}

pub fn logical_divide_exact(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile_inside(Dividing(true), Logical, layout, tiler)
}

pub fn zipped_divide_exact(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile_inside(Dividing(true), Zipped, layout, tiler)
}

pub fn tiled_divide_exact(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile_inside(Dividing(true), Tiled, layout, tiler)
}

pub fn flat_divide_exact(layout: &Tree, tiler: &Tree) -> Result<Tree> {
    tile_inside(Dividing(true), Flattened, layout, tiler)
}
