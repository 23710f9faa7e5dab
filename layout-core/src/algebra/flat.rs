//! A layout's leaves as a list, and coalescing.

use super::*;

/// Extents and strides, fastest first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Flat {
    End,
    More(Int, Int, Link<Flat>),
}

/// The same, each with a third number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tagged {
    Done,
    Step(Int, Int, Int, Link<Tagged>),
}

pub fn is_end(leaves: &Flat) -> bool {
    match *leaves {
        End => true,
        More(..) => false,
    }
}

pub fn has_several(leaves: &Flat) -> bool {
    match *leaves {
        More(_, _, ref rest) => !is_end(rest),
        End => false,
    }
}

fn flat_length(leaves: &Flat) -> Int {
    match *leaves {
        More(_, _, ref rest) => next(flat_length(rest)),
        End => ZERO,
    }
}

/// For the operations that recurse deepest: in types, more would pass rustc's `recursion_limit`.
pub fn check_length(leaves: &Flat) -> Result<()> {
    require(le(flat_length(leaves), MAX_COALESCED), Why::LeafLimit, flat_length(leaves), MAX_COALESCED)
}

pub fn flat_volume(leaves: &Flat) -> Int {
    match *leaves {
        More(n, _, ref rest) => n * flat_volume(rest),
        End => ONE,
    }
}

pub fn is_done(leaves: &Tagged) -> bool {
    match *leaves {
        Done => true,
        Step(..) => false,
    }
}

/// Whether both are static and equal.
pub fn same_leaves(a: &Flat, b: &Flat) -> bool {
    match *a {
        More(n, d, ref rest) => match *b {
            More(other_n, other_d, ref others) => same_leaves(rest, others) && n.is(other_n) && d.is(other_d),
            End => false,
        },
        End => is_end(b),
    }
}

/// Whether two static bodies give each 1-D index the same offset.
pub fn is_same_function(a: &Tree, b: &Tree) -> bool {
    same_leaves(&coalesced(&flat(a)), &coalesced(&flat(b)))
}

/// The leaves of a body, or of a shape, whose strides count as 0.
pub fn flat(tree: &Tree) -> Flat {
    flat_onto(tree, End)
}

fn flat_onto(tree: &Tree, rest: Flat) -> Flat {
    match *tree {
        Mode(n, d) => More(n, d, rest.into()),
        Leaf(n) => More(n, ZERO, rest.into()),
        Node(ref items) => each_flat_onto(items, rest),
        _ => rest,
    }
}

fn each_flat_onto(items: &Trees, rest: Flat) -> Flat {
    match *items {
        Cons(ref item, ref others) => flat_onto(item, each_flat_onto(others, rest)),
        Nil => rest,
    }
}

fn listed(leaves: &Flat) -> Link<Trees> {
    match *leaves {
        More(n, d, ref rest) => Cons(Mode(n, d), listed(rest)).into(),
        End => Nil.into(),
    }
}

/// A body from its leaves: `1:0` for none, and no tuple for one.
pub fn unflat(leaves: &Flat) -> Tree {
    match *leaves {
        More(n, d, ref rest) => {
            if is_end(rest) {
                Mode(n, d)
            } else {
                Node(listed(leaves))
            }
        }
        End => Mode(ONE, ZERO),
    }
}

/// Each leaf with the 1-D index of its first step.
pub fn positioned(leaves: &Flat, position: Int) -> Tagged {
    match *leaves {
        More(n, d, ref rest) => Step(n, d, position, positioned(rest, position * n).into()),
        End => Done,
    }
}

/// Puts `n:d` in front of coalesced leaves.
pub fn merge(n: Int, d: Int, rest: Flat) -> Flat {
    if n.is(1) {
        rest
    } else {
        match rest {
            More(next_n, next_d, ref later) => {
                if known(n) && known(next_n) && (n * d).is(next_d) {
                    More(n * next_n, d, later.clone())
                } else {
                    More(n, d, rest.into())
                }
            }
            End => More(n, d, End.into()),
        }
    }
}

pub fn coalesced(leaves: &Flat) -> Flat {
    match *leaves {
        More(n, d, ref rest) => merge(n, d, coalesced(rest)),
        End => End,
    }
}

/// Coalesces without changing the function past the layout's size: a last extent of 1 stays.
pub fn coalesced_open(leaves: &Flat) -> Flat {
    match *leaves {
        More(n, d, ref rest) => match **rest {
            More(..) => merge(n, d, coalesced_open(rest)),
            End => More(if n.is(1) { int(2) } else { n }, d, End.into()),
        },
        End => More(int(2), ZERO, End.into()),
    }
}

/// Gives an extent of 1 to each leaf whose stride is a static 0.
pub fn without_broadcasts(body: &Tree) -> Tree {
    match *body {
        Mode(n, d) => Mode(if d.is(0) { ONE } else { n }, d),
        Node(ref items) => Node(each_without_broadcasts(items)),
        _ => body.clone(),
    }
}

fn each_without_broadcasts(items: &Trees) -> Link<Trees> {
    match *items {
        Cons(ref item, ref rest) => Cons(without_broadcasts(item), each_without_broadcasts(rest)).into(),
        Nil => Nil.into(),
    }
}

pub fn filtered(body: &Tree) -> Flat {
    coalesced(&flat(&without_broadcasts(body)))
}

pub fn filter_zeros(layout: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    Ok(rewrapped(layout, without_broadcasts(&body)))
}

pub fn coalesce(layout: &Tree, profile: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    let result = by_mode(Coalescing, &body, profile)?;
    Ok(if is_node(profile) {
        keeping_origin(layout, rewrapped(layout, result))
    } else {
        rewrapped(layout, result)
    })
}

pub fn filter(layout: &Tree, profile: &Tree) -> Result<Tree> {
    let moving = filter_zeros(layout)?;
    coalesce(&moving, profile)
}
