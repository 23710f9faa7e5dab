//! The inverses, and the runs that two layouts have in common.

use super::*;

fn with_known_strides(leaves: &Tagged) -> Tagged {
    match *leaves {
        Step(n, d, position, ref rest) => {
            let others = with_known_strides(rest);
            if known(d) { Step(n, d, position, others.into()) } else { others }
        }
        Done => Done,
    }
}

pub fn by_stride(body: &Tree) -> Tagged {
    sorted(&with_known_strides(&positioned(&coalesced(&flat(body)), ONE)))
}

/// Follows the strides 1, n₀, n₀·n₁, … for as long as they are there.
pub fn follow(leaves: &Tagged, wanted: Int) -> Flat {
    match *leaves {
        Step(n, d, position, ref rest) => {
            let later = follow(rest, if d.is(wanted) { n * d } else { wanted });
            if d.is(wanted) { merge(n, position, later) } else { later }
        }
        Done => End,
    }
}

pub fn inverse_of(body: &Tree) -> Tree {
    unflat(&follow(&by_stride(body), ONE))
}

fn invertible(layout: &Tree) -> Result<Tree> {
    let body = integer_body(layout)?;
    require(le(1, volume(&body)), Why::Empty, 0, 0)?;
    Ok(body)
}

/// Makes `inverse`, which undoes the body of `layout` below `span`, undo its swizzle first.
fn undoing_swizzle(layout: &Tree, inverse: Tree, span: Int) -> Result<Tree> {
    match wrap_of(layout) {
        Under(ref swizzle, offset) => {
            require(truth(offset.is(0)), Why::OffsetNotZero, offset, 0)?;
            let moved = swizzle_beyond(&inverse, swizzle, span)?;
            Ok(under_swizzle(&moved, ZERO, inverse))
        }
        _ => Ok(bare(inverse)),
    }
}

/// The same for an inverse that knows only the offsets below its size, where the swizzle must keep them.
fn undoing_swizzle_inside(layout: &Tree, inverse: Tree) -> Result<Tree> {
    let block = swizzle_block(layout, volume(&inverse))?;
    require(divides(block, volume(&inverse)), Why::SwizzleEscapes, volume(&inverse), 0)?;
    undoing_swizzle(layout, inverse.clone(), volume(&inverse))
}

pub fn right_inverse(layout: &Tree) -> Result<Tree> {
    let body = invertible(layout)?;
    undoing_swizzle_inside(layout, inverse_of(&body))
}

/// Moves the first leaf whose stride is statically `wanted` to the front. With none, the last goes there.
fn wanted_first(n: Int, d: Int, position: Int, others: &Tagged, wanted: Int) -> Tagged {
    match *others {
        Step(next_n, next_d, next_position, ref rest) => {
            if d.is(wanted) {
                Step(n, d, position, others.clone().into())
            } else {
                as_second(n, d, position, &wanted_first(next_n, next_d, next_position, rest, wanted))
            }
        }
        Done => Step(n, d, position, Done.into()),
    }
}

/// Like `follow`, but it uses every leaf or refuses, and so compares run-time strides too.
fn follow_all(leaves: &Tagged, wanted: Int, size: Int) -> Result<Flat> {
    match *leaves {
        Step(first_n, first_d, first_position, ref others) => {
            match wanted_first(first_n, first_d, first_position, others, wanted) {
                Step(n, d, position, ref rest) => {
                    if d.is(wanted) || is_done(rest) {
                        require(either(eq(d, wanted), eq(n, 1)), Why::NotBijective, wanted, size)?;
                        let later = follow_all(rest, wanted * n, size)?;
                        Ok(merge(n, position, later))
                    } else {
                        follow_by_value(leaves, leaves, wanted, size)
                    }
                }
                Done => Ok(End),
            }
        }
        Done => Ok(End),
    }
}

/// Where only the values put the leaves in order: one leaf for each of `turns`, chosen at run time.
fn follow_by_value(leaves: &Tagged, turns: &Tagged, wanted: Int, size: Int) -> Result<Flat> {
    match *turns {
        Step(_, _, _, ref later_turns) => {
            let n = with_stride(leaves, wanted, true);
            let later = follow_by_value(leaves, later_turns, wanted * n, size)?;
            Ok(merge(n, with_stride(leaves, wanted, false), later))
        }
        Done => {
            require(eq(wanted, size), Why::NotBijective, wanted, size)?;
            Ok(End)
        }
    }
}

/// The extent, or else the position, of the first leaf that moves by `wanted`; 1 if none does.
pub fn with_stride(leaves: &Tagged, wanted: Int, extent: bool) -> Int {
    match *leaves {
        Step(n, d, position, ref rest) => choose(
            both(eq(d, wanted), le(2, n)),
            if extent { n } else { position },
            with_stride(rest, wanted, extent),
        ),
        Done => ONE,
    }
}

pub fn full_inverse(layout: &Tree) -> Result<Tree> {
    let body = invertible(layout)?;
    let merged = coalesced(&flat(&body));
    check_length(&merged)?;
    let leaves = follow_all(&positioned(&merged, ONE), ONE, volume(&body))?;
    undoing_swizzle_inside(layout, unflat(&leaves))
}

/// The leaf before `leaves` is `n:d` at `position`, and the leaves so far reach `highest`.
fn retract(leaves: &Tagged, n: Int, d: Int, position: Int, highest: Int, all: &Tagged) -> Result<Flat> {
    match *leaves {
        Step(next_n, next_d, next_position, ref rest) => {
            if next_d.is(0) {
                retract(rest, next_n, d, position, highest, all)
            } else {
                let reach = highest + (next_n - 1) * next_d;
                let later = retract(rest, next_n, next_d, next_position, reach, all)?;
                require(le(1, next_d), Why::StrideNotPositive, next_d, 0)?;
                require(divides(d, next_d), Why::UnnestedStrides, d, next_d)?;
                check_digit(least(next_d / d - 1, highest / d), n, d, position, all)?;
                Ok(merge(next_d / d, position, later))
            }
        }
        Done => {
            check_digit(highest / d, n, d, position, all)?;
            Ok(merge(n, position, End))
        }
    }
}

/// Overlapping leaves can give a digit that its own leaf has no room for. The last leaf has
/// room for any whose index fits in 64 bits. One of extent 1 overlaps nothing, so it must get none.
fn check_digit(digit: Int, n: Int, d: Int, position: Int, all: &Tagged) -> Result<()> {
    let has_room = either(within(digit, n), is_last_leaf(all, d, position));
    require(either(has_room, eq(n, 1)), Why::Aliases, d, 0)?;
    require(le(0, (digit + 1) * position), Why::Overflow, 0, 0)?;
    require(either(le(2, n), eq(digit, 0)), Why::UnitAmongOthers, d, 0)
}

fn is_last_leaf(all: &Tagged, d: Int, position: Int) -> Int {
    match *all {
        Step(_, last_d, last_position, ref rest) => {
            if is_done(rest) {
                both(eq(d, last_d), eq(position, last_position))
            } else {
                is_last_leaf(rest, d, position)
            }
        }
        Done => ZERO,
    }
}

pub fn left_inverse(layout: &Tree) -> Result<Tree> {
    let body = invertible(layout)?;
    let merged = coalesced(&flat(&body));
    require(truth(all_strides_known(&merged)), Why::RunTimeStrides, 0, 0)?;
    check_length(&merged)?;
    let all = positioned(&coalesced_open(&flat(&body)), ONE);
    let leaves = retract(&by_stride(&body), ONE, ONE, ZERO, ZERO, &all)?;
    check_range(&unflat(&leaves))?;
    undoing_swizzle(layout, unflat(&leaves), span_of(&merged))
}

fn broadcasts(leaves: &Flat, position: Int) -> Flat {
    match *leaves {
        More(n, d, ref rest) => {
            let later = broadcasts(rest, position * n);
            if d.is(0) { More(n, if n.is(1) { ZERO } else { position }, later.into()) } else { later }
        }
        End => End,
    }
}

pub fn nullspace(layout: &Tree) -> Result<Tree> {
    let body = invertible(layout)?;
    Ok(bare(unflat(&broadcasts(&flat(&body), ONE))))
}

/// How many of `n` steps of `position` through `a` are known to move by `wanted` each.
fn common_steps(a: &Flat, n: Int, position: Int, wanted: Int) -> Int {
    match *a {
        More(extent, stride, ref rest) => {
            if is_end(rest) {
                if (position * stride).is(wanted) { n } else { ONE }
            } else if divides(extent, position).is(1) {
                common_steps(rest, n, position / extent, wanted)
            } else if position.below(extent) && (position * stride).is(wanted) {
                // The steps before these may lie in this mode too, and must not carry out of it.
                least(n, if wanted.is(1) { div_up(extent, position) } else { extent / position })
            } else {
                ONE
            }
        }
        End => ONE,
    }
}

fn common_run(a: &Flat, inverse: &Flat, wanted: Int) -> Flat {
    match *inverse {
        More(n, position, ref rest) => {
            let steps = if known(n) { common_steps(a, n, position, wanted) } else { ONE };
            merge(steps, position, if steps.is(n) { common_run(a, rest, wanted * n) } else { End })
        }
        End => End,
    }
}

/// The longest static run that is contiguous in both, as 1-D indices.
pub fn common_layout(a: &Tree, b: &Tree) -> Tree {
    unflat(&common_run(&coalesced_open(&flat(a)), &flat(&inverse_of(b)), ONE))
}

/// Cuts a run of the body down to what a swizzle leaves in one piece.
fn unbroken(run: Int, layout: &Tree) -> Int {
    match wrap_of(layout) {
        Under(ref swizzle, offset) => {
            let unit = swizzle_unit(swizzle);
            if known(offset) { least(run, unit - offset % unit) } else { ONE }
        }
        _ => run,
    }
}

fn first_indices(leaves: &Flat, count: Int) -> Flat {
    match *leaves {
        More(n, position, ref rest) => {
            merge(least(n, count), position, first_indices(rest, greatest(count / n, 1)))
        }
        End => End,
    }
}

/// How many indices of a run come before the first that is past `last`.
fn count_up_to(leaves: &Flat, last: Int) -> Int {
    match *leaves {
        More(n, position, ref rest) => {
            if (last / position + 1).below(n) {
                last / position + 1
            } else {
                n * count_up_to(rest, last - (n - 1) * position)
            }
        }
        End => ONE,
    }
}

/// A last mode is unbounded, so a run may go on past the end of a layout that is the smaller one.
pub fn max_common_layout(a: &Tree, b: &Tree) -> Result<Tree> {
    let first = integer_body(a)?;
    let second = integer_body(b)?;
    let count = volume(&first);
    let unbounded = flat(&common_layout(&first, &second));
    let inside = if ZERO.below(count) { count_up_to(&unbounded, count - 1) } else { flat_volume(&unbounded) };
    let run = first_indices(&unbounded, unbroken(unbroken(inside, a), b));
    require(either(eq(count, 0), le(span_of(&run), count)), Why::SizeMismatch, count, volume(&second))?;
    Ok(bare(unflat(&run)))
}

pub fn max_common_vector(a: &Tree, b: &Tree) -> Result<Tree> {
    let run = max_common_layout(a, b)?;
    size(&run, &Node(Nil.into()))
}
