//! Ascend's matrices with the caller's leading dimension or fractal strides.

use super::*;

/// Of a matrix's mode, the leaf that counts its fractals, or its elements if it has none.
fn outer_leaf(mode: &Tree) -> Tree {
    if is_node(mode) { mode_1(mode) } else { mode.clone() }
}

fn fractal_extent(mode: &Tree) -> Int {
    if is_node(mode) { volume(&mode_0(mode)) } else { ONE }
}

/// Whether blocks of `span` offsets stay apart when `leaf` repeats them.
fn keeps_apart(leaf: &Tree, span: Int) -> Int {
    match *leaf {
        Mode(n, d) => either(le(n, 1), le(span, d)),
        _ => ONE,
    }
}

fn repeated_span(leaf: &Tree, span: Int) -> Int {
    match *leaf {
        Mode(n, d) => last_of(n) * d + span,
        _ => span,
    }
}

fn check_apart(leaf: &Tree, span: Int, excused: Int) -> Result<()> {
    match *leaf {
        Mode(_, d) => require(either(excused, keeps_apart(leaf, span)), Why::StrideTooShort, d, span),
        _ => Ok(()),
    }
}

/// Two leaves repeat a dense `unit`. They may nest either way, but a refusal speaks of the tag's.
fn check_spacing(minor: &Tree, major: &Tree, unit: Int, is_empty: Int) -> Result<()> {
    let is_swapped = both(keeps_apart(major, unit), keeps_apart(minor, repeated_span(major, unit)));
    let excused = either(is_empty, is_swapped);
    check_apart(minor, unit, excused)?;
    check_apart(major, repeated_span(minor, unit), excused)
}

fn spaced_mode(mode: &Tree, stride: &Tree, bits: Int) -> Result<Tree> {
    let d = integer(stride)?;
    require(le(0, d), Why::StrideNotPositive, d, 0)?;
    require(if bits.is(4) { divides(int(2), d) } else { ONE }, Why::HalfByteStride, d, 0)?;
    Ok(if is_node(mode) { pair(mode_0(mode), Mode(volume(&mode_1(mode)), d)) } else { Mode(volume(mode), d) })
}

/// `major` is the mode that has the leading dimension, and comes first if `by_rows`.
fn spaced_matrix(minor: &Tree, major: &Tree, by_rows: bool, stride: &Tree, bits: Int) -> Result<Tree> {
    let is_pair = is_node(stride);
    require(truth(!is_pair || is_node(major) && rank_of(stride).is(2)), Why::NotFractalStrides, 0, 0)?;
    let outer = spaced_mode(major, &nth(&modes(stride), truth(is_pair && !by_rows)), bits)?;
    let inner = (if is_pair {
        spaced_mode(minor, &nth(&modes(stride), truth(by_rows)), bits)
    } else {
        Ok(minor.clone())
    })?;
    let layout =
        built(if by_rows { pair(outer.clone(), inner.clone()) } else { pair(inner.clone(), outer.clone()) })?;
    let unit = fractal_extent(minor) * fractal_extent(major);
    check_spacing(&outer_leaf(&inner), &outer_leaf(&outer), unit, eq(volume(minor) * volume(major), 0))?;
    Ok(layout)
}

/// `operands` are the rows, the columns and the stride.
pub fn ascend_strided(tag: &Tree, bits: &Tree, operands: &Tree) -> Result<Tree> {
    let dense = ascend(tag, bits, &mode_0(operands), &mode_1(operands))?;
    let label = label_of(tag, Why::NotATag)?;
    if is_vector_tag(label) {
        let step = positive(&mode_2(operands))?;
        built(Node(modes(&Mode(number(&mode_1(operands)), step))))
    } else {
        let by_rows = runs_along_rows(label);
        let minor = nth(&modes(&unwrapped(&dense)), truth(by_rows));
        let major = nth(&modes(&unwrapped(&dense)), truth(!by_rows));
        let layout = spaced_matrix(&minor, &major, by_rows, &mode_2(operands), number(bits))?;
        Ok(keeping_origin(&dense, layout))
    }
}
