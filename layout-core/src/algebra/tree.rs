//! The one data structure that every operand is, and its lists.

use super::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tree {
    /// An integer of a shape, stride or coordinate.
    Leaf(Int),
    /// An extent and its stride. The *body* of a layout is a tree of these.
    Mode(Int, Int),
    Node(Link<Trees>),
    /// `_`, and an optional argument that is left out.
    Wild,
    /// A whole layout: its body, and what surrounds that.
    Whole(Arc<Tree>, Wrap),
    /// Anything else, as a tuple of fields.
    Record(Kind, Arc<Tree>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Trees {
    Nil,
    Cons(Tree, Link<Trees>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Bare,
    /// A swizzle, and the offset that is added before it.
    Under(Arc<Tree>, Int),
    /// The coordinate that a coordinate tensor starts at.
    Moved(Arc<Tree>),
    /// An origin shape, around one of the others.
    Padded(Arc<Tree>, Arc<Wrap>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// (bits, base, shift), on offsets in elements.
    ElementSwizzle,
    /// The same, on offsets in bytes.
    ByteAddressSwizzle,
    /// (offset, layout, fixed): for a tensor's part the modes that were fixed to reach it, or `_`.
    Placement,
    /// (atom, thread-value layout, tile)
    CopyPlan,
    /// (atom, threads by (V,M,N,K), permutation)
    MmaPlan,
    /// (source, destination, reference, bits an element); the thread-value layouts are in bits.
    CopyInstruction(CopyAtom),
    /// (shape, threads, A, B, C)
    MmaInstruction(MmaAtom),
    /// `X`
    Dropped,
    /// `LayoutLeft`
    ColumnOrder,
    /// `LayoutRight`
    RowOrder,
    /// `zN`, `A`, `GM`
    Labelled(Label),
}

pub const ZERO: Int = int(0);
pub const ONE: Int = int(1);

pub fn is_node(tree: &Tree) -> bool {
    match *tree {
        Node(_) => true,
        _ => false,
    }
}

pub fn is_wild(tree: &Tree) -> bool {
    match *tree {
        Wild => true,
        _ => false,
    }
}

pub fn is_whole(tree: &Tree) -> bool {
    match *tree {
        Whole(..) => true,
        _ => false,
    }
}

pub fn is_nil(trees: &Trees) -> bool {
    match *trees {
        Nil => true,
        Cons(..) => false,
    }
}

/// The top-level modes. What is no tuple is its own only mode.
pub fn modes(tree: &Tree) -> Link<Trees> {
    match *tree {
        Node(ref items) => items.clone(),
        _ => Cons(tree.clone(), Nil.into()).into(),
    }
}

pub fn pair(first: Tree, second: Tree) -> Tree {
    Node(Cons(first, Cons(second, Nil.into()).into()).into())
}

pub fn triple(first: Tree, second: Tree, third: Tree) -> Tree {
    Node(Cons(first, Cons(second, Cons(third, Nil.into()).into()).into()).into())
}

/// The first item, or `Wild`.
pub fn head(trees: &Trees) -> Tree {
    match *trees {
        Cons(ref item, _) => item.clone(),
        Nil => Wild,
    }
}

pub fn tail(trees: &Trees) -> Link<Trees> {
    match *trees {
        Cons(_, ref rest) => rest.clone(),
        Nil => Nil.into(),
    }
}

pub fn length(trees: &Trees) -> Int {
    match *trees {
        Cons(_, ref rest) => next(length(rest)),
        Nil => ZERO,
    }
}

/// The item at a static index, or `Wild`.
pub fn nth(trees: &Trees, index: Int) -> Tree {
    match *trees {
        Cons(ref item, ref rest) => {
            if index.is(0) {
                item.clone()
            } else {
                nth(rest, index - 1)
            }
        }
        Nil => Wild,
    }
}

pub fn mode_0(tree: &Tree) -> Tree {
    head(&modes(tree))
}

pub fn mode_1(tree: &Tree) -> Tree {
    head(&tail(&modes(tree)))
}

pub fn mode_2(tree: &Tree) -> Tree {
    head(&tail(&tail(&modes(tree))))
}

pub fn joined(front: &Trees, back: Link<Trees>) -> Link<Trees> {
    match *front {
        Cons(ref item, ref rest) => Cons(item.clone(), joined(rest, back)).into(),
        Nil => back,
    }
}

pub fn repeated(item: &Tree, count: Int) -> Link<Trees> {
    if ZERO.below(count) { Cons(item.clone(), repeated(item, count - 1)).into() } else { Nil.into() }
}

/// `tree` as a tuple of at least `rank` modes.
pub fn padded(tree: &Tree, filler: &Tree, rank: Int) -> Tree {
    Node(joined(&modes(tree), repeated(filler, rank - rank_of(tree))))
}

/// Pairs up two lists, as far as the first goes.
pub fn zipped(firsts: &Trees, seconds: &Trees) -> Link<Trees> {
    match *firsts {
        Cons(ref item, ref rest) => {
            Cons(pair(item.clone(), head(seconds)), zipped(rest, &tail(seconds))).into()
        }
        Nil => Nil.into(),
    }
}

/// The modes of `tree`, except that a tuple of one mode stays whole, as in CuTe.
pub fn spread(tree: &Tree) -> Link<Trees> {
    if rank_of(tree).is(1) { Cons(tree.clone(), Nil.into()).into() } else { modes(tree) }
}

pub fn same_rank(given: &Trees, needed: &Trees) -> Result<()> {
    if is_longer(given, needed) || is_longer(needed, given) {
        Err(fault(Why::RankMismatch, length(given), length(needed)))
    } else {
        Ok(())
    }
}

/// In types, this is much quicker than counting.
fn is_longer(first: &Trees, second: &Trees) -> bool {
    match *first {
        Cons(_, ref rest) => match *second {
            Cons(_, ref others) => is_longer(rest, others),
            Nil => true,
        },
        Nil => false,
    }
}

pub fn no_more_modes(given: &Trees, available: &Trees) -> Result<()> {
    if is_longer(given, available) {
        Err(fault(Why::TooManyModes, length(given), length(available)))
    } else {
        Ok(())
    }
}
