//! Ascend's matrices with the caller's leading dimension or fractal strides.

use super::*;

/// A matrix's mode, with `stride` between its fractals, or between its elements if it has none.
fn spaced_mode(mode: &Tree, stride: &Tree, line: Int) -> Result<Tree> {
    let d = integer(stride)?;
    require(le(0, d), Why::StrideNotPositive, d, 0)?;
    require(if line.is(64) { divides(int(2), d) } else { ONE }, Why::HalfByteStride, d, 0)?;
    Ok(if is_node(mode) { pair(mode_0(mode), Mode(volume(&mode_1(mode)), d)) } else { Mode(volume(mode), d) })
}

/// The stride of a leaf.
fn spacing(leaf: &Tree) -> Int {
    number(&half_of(leaf, false))
}

/// Whether blocks of `span` offsets stay apart when `leaf` repeats them.
fn keeps_apart(leaf: &Tree, span: Int) -> Int {
    either(le(volume(leaf), 1), le(span, spacing(leaf)))
}

fn repeated_span(leaf: &Tree, span: Int) -> Int {
    last_of(volume(leaf)) * spacing(leaf) + span
}

/// Two leaves repeat a dense `unit`. They may nest either way, but a refusal speaks of the tag's.
fn check_spacing(minor: &Tree, major: &Tree, unit: Int) -> Result<()> {
    let is_swapped = both(keeps_apart(major, unit), keeps_apart(minor, repeated_span(major, unit)));
    let excused = either(is_swapped, eq(volume(minor) * volume(major) * unit, 0));
    require(either(excused, keeps_apart(minor, unit)), Why::StrideTooShort, spacing(minor), unit)?;
    let span = repeated_span(minor, unit);
    require(either(excused, keeps_apart(major, span)), Why::StrideTooShort, spacing(major), span)
}

fn spaced_matrix(dense: &Tree, by_rows: bool, stride: &Tree, line: Int) -> Result<Tree> {
    let rows = mode_0(&unwrapped(dense));
    let columns = mode_1(&unwrapped(dense));
    let has_fractals = is_node(&rows);
    let is_pair = is_node(stride);
    require(truth(!is_pair || has_fractals && rank_of(stride).is(2)), Why::NotFractalStrides, 0, 0)?;
    let second = if is_pair { mode_1(stride) } else { stride.clone() };
    let down = (if is_pair || by_rows { spaced_mode(&rows, &mode_0(stride), line) } else { Ok(rows) })?;
    let across = (if is_pair || !by_rows { spaced_mode(&columns, &second, line) } else { Ok(columns) })?;
    let layout = built(pair(down.clone(), across.clone()))?;
    let minor = if by_rows { across.clone() } else { down.clone() };
    let major = if by_rows { down } else { across };
    (if has_fractals {
        check_spacing(&mode_1(&minor), &mode_1(&major), volume(&mode_0(&minor)) * volume(&mode_0(&major)))
    } else {
        check_spacing(&minor, &major, ONE)
    })?;
    Ok(keeping_origin(dense, layout))
}

/// `operands` are the rows, the columns and the stride.
pub fn ascend_strided(tag: &Tree, bits: &Tree, operands: &Tree) -> Result<Tree> {
    let dense = ascend(tag, bits, &mode_0(operands), &mode_1(operands))?;
    let label = label_of(tag, Why::NotATag)?;
    let line = line_length(bits)?;
    if is_vector_tag(label) {
        let step = positive(&mode_2(operands))?;
        built(Node(modes(&Mode(number(&mode_1(operands)), step))))
    } else {
        spaced_matrix(&dense, runs_along_rows(label), &mode_2(operands), line)
    }
}
