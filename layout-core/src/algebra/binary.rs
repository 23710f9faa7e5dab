//! A short way through composition, for static layouts that are made of powers of two.
//!
//! Each leaf of such a B is a run of bits of an index into A. Where no two share a bit, nothing can carry, so the
//! result needs no check and each leaf is cut alone. Most of a kernel's compositions are such.

use super::*;

const HIGHEST_BIT: Int = int(32768);

fn is_bit(n: Int) -> bool {
    ZERO.below(n) && (HIGHEST_BIT % n).is(0)
}

fn is_run_of_bits(n: Int, d: Int) -> bool {
    is_bit(n) && (d.is(0) || is_bit(d))
}

/// Whether each mode but the last, which is unbounded, is a run of bits of the index.
pub fn counts_in_bits(a: &Flat) -> bool {
    match *a {
        More(n, _, ref rest) => is_end(rest) || (counts_in_bits(rest) && is_bit(n)),
        End => true,
    }
}

/// Whether each leaf is a run of bits that no other has.
pub fn has_own_bits(b: &Flat) -> bool {
    match *b {
        More(n, d, ref rest) => {
            has_own_bits(rest) && is_run_of_bits(n, d) && lie_outside(rest, d, n * d).is(1)
        }
        End => true,
    }
}

fn lie_outside(leaves: &Flat, start: Int, end: Int) -> Int {
    match *leaves {
        More(n, d, ref rest) => {
            least(le(least(end, n * d), greatest(start, d)), lie_outside(rest, start, end))
        }
        End => ONE,
    }
}

/// Leaves that have their own bits reach no offset from this on.
pub fn bit_ceiling(leaves: &Flat) -> Int {
    match *leaves {
        More(n, d, ref rest) => greatest(n * d, bit_ceiling(rest)),
        End => ONE,
    }
}

/// What `compose_across` gives, if A counts in bits and B has its own.
pub fn compose_bits(a: &Flat, b: &Tree) -> Tree {
    match *b {
        Mode(n, d) => {
            if d.is(0) {
                b.clone()
            } else {
                unflat(&cut_bits(a, n, d))
            }
        }
        Node(ref items) => Node(each_compose_bits(a, items)),
        _ => b.clone(),
    }
}

fn each_compose_bits(a: &Flat, items: &Trees) -> Link<Trees> {
    match *items {
        Cons(ref item, ref rest) => Cons(compose_bits(a, item), each_compose_bits(a, rest)).into(),
        Nil => Nil.into(),
    }
}

fn cut_bits(a: &Flat, n: Int, step: Int) -> Flat {
    match *a {
        More(extent, stride, ref rest) => match overlap(is_end(rest), extent, n, step) {
            Later => cut_bits(rest, n, div_up(step, extent)),
            Here => More(n, step * stride, End.into()),
            Both => More(extent / step, step * stride, cut_bits(rest, n * step / extent, ONE).into()),
        },
        End => End,
    }
}

/// Where a leaf of B lies, seen from a mode of A.
pub enum Overlap {
    Later,
    Here,
    Both,
}

/// A leaf of extent 1 goes to the last mode, as in CuTe.
fn overlap(is_last: bool, extent: Int, n: Int, step: Int) -> Overlap {
    if is_last {
        Here
    } else if n.is(1) || !step.below(extent) {
        Later
    } else if extent.below(n * step) {
        Both
    } else {
        Here
    }
}
