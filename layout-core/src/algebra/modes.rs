//! Picking and rearranging the modes of a layout or tuple.

use super::*;

fn checked_index(items: &Trees, index: &Tree) -> Result<Int> {
    let i = static_integer(index)?;
    require(truth(!i.below(0) && i.below(length(items))), Why::NoSuchMode, i, length(items))?;
    Ok(i)
}

fn mode_at(items: &Trees, index: &Tree) -> Result<Tree> {
    let i = checked_index(items, index)?;
    Ok(nth(items, i))
}

pub fn descend(tree: &Tree, path: &Trees) -> Result<Tree> {
    match *path {
        Cons(ref index, ref deeper) => {
            let part = mode_at(&modes(tree), index)?;
            descend(&part, deeper)
        }
        Nil => Ok(tree.clone()),
    }
}

pub fn get(operand: &Tree, path: &Tree) -> Result<Tree> {
    let whole = with_modes(operand)?;
    let part = descend(&whole, &modes(path))?;
    Ok(if is_nil(&modes(path)) { operand.clone() } else { like(operand, part) })
}

fn picked(items: &Trees, indices: &Trees) -> Result<Link<Trees>> {
    match *indices {
        Cons(ref index, ref rest) => {
            let others = picked(items, rest)?;
            let item = mode_at(items, index)?;
            Ok(Cons(item, others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

/// Like `like`, for modes that may reach further than the original's.
pub fn checked_like(original: &Tree, tree: Tree) -> Result<Tree> {
    if is_whole(original) { rebuilt(original, tree) } else { Ok(tree) }
}

pub fn select(operand: &Tree, indices: &Tree) -> Result<Tree> {
    let whole = with_modes(operand)?;
    let items = picked(&modes(&whole), &modes(indices))?;
    let result = checked_like(operand, Node(items))?;
    if is_wild(&stored_origin(operand)) {
        Ok(result)
    } else {
        let origin = select(&stored_origin(operand), indices)?;
        Ok(given_origin(&result, &origin))
    }
}

pub fn first_modes(items: &Trees, count: Int) -> Link<Trees> {
    if count.is(0) { Nil.into() } else { Cons(head(items), first_modes(&tail(items), count - 1)).into() }
}

pub fn modes_after(items: &Link<Trees>, count: Int) -> Link<Trees> {
    if count.is(0) { items.clone() } else { modes_after(&tail(items), count - 1) }
}

fn mode_range(items: &Link<Trees>, begin: &Tree, end: &Tree) -> Result<Tree> {
    let from = static_integer(begin)?;
    let to = static_integer(end)?;
    require(truth(from.below(to)), Why::EmptyRange, from, to)?;
    checked_index(items, begin)?;
    checked_index(items, &Leaf(to - 1))?;
    Ok(Node(first_modes(&modes_after(items, from), to - from)))
}

pub fn take(operand: &Tree, begin: &Tree, end: &Tree) -> Result<Tree> {
    let whole = with_modes(operand)?;
    let range = mode_range(&modes(&whole), begin, end)?;
    if is_wild(&stored_origin(operand)) {
        Ok(like(operand, range))
    } else {
        let origin = take(&stored_origin(operand), begin, end)?;
        Ok(given_origin(&like(operand, range), &origin))
    }
}

fn spliced(items: &Link<Trees>, from: Int, to: Int, item: Tree) -> Tree {
    Node(joined(&first_modes(items, from), Cons(item, modes_after(items, to)).into()))
}

pub fn group(operand: &Tree, begin: &Tree, end: &Tree) -> Result<Tree> {
    let whole = with_modes(operand)?;
    let range = mode_range(&modes(&whole), begin, end)?;
    Ok(like(operand, spliced(&modes(&whole), number(begin), number(end), range)))
}

/// What `mode` must be to join `operand`: a layout for a layout, a tuple for a tuple.
fn new_mode(operand: &Tree, mode: &Tree) -> Result<Tree> {
    if is_whole(operand) { bare_body(mode) } else { Ok(mode.clone()) }
}

pub fn replace(operand: &Tree, mode: &Tree, index: &Tree) -> Result<Tree> {
    let whole = with_modes(operand)?;
    let item = new_mode(operand, mode)?;
    let i = checked_index(&modes(&whole), index)?;
    checked_like(operand, if is_node(&whole) { spliced(&modes(&whole), i, i + 1, item) } else { item })
}

fn extended(operand: &Tree, mode: &Tree, rank: &Tree, at_end: bool) -> Result<Tree> {
    let whole = with_modes(operand)?;
    let item = new_mode(operand, mode)?;
    let before = rank_of(&whole);
    let after = static_integer(&if is_wild(rank) { Leaf(before + 1) } else { rank.clone() })?;
    require(le(before, after), Why::RankShrinks, after, before)?;
    require(le(after, MAX_RANK), Why::RankLimit, after, MAX_RANK)?;
    let copies = repeated(&item, after - before);
    let items = if at_end { joined(&modes(&whole), copies) } else { joined(&copies, modes(&whole)) };
    checked_like(operand, if after.is(before) { whole } else { Node(items) })
}

pub fn append(operand: &Tree, mode: &Tree, rank: &Tree) -> Result<Tree> {
    extended(operand, mode, rank, true)
}

pub fn prepend(operand: &Tree, mode: &Tree, rank: &Tree) -> Result<Tree> {
    extended(operand, mode, rank, false)
}

fn unit_mode(operand: &Tree) -> Tree {
    if is_whole(operand) { bare(Mode(ONE, ZERO)) } else { Leaf(ONE) }
}

pub fn append_ones(operand: &Tree, rank: &Tree) -> Result<Tree> {
    append(operand, &unit_mode(operand), rank)
}

pub fn prepend_ones(operand: &Tree, rank: &Tree) -> Result<Tree> {
    prepend(operand, &unit_mode(operand), rank)
}

pub fn insert(operand: &Tree, mode: &Tree, index: &Tree) -> Result<Tree> {
    let whole = with_modes(operand)?;
    let item = new_mode(operand, mode)?;
    let i = static_integer(index)?;
    require(within(i, rank_of(&whole) + 1), Why::NoSuchMode, i, rank_of(&whole))?;
    checked_like(operand, spliced(&modes(&whole), i, i, item))
}

pub fn remove(operand: &Tree, index: &Tree) -> Result<Tree> {
    let whole = with_modes(operand)?;
    let i = checked_index(&modes(&whole), index)?;
    checked_like(operand, Node(joined(&first_modes(&modes(&whole), i), modes_after(&modes(&whole), i + 1))))
}

fn counting_down(count: Int) -> Link<Trees> {
    if count.is(0) { Nil.into() } else { Cons(Leaf(count - 1), counting_down(count - 1)).into() }
}

pub fn reverse(operand: &Tree) -> Result<Tree> {
    let whole = with_modes(operand)?;
    if is_node(&whole) { select(operand, &Node(counting_down(rank_of(&whole)))) } else { Ok(operand.clone()) }
}

pub fn repeat_like(operand: &Tree, item: &Tree) -> Result<Tree> {
    let whole = with_modes(operand)?;
    Ok(with_leaves(&whole, item))
}

fn with_leaves(tree: &Tree, item: &Tree) -> Tree {
    match *tree {
        Node(ref items) => Node(each_with_leaves(items, item)),
        _ => item.clone(),
    }
}

fn each_with_leaves(trees: &Trees, item: &Tree) -> Link<Trees> {
    match *trees {
        Cons(ref tree, ref rest) => Cons(with_leaves(tree, item), each_with_leaves(rest, item)).into(),
        Nil => Nil.into(),
    }
}

pub fn leaves_onto(tree: &Tree, rest: Link<Trees>) -> Link<Trees> {
    match *tree {
        Node(ref items) => each_leaves_onto(items, rest),
        _ => Cons(tree.clone(), rest).into(),
    }
}

fn each_leaves_onto(items: &Trees, rest: Link<Trees>) -> Link<Trees> {
    match *items {
        Cons(ref item, ref others) => leaves_onto(item, each_leaves_onto(others, rest)),
        Nil => rest,
    }
}

pub fn flatten(operand: &Tree) -> Result<Tree> {
    let whole = with_modes(operand)?;
    Ok(if depth_of(&whole).below(2) {
        operand.clone()
    } else {
        like(operand, Node(leaves_onto(&whole, Nil.into())))
    })
}

/// The modes of `tree` that `projection` does not mark `X`; all of them if it is left out.
pub fn projected(tree: &Tree, projection: &Tree) -> Result<Tree> {
    match *projection {
        Wild => Ok(tree.clone()),
        Node(ref marks) => {
            same_rank(marks, &modes(tree))?;
            Ok(Node(unmarked(&modes(tree), marks)))
        }
        _ => Err(fault(Why::NotAProjection, 0, 0)),
    }
}

fn unmarked(items: &Trees, marks: &Trees) -> Link<Trees> {
    match *marks {
        Cons(ref mark, ref rest) => {
            let others = unmarked(&tail(items), rest);
            if kind_of(mark).is(DROPPED) { others } else { Cons(head(items), others).into() }
        }
        Nil => Nil.into(),
    }
}
