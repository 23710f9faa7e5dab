//! `offset + layout`, as a slice, a tile or a partition gives it and as the next one takes it.

use super::*;

pub fn placement(offset: Tree, layout: Tree) -> Tree {
    portion(offset, layout, Wild)
}

pub fn portion(offset: Tree, layout: Tree, fixed: Tree) -> Tree {
    Record(Placement, triple(offset, layout, fixed).into())
}

/// `offset + layout` as a slice would give it: a swizzle or a start keeps the offset inside.
pub fn make_placed(offset: &Tree, layout: &Tree) -> Result<Tree> {
    check_order(offset, layout)?;
    let body = body_of(layout)?;
    starting_at(offset, &bare(body))?;
    (if !is_node(offset) && number(offset).is(0) { Ok(Wild) } else { bare_body(layout) })?;
    Ok(placement(offset.clone(), layout.clone()))
}

/// The layout of `offset + layout`, and anything else as it is.
pub fn unplaced(operand: &Tree) -> Tree {
    if kind_of(operand).is(PLACEMENT) { mode_1(&fields(operand)) } else { operand.clone() }
}

/// `part`, which was cut from `unplaced(whole)`, counted from where `whole` is.
pub fn placed_in(whole: &Tree, part: Tree) -> Result<Tree> {
    if kind_of(whole).is(PLACEMENT) {
        let start = counted_from(whole, &mode_0(&fields(&part)))?;
        make_placed(&start, &unplaced(&part))
    } else {
        Ok(part)
    }
}

/// An offset of the layout in `offset + layout`, counted from the start of the whole.
pub fn counted_from(placed: &Tree, inside: &Tree) -> Result<Tree> {
    let start = mode_0(&fields(placed));
    // The typed form has public fields, so nothing has checked it.
    make_placed(&start, &unplaced(placed))?;
    Ok(start_sum(&start, inside))
}

/// Adds two offsets or two coordinates. An entry that one lacks, or a 0 for a tuple, adds nothing.
fn start_sum(a: &Tree, b: &Tree) -> Tree {
    match *a {
        Node(ref entries) => {
            if is_node(b) {
                Node(each_start_sum(entries, modes(b)))
            } else {
                a.clone()
            }
        }
        _ => {
            if is_node(b) {
                b.clone()
            } else {
                Leaf(number(a) + number(b))
            }
        }
    }
}

fn each_start_sum(entries: &Trees, others: Link<Trees>) -> Link<Trees> {
    match *entries {
        Cons(ref entry, ref rest) => {
            Cons(start_sum(entry, &head(&others)), each_start_sum(rest, tail(&others))).into()
        }
        Nil => others,
    }
}
