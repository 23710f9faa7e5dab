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

/// What is left of each top-level mode from `coordinate` on. Only a mode that is one leaf starts
/// anywhere with the same stride.
pub fn domain_offset(layout: &Tree, coordinate: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    same_rank(&modes(coordinate), &modes(&body))?;
    let rest = remaining(&modes(&body), &modes(coordinate))?;
    check_entries(&Node(modes(coordinate)), &Node(modes(&body)))?;
    let both_parts = pair(Node(modes(&body)), Node(rest.clone()));
    let wildcards = Node(repeated(&Wild, length(&rest)));
    let placed = sliced(layout, &both_parts, &pair(Node(modes(coordinate)), wildcards), true)?;
    origin_from(layout, coordinate, placed)
}

fn remaining(bodies: &Trees, starts: &Trees) -> Result<Link<Trees>> {
    match *bodies {
        Cons(ref body, ref rest) => {
            let others = remaining(rest, &tail(starts))?;
            let start = integer(&head(starts))?;
            match unflat(&coalesced(&flat(body))) {
                Mode(n, d) => Ok(Cons(Mode(n - start, d), others).into()),
                _ => {
                    require(eq(start, 0), Why::NestedStart, start, 0)?;
                    Ok(Cons(body.clone(), others).into())
                }
            }
        }
        Nil => Ok(Nil.into()),
    }
}
