//! Composition: `A ∘ B` at every coordinate of B, or a refusal.
//!
//! An index into A is a number in the mixed radix of A's extents, the last of them unbounded.
//! Each leaf of B becomes pieces that step through those digits evenly. The pieces add up to
//! `A(B(c))` as long as no digit carries, so each mode of A is tagged with the largest digit that
//! all pieces together put in it, and checked at the end.

use super::*;

/// The pieces of one leaf, and A with its tags brought up to date.
pub enum Pieces {
    Cut(Flat, Tagged),
}

/// The same for a part of B.
pub enum Progress {
    Composed(Tree, Tagged),
}

pub fn compose(a: &Tree, b: &Tree) -> Result<Tree> {
    if has_axes(b) {
        check_each_axis(a, &flat(b))?;
        compose_by_axis(a, b)
    } else {
        compose_plain(a, b)
    }
}

fn compose_plain(a: &Tree, b: &Tree) -> Result<Tree> {
    let leaves = coalesced_open(&flat(a));
    match leaves {
        More(_, stride, ref rest) => {
            if is_end(rest) {
                Ok(scaled(b, stride))
            } else if counts_in_bits(&leaves) && has_own_bits(&flat(b)) {
                let result = compose_bits(&leaves, b);
                bounded(&result)?;
                Ok(result)
            } else {
                compose_across(&leaves, b)
            }
        }
        End => Ok(b.clone()),
    }
}

pub fn scaled(b: &Tree, stride: Int) -> Tree {
    match *b {
        Mode(n, d) => Mode(n, d * stride),
        Node(ref items) => Node(each_scaled(items, stride)),
        _ => b.clone(),
    }
}

fn each_scaled(items: &Trees, stride: Int) -> Link<Trees> {
    match *items {
        Cons(ref item, ref rest) => Cons(scaled(item, stride), each_scaled(rest, stride)).into(),
        Nil => Nil.into(),
    }
}

fn untagged(leaves: &Flat) -> Tagged {
    match *leaves {
        More(n, d, ref rest) => Step(n, d, ZERO, untagged(rest).into()),
        End => Done,
    }
}

pub fn compose_across(a: &Flat, b: &Tree) -> Result<Tree> {
    require(inner_occupied(&untagged(a)), Why::Empty, 0, 0)?;
    let progress = compose_part(&untagged(a), b)?;
    match progress {
        Composed(result, ref used) => {
            check_carries(used, ZERO)?;
            let upward = never_moves(b, false);
            let one_sign = if upward.is(1) { ONE } else { either(upward, never_moves(b, true)) };
            let is_additive = if one_sign.is(1) { ONE } else { either(one_sign, le(modes_used(used), 1)) };
            require(is_additive, Why::MixedSigns, 0, 0)?;
            bounded(&result)?;
            Ok(result)
        }
    }
}

fn compose_part(a: &Tagged, b: &Tree) -> Result<Progress> {
    match *b {
        Mode(n, d) => {
            let pieces = compose_leaf(a, n, d)?;
            match pieces {
                Cut(ref leaves, used) => Ok(Composed(unflat(leaves), used)),
            }
        }
        Node(ref items) => compose_parts(a, items),
        _ => Ok(Composed(b.clone(), a.clone())),
    }
}

fn compose_parts(a: &Tagged, items: &Trees) -> Result<Progress> {
    match *items {
        Cons(ref item, ref rest) => {
            let later = compose_parts(a, rest)?;
            compose_before(item, &later)
        }
        Nil => Ok(Composed(Node(Nil.into()), a.clone())),
    }
}

fn compose_before(item: &Tree, later: &Progress) -> Result<Progress> {
    match *later {
        Composed(ref others, ref a) => {
            let here = compose_part(a, item)?;
            match here {
                Composed(part, used) => Ok(Composed(Node(Cons(part, modes(others)).into()), used)),
            }
        }
    }
}

fn compose_leaf(a: &Tagged, n: Int, d: Int) -> Result<Pieces> {
    if d.is(0) || n.is(0) {
        Ok(Cut(More(n, ZERO, End.into()), a.clone()))
    } else if ONE.below(n) && known(d) && inner_known(a) {
        cut_by_digits(a, n, d)
    } else {
        cut_by_modes(a, n, d, true)
    }
}

/// With everything static: takes the longest run in which no digit carries, again and again.
fn cut_by_digits(a: &Tagged, n: Int, step: Int) -> Result<Pieces> {
    let run = longest_run(a, n, abs(step));
    if run.is(n) || divides(run, n).is(1) {
        let stride = digit_stride(a, abs(step), with_sign(1, step))?;
        let used = spent(a, abs(step), run - 1);
        let later = (if run.is(n) { Ok(Cut(End, used)) } else { cut_by_digits(&used, n / run, run * step) })?;
        match later {
            Cut(pieces, all_used) => Ok(Cut(More(run, stride, pieces.into()), all_used)),
        }
    } else {
        refuse_cut(a, n, abs(step), run)
    }
}

fn longest_run(a: &Tagged, n: Int, step: Int) -> Int {
    match *a {
        Step(extent, _, _, ref rest) => {
            if is_done(rest) {
                n
            } else if step.below(extent) {
                least(n, div_up(extent, step))
            } else {
                let later = longest_run(rest, n, step / extent);
                if (step % extent).is(0) { later } else { least(later, div_up(extent, step % extent)) }
            }
        }
        Done => n,
    }
}

/// Names the mode that cut the run short.
fn refuse_cut(a: &Tagged, n: Int, step: Int, run: Int) -> Result<Pieces> {
    match *a {
        Step(extent, _, _, ref rest) => {
            if (step % extent).is(0) || !div_up(extent, step % extent).is(run) {
                refuse_cut(rest, n, step / extent, run)
            } else if divides(step % extent, extent).is(1) {
                Err(fault(Why::Straddles, n * (step % extent), extent))
            } else {
                Err(fault(Why::UnevenSteps, step, extent))
            }
        }
        Done => Err(fault(Why::Overflow, 0, 0)),
    }
}

fn digit(step: Int, extent: Int, rest: &Tagged) -> Int {
    if is_top_digit(step, extent, rest) { step } else { step % extent }
}

/// Whether `step` has no digit in the modes after this one.
fn is_top_digit(step: Int, extent: Int, rest: &Tagged) -> bool {
    is_done(rest) || step.below(extent)
}

/// `sign * A(step)`
fn digit_stride(a: &Tagged, step: Int, sign: Int) -> Result<Int> {
    match *a {
        Step(extent, stride, _, ref rest) => {
            if is_top_digit(step, extent, rest) {
                Ok(step * sign * stride)
            } else {
                let later = digit_stride(rest, step / extent, sign)?;
                stride_sum(step % extent * sign * stride, later)
            }
        }
        Done => Ok(ZERO),
    }
}

fn stride_sum(x: Int, y: Int) -> Result<Int> {
    if x.is(0) || y.is(0) || !(has_axis(x) || has_axis(y)) {
        Ok(if x.is(0) {
            y
        } else if y.is(0) {
            x
        } else {
            x + y
        })
    } else {
        require(eq(axis(x), axis(y)), Why::MixedStrides, 0, 0)?;
        let inner = stride_sum(within_axis(x), within_axis(y))?;
        Ok(along(inner, axis(x)))
    }
}

fn spent(a: &Tagged, step: Int, times: Int) -> Tagged {
    match *a {
        Step(extent, stride, used, ref rest) => {
            let later = if is_top_digit(step, extent, rest) {
                rest.clone()
            } else {
                spent(rest, step / extent, times).into()
            };
            Step(extent, stride, used + times * digit(step, extent, rest), later)
        }
        Done => Done,
    }
}

/// Where run-time values would decide the structure: one piece for each mode of A, as CuTe has
/// it, and a check that the leaf does cross each mode evenly.
fn cut_by_modes(a: &Tagged, n: Int, step: Int, is_first: bool) -> Result<Pieces> {
    match *a {
        Step(extent, stride, used, ref rest) => match **rest {
            Step(..) => {
                let room = room_in(extent, n, abs(step));
                let here = if room.is(1) || n.is(1) { ONE } else { least(room, n) };
                check_crossing(extent, n, abs(step), room)?;
                let next = with_sign(div_up(abs(step), extent), step);
                let later = cut_by_modes(rest, n / here, next, is_first && here.is(1))?;
                match later {
                    Cut(pieces, others) => Ok(Cut(
                        if here.is(1) { pieces } else { More(here, step * stride, pieces.into()) },
                        Step(extent, stride, used + last_of(here) * abs(step), others.into()),
                    )),
                }
            }
            Done => Ok(Cut(
                if n.is(1) && !is_first { End } else { More(n, step * stride, End.into()) },
                Step(extent, stride, used + last_of(n) * abs(step), Done.into()),
            )),
        },
        Done => Ok(Cut(End, Done)),
    }
}

fn room_in(extent: Int, n: Int, step: Int) -> Int {
    choose(eq(step, 0), n, div_up(extent, step))
}

fn check_crossing(extent: Int, n: Int, step: Int, room: Int) -> Result<()> {
    let stays_or_skips = either(if n.is(1) { ONE } else { le(n, room) }, divides(extent, step));
    require(either(stays_or_skips, divides(step, extent)), Why::UnevenSteps, step, extent)?;
    require(either(stays_or_skips, divides(room, n)), Why::Straddles, n * step, extent)
}

/// A carry does no harm where the next mode turns out, at run time, to continue this one.
fn check_carries(a: &Tagged, carry: Int) -> Result<()> {
    match *a {
        Step(extent, stride, used, ref rest) => {
            let total = used + carry;
            check_carries(rest, total / extent)?;
            if is_done(rest) || total.is(0) || total.below(extent) {
                Ok(())
            } else {
                let harmless = either(eq(extent, 1), continues(rest, extent * stride));
                require(either(within(total, extent), harmless), Why::Carries, total, extent)
            }
        }
        Done => Ok(()),
    }
}

fn continues(a: &Tagged, expected: Int) -> Int {
    match *a {
        Step(extent, stride, _, ref rest) => {
            let is_skipped = if is_done(rest) { ZERO } else { eq(extent, 1) };
            choose(is_skipped, continues(rest, expected), equal_strides(stride, expected))
        }
        Done => ZERO,
    }
}

fn equal_strides(x: Int, y: Int) -> Int {
    if !axis(x).is(axis(y)) {
        ZERO
    } else if has_axis(x) {
        equal_strides(within_axis(x), within_axis(y))
    } else {
        eq(x, y)
    }
}

fn inner_known(a: &Tagged) -> bool {
    match *a {
        Step(extent, _, _, ref rest) => inner_known(rest) && (known(extent) || is_done(rest)),
        Done => true,
    }
}

fn inner_occupied(a: &Tagged) -> Int {
    match *a {
        Step(extent, _, _, ref rest) => {
            both(if is_done(rest) { ONE } else { le(1, extent) }, inner_occupied(rest))
        }
        Done => ONE,
    }
}

fn never_moves(b: &Tree, upward: bool) -> Int {
    match *b {
        Mode(n, d) => either(if upward { le(d, 0) } else { le(0, d) }, le(n, 1)),
        Node(ref items) => none_moves(items, upward),
        _ => ONE,
    }
}

fn none_moves(items: &Trees, upward: bool) -> Int {
    match *items {
        Cons(ref item, ref rest) => both(never_moves(item, upward), none_moves(rest, upward)),
        Nil => ONE,
    }
}

fn modes_used(a: &Tagged) -> Int {
    match *a {
        Step(_, _, used, ref rest) => le(1, used) + modes_used(rest),
        Done => ZERO,
    }
}

/// B has coordinate strides, so each leaf steps through the mode of A that its axis names.
fn compose_by_axis(a: &Tree, b: &Tree) -> Result<Tree> {
    match *b {
        Mode(n, d) => compose_on_axis(a, n, d),
        _ => {
            let items = each_by_axis(a, &modes(b))?;
            Ok(Node(items))
        }
    }
}

fn each_by_axis(a: &Tree, items: &Trees) -> Result<Link<Trees>> {
    match *items {
        Cons(ref item, ref rest) => {
            let others = each_by_axis(a, rest)?;
            let part = compose_by_axis(a, item)?;
            Ok(Cons(part, others).into())
        }
        Nil => Ok(Nil.into()),
    }
}

fn compose_on_axis(a: &Tree, n: Int, d: Int) -> Result<Tree> {
    if has_axis(d) {
        let part = descend(a, &modes(&Leaf(axis(d))))?;
        compose_on_axis(&part, n, within_axis(d))
    } else if d.is(0) {
        Ok(Mode(n, d))
    } else {
        compose_plain(a, &Mode(n, d))
    }
}

/// The leaves along one axis must not carry together either.
fn check_each_axis(a: &Tree, leaves: &Flat) -> Result<()> {
    match *leaves {
        More(_, d, ref rest) => {
            if d.is(0) {
                check_each_axis(a, rest)
            } else if has_axis(d) {
                let part = descend(a, &modes(&Leaf(axis(d))))?;
                check_each_axis(&part, &on_or_off_axis(leaves, axis(d), true))?;
                check_each_axis(a, &on_or_off_axis(rest, axis(d), false))
            } else {
                compose_plain(a, &unflat(leaves))?;
                Ok(())
            }
        }
        End => Ok(()),
    }
}

/// The leaves along an axis, without it; or else all the others.
fn on_or_off_axis(leaves: &Flat, index: Int, on: bool) -> Flat {
    match *leaves {
        More(n, d, ref rest) => {
            let others = on_or_off_axis(rest, index, on);
            if axis(d).is(index) {
                if on { More(n, within_axis(d), others.into()) } else { others }
            } else if on {
                others
            } else {
                More(n, d, others.into())
            }
        }
        End => End,
    }
}

/// `A ∘ B` for a B that stays inside A, so that the result reaches no new offset.
pub fn compose_inside(a: &Tree, b: &Tree) -> Result<Tree> {
    let leaves = flat(b);
    (if has_own_bits(&leaves) && le(bit_ceiling(&leaves), volume(a)).is(1) {
        Ok(())
    } else {
        require(truth(!has_axes(b)), Why::CoordinateStrides, 0, 0)?;
        require(le(reach_below(&leaves), 0), Why::NegativeCoordinate, ZERO - reach_below(&leaves), 0)?;
        require(le(cosize_of(&leaves), volume(a)), Why::OutOfBounds, span_of(&leaves) - 1, volume(a))
    })?;
    compose_plain(a, b)
}
