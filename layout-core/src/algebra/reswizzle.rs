//! A swizzle on the right of a layout, moved to its left: `A ∘ Sw = Sw' ∘ A`.
//!
//! That holds if A takes the swizzle's two runs of bits to two runs of bits, in the same order, and
//! nothing else that A adds up reaches them.

use super::*;

/// The swizzle without the bits that no offset below `span` has.
pub fn acting_below(swizzle: &Tree, span: Int) -> Result<Tree> {
    let all = bits_of(swizzle);
    let reached = if span.below(2) {
        ZERO
    } else if known(span) {
        least(all, greatest(floor_log2(span - 1) + 1 - source_bit(swizzle), 0))
    } else {
        all
    };
    make_swizzle(&Leaf(reached), &Leaf(base_of(swizzle)), &Leaf(shift_of(swizzle)))
}

/// The swizzle of `layout` keeps each offset below `span` in its aligned block of this many.
pub fn swizzle_block(layout: &Tree, span: Int) -> Result<Int> {
    match wrap_of(layout) {
        Under(ref whole_swizzle, _) => {
            let swizzle = acting_below(whole_swizzle, span)?;
            Ok(if bits_of(&swizzle).is(0) {
                ONE
            } else {
                power_of_two(target_bit(&swizzle) + bits_of(&swizzle))
            })
        }
        _ => Ok(ONE),
    }
}

/// The `Sw'` of `a`, for the offsets below `span` and those that the swizzle makes of them.
pub fn swizzle_beyond(a: &Tree, whole_swizzle: &Tree, span: Int) -> Result<Tree> {
    let swizzle = acting_below(whole_swizzle, span)?;
    if bits_of(&swizzle).is(0) {
        Ok(swizzle)
    } else {
        let indices = by_runs_of_bits(&swizzle, volume(a), span)?;
        let parts = compose(a, &indices)?;
        swizzle_between(&mode_0(&parts), &mode_1(&parts), &mode_2(&parts), bits_of(&swizzle))
    }
}

/// Indices as (the source's bits, the target's, all others), past `span` and in whole layouts of `size`.
fn by_runs_of_bits(swizzle: &Tree, size: Int, span: Int) -> Result<Tree> {
    let width = power_of_two(bits_of(swizzle));
    let lower = swizzle_unit(swizzle);
    let upper = lower * power_of_two(abs(shift_of(swizzle)));
    require(le(1, size), Why::Empty, 0, 0)?;
    let periods = div_up(size, upper * width);
    let above = Mode(periods * div_up(span, periods * upper * width), upper * width);
    Ok(triple(
        Mode(width, power_of_two(source_bit(swizzle))),
        Mode(width, power_of_two(target_bit(swizzle))),
        triple(Mode(lower, ONE), Mode(upper / (lower * width), lower * width), above),
    ))
}

fn swizzle_between(source: &Tree, target: &Tree, others: &Tree, bits: Int) -> Result<Tree> {
    if is_end(&filtered(target)) {
        // A broadcast hides what the swizzle changes.
        make_swizzle(&Leaf(ZERO), &Leaf(ZERO), &Leaf(ZERO))
    } else {
        require(truth(is_static(&pair(source.clone(), target.clone()))), Why::NotFixed, 0, 0)?;
        let from = run_of_bits(source, &pair(target.clone(), others.clone()), bits)?;
        let to = run_of_bits(target, &pair(source.clone(), others.clone()), bits)?;
        let in_order = same_leaves(
            &coalesced(&flat(&scaled(source, power_of_two(greatest(to - from, 0))))),
            &coalesced(&flat(&scaled(target, power_of_two(greatest(from - to, 0))))),
        );
        require(truth(in_order), Why::SwizzleScattered, bits, 0)?;
        make_swizzle(&Leaf(bits), &Leaf(least(from, to)), &Leaf(from - to))
    }
}

/// The lowest of the `bits` neighbouring bits that the offsets of `run` fill, and `others` never reach.
fn run_of_bits(run: &Tree, others: &Tree, bits: Int) -> Result<Int> {
    let leaves = by_stride(run);
    let first = first_stride(&leaves);
    let is_run =
        power_of_two(floor_log2(first)).is(first) && flat_volume(&follow(&leaves, first)).is(volume(run));
    require(truth(is_run), Why::SwizzleScattered, bits, 0)?;
    let rest = flat(others);
    let stays_below = within(reach_modulo(&rest, first * volume(run)), first);
    require(both(stays_below, eq(reach_below(&rest), 0)), Why::SwizzleScattered, bits, 0)?;
    Ok(floor_log2(first))
}

fn first_stride(leaves: &Tagged) -> Int {
    match *leaves {
        Step(_, d, _, _) => d,
        Done => ZERO,
    }
}

/// How far the leaves reach together, if each step leaves out its multiples of `period`.
fn reach_modulo(leaves: &Flat, period: Int) -> Int {
    match *leaves {
        More(n, d, ref rest) => last_of(n) * (abs(d) % period) + reach_modulo(rest, period),
        End => ZERO,
    }
}

/// `outer ∘ inner`, for a swizzle or a swizzled layout as `inner`.
pub fn compose_with_swizzled(outer: &Tree, inner: &Tree) -> Result<Tree> {
    require(truth(!has_swizzle(outer)), Why::TwoSwizzles, 0, 0)?;
    let a = integer_body(outer)?;
    match wrap_of(inner) {
        Under(ref swizzle, offset) => {
            let b = unwrapped(inner);
            let moved = swizzle_beyond(&a, swizzle, offset + span_of(&flat(&b)) - reach_below(&flat(&b)))?;
            // As one more mode, the offset is checked for carries with the others.
            let parts = compose(&a, &pair(Mode(int(2), offset), b))?;
            let start = span_of(&flat(&mode_0(&parts))) - 1 - reach_below(&flat(&mode_0(&parts))) * 2;
            rebuilt(&under_swizzle(&moved, start, Wild), mode_1(&parts))
        }
        _ => {
            require(truth(!kind_of(inner).is(BYTE_SWIZZLE)), Why::SwizzleInBytes, 0, 0)?;
            let moved = swizzle_beyond(&a, inner, volume(&a))?;
            rebuilt(&under_swizzle(&moved, ZERO, Wild), a)
        }
    }
}
