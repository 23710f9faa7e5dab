//! Comparing and dividing shapes.

use super::*;

/// How `shape_quotient` rounds and what it refuses.
#[derive(Clone, Copy)]
pub enum Rounding {
    /// `ceil_div`
    Upward,
    /// `shape_div`: one of each pair must divide the other.
    Evenly,
}

/// Whether `n` is a multiple of `divisor`, which must not be 0.
pub fn divides(divisor: Int, n: Int) -> Int {
    eq(n % divisor, 0)
}

fn leaf_quotient(a: Int, b: Int, rounding: Rounding) -> Result<Int> {
    require(le(1, b), Why::DivisionByZero, 0, 0)?;
    match rounding {
        Upward => Ok(div_up(a, b)),
        Evenly => {
            require(either(divides(b, a), divides(a, b)), Why::NotDivisible, a, b)?;
            Ok(div_up(a, b))
        }
    }
}

fn shape_quotient(a: &Tree, b: &Tree, rounding: Rounding) -> Result<Tree> {
    match *a {
        Node(ref parts) => {
            let items = (match *b {
                Node(ref divisors) => paired_quotients(parts, divisors, rounding),
                _ => folded_quotients(parts, number(b), rounding),
            })?;
            Ok(Node(items))
        }
        _ => {
            let quotient = leaf_quotient(number(a), volume(b), rounding)?;
            Ok(Leaf(quotient))
        }
    }
}

fn paired_quotients(parts: &Link<Trees>, divisors: &Trees, rounding: Rounding) -> Result<Link<Trees>> {
    (match rounding {
        Upward => no_more_modes(divisors, parts),
        Evenly => same_rank(divisors, parts),
    })?;
    match *divisors {
        Cons(ref divisor, ref rest) => {
            let others = paired_quotients(&tail(parts), rest, rounding)?;
            let item = shape_quotient(&head(parts), divisor, rounding)?;
            Ok(Cons(item, others).into())
        }
        Nil => Ok(parts.clone()),
    }
}

/// Takes one divisor out of the modes, from the left.
fn folded_quotients(parts: &Trees, divisor: Int, rounding: Rounding) -> Result<Link<Trees>> {
    match *parts {
        Cons(ref part, ref rest) => {
            let others = folded_quotients(rest, div_up(divisor, volume(part)), rounding)?;
            let item = shape_quotient(part, &Leaf(divisor), rounding)?;
            Ok(Cons(item, others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

/// By a layout, this is the number of tiles.
pub fn ceil_div(a: &Tree, b: &Tree) -> Result<Tree> {
    let shape = as_shape(a)?;
    if is_whole(b) {
        let rest = complement(b, &shape)?;
        as_shape(&rest)
    } else {
        check_shape(b)?;
        shape_quotient(&shape, b, Upward)
    }
}

pub fn shape_div(a: &Tree, b: &Tree) -> Result<Tree> {
    let shape = as_shape(a)?;
    let divisor = as_shape(b)?;
    shape_quotient(&shape, &divisor, Evenly)
}

/// What `related` asks of a leaf on the left.
#[derive(Clone, Copy)]
pub enum Relation {
    SameSize,
    SameNesting,
    NoDeeper,
    Less,
}

fn related(a: &Tree, b: &Tree, relation: Relation) -> Int {
    match *a {
        Node(ref parts) => {
            if is_node(b) && length(parts).is(rank_of(b)) {
                each_related(parts, &modes(b), relation)
            } else {
                ZERO
            }
        }
        _ => match relation {
            SameSize => eq(volume(a), volume(b)),
            SameNesting => truth(!is_node(b)),
            NoDeeper => ONE,
            Less => le(number(a) + 1, volume(b)),
        },
    }
}

fn each_related(left: &Trees, right: &Trees, relation: Relation) -> Int {
    match *left {
        Cons(ref a, ref rest) => {
            both(related(a, &head(right), relation), each_related(rest, &tail(right), relation))
        }
        Nil => ONE,
    }
}

pub fn compatible(a: &Tree, b: &Tree) -> Result<Tree> {
    let left = as_shape(a)?;
    let right = as_shape(b)?;
    Ok(Leaf(related(&left, &right, SameSize)))
}

pub fn congruent(a: &Tree, b: &Tree) -> Result<Tree> {
    let left = with_modes(a)?;
    let right = with_modes(b)?;
    Ok(Leaf(related(&left, &right, SameNesting)))
}

pub fn weakly_congruent(a: &Tree, b: &Tree) -> Result<Tree> {
    let left = with_modes(a)?;
    let right = with_modes(b)?;
    Ok(Leaf(related(&left, &right, NoDeeper)))
}

pub fn evenly_divides(operand: &Tree, tiler: &Tree) -> Result<Tree> {
    let shape = as_shape(operand)?;
    match *tiler {
        Wild => Ok(Leaf(ONE)),
        Node(ref tilers) => {
            if rank_of(&shape).below(length(tilers)) {
                Ok(Leaf(ZERO))
            } else {
                each_divides(&modes(&shape), tilers)
            }
        }
        _ => {
            let tiles = ceil_div(&shape, tiler)?;
            Ok(Leaf(eq(volume(&shape), volume(&unwrapped(tiler)) * volume(&tiles))))
        }
    }
}

fn each_divides(shapes: &Trees, tilers: &Trees) -> Result<Tree> {
    match *tilers {
        Cons(ref tiler, ref rest) => {
            let others = each_divides(&tail(shapes), rest)?;
            let here = evenly_divides(&head(shapes), tiler)?;
            Ok(Leaf(both(number(&here), number(&others))))
        }
        Nil => Ok(Leaf(ONE)),
    }
}

/// Whether each entry of a coordinate is below the size of its mode.
pub fn elem_less(coordinate: &Tree, bound: &Tree) -> Result<Tree> {
    let shape = as_shape(bound)?;
    check_nesting(coordinate, &shape)?;
    Ok(Leaf(related(coordinate, &shape, Less)))
}

pub fn check_nesting(coordinate: &Tree, shape: &Tree) -> Result<()> {
    match *coordinate {
        Node(ref entries) => {
            check_tuple(entries, shape)?;
            check_each_nesting(entries, &modes(shape))
        }
        _ => {
            integer(coordinate)?;
            Ok(())
        }
    }
}

fn check_each_nesting(entries: &Trees, shapes: &Trees) -> Result<()> {
    match *entries {
        Cons(ref entry, ref rest) => {
            check_each_nesting(rest, &tail(shapes))?;
            check_nesting(entry, &head(shapes))
        }
        Nil => Ok(()),
    }
}
