//! The layouts of Huawei's Ascend, and the predicates that recognise them.

use super::*;

/// A word of Ascend's: a tag, the side of a product, or where a filter lies. `tables/labels.rs`
/// gives each its spelling and its public type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Vector,
    RowMajor,
    ColumnMajor,
    Zn,
    Nz,
    Zz,
    Nn,
    Accumulator,
    PackedWeights,
    ZnUnaligned,
    SideA,
    SideB,
    InGlobalMemory,
    InL1,
}

/// The lines of a fractal.
const LINES: Int = int(16);
/// The bits of a line.
const LINE_BITS: Int = int(256);
/// The scales that lie side by side along K.
const SCALE_PAIR: Int = int(2);
/// In a pattern: any value, static or not.
const ANY: Int = ZERO;

pub fn label_of(operand: &Tree, why: Cause) -> Result<Label> {
    match *operand {
        Record(kind, _) => match kind {
            Labelled(label) => Ok(label),
            _ => Err(fault(why, 0, 0)),
        },
        _ => Err(fault(why, 0, 0)),
    }
}

/// The elements in one line of a fractal.
fn line_length(bits: &Tree) -> Result<Int> {
    let n = number(bits);
    require(truth(is_integer(bits) && known(n)), Why::BitsNotStatic, 0, 0)?;
    require(truth(n.is(4) || n.is(8) || n.is(16) || n.is(32) || n.is(64)), Why::ElementBits, n, 0)?;
    Ok(LINE_BITS / n)
}

fn rounded_up(n: Int, unit: Int) -> Int {
    div_up(n, unit) * unit
}

/// One fractal, with its lines along the rows (z) or down the columns (n).
fn fractal(line: Int, by_rows: bool) -> Tree {
    if by_rows { pair(Mode(LINES, line), Mode(line, ONE)) } else { pair(Mode(line, ONE), Mode(LINES, line)) }
}

/// Covers a matrix with fractals, which follow one another along the rows (Z) or down the
/// columns (N).
fn fractal_matrix(one: &Tree, by_rows: bool, rows: Int, columns: Int) -> Tree {
    let down = div_up(rows, volume(&mode_0(one)));
    let across = div_up(columns, volume(&mode_1(one)));
    let size = volume(one);
    pair(
        pair(mode_0(one), Mode(down, if by_rows { across * size } else { size })),
        pair(mode_1(one), Mode(across, if by_rows { size } else { down * size })),
    )
}

fn padded_matrix(body: Tree, rows: Int, columns: Int) -> Result<Tree> {
    let layout = built(body)?;
    Ok(given_origin(&layout, &pair(Leaf(rows), Leaf(columns))))
}

/// A line of 4-bit elements starts on a byte.
fn leading_dimension(n: Int, line: Int) -> Int {
    if line.is(64) { rounded_up(n, int(2)) } else { n }
}

/// The fractal of a tag that has one, and otherwise `Wild`.
fn fractal_of(tag: Label, line: Int) -> Tree {
    match tag {
        Zn | Zz => fractal(line, true),
        Nz | Nn => fractal(line, false),
        Accumulator => fractal(int(16), true),
        PackedWeights => fractal(int(32), false),
        _ => Wild,
    }
}

/// Whether its elements, or its fractals, follow one another along the rows.
pub fn runs_along_rows(tag: Label) -> bool {
    match tag {
        RowMajor | Zz | Nz | PackedWeights => true,
        _ => false,
    }
}

fn tagged_matrix(tag: Label, line: Int, r: Int, c: Int) -> Result<Tree> {
    match tag {
        RowMajor => built(pair(Mode(r, leading_dimension(c, line)), Mode(c, ONE))),
        ColumnMajor => built(pair(Mode(r, ONE), Mode(c, leading_dimension(r, line)))),
        ZnUnaligned => {
            let rows = pair(Mode(r, line), Mode(ONE, r * line));
            padded_matrix(pair(rows, pair(Mode(line, ONE), Mode(div_up(c, line), r * line))), r, c)
        }
        _ => fractal_layout(&fractal_of(tag, line), runs_along_rows(tag), r, c),
    }
}

fn fractal_layout(one: &Tree, by_rows: bool, r: Int, c: Int) -> Result<Tree> {
    require(truth(!is_wild(one)), Why::NotATag, 0, 0)?;
    padded_matrix(fractal_matrix(one, by_rows, r, c), r, c)
}

pub fn is_vector_tag(tag: Label) -> bool {
    match tag {
        Vector => true,
        _ => false,
    }
}

pub fn ascend(tag: &Tree, bits: &Tree, rows: &Tree, columns: &Tree) -> Result<Tree> {
    let label = label_of(tag, Why::NotATag)?;
    let line = line_length(bits)?;
    let r = (if is_vector_tag(label) { Ok(ONE) } else { named_extent(rows, ROWS) })?;
    let c = named_extent(columns, COLUMNS)?;
    if is_vector_tag(label) { built(Node(modes(&Mode(c, ONE)))) } else { tagged_matrix(label, line, r, c) }
}

fn is_side_a(side: &Tree) -> Result<Int> {
    let label = label_of(side, Why::NotASide)?;
    match label {
        SideA => Ok(ONE),
        SideB => Ok(ZERO),
        _ => Err(fault(Why::NotASide, 0, 0)),
    }
}

/// `k` scales in pairs, which lie `step` apart.
fn scale_pairs(k: Int, step: Int) -> Tree {
    pair(Mode(SCALE_PAIR, ONE), Mode(div_up(k, SCALE_PAIR), step))
}

/// K is the columns of side A and the rows of side B.
fn on_side(is_a: bool, other: Tree, along_k: Tree) -> Tree {
    if is_a { pair(other, along_k) } else { pair(along_k, other) }
}

fn paired_scales(is_a: bool, k_major: bool, r: Int, c: Int) -> Result<Tree> {
    let other = if is_a { r } else { c };
    let k = if is_a { c } else { r };
    let body = if k_major {
        on_side(is_a, Mode(other, rounded_up(k, SCALE_PAIR)), scale_pairs(k, SCALE_PAIR))
    } else {
        on_side(is_a, Mode(other, SCALE_PAIR), scale_pairs(k, other * SCALE_PAIR))
    };
    padded_matrix(body, r, c)
}

pub fn mx_scale(tag: &Tree, side: &Tree, rows: &Tree, columns: &Tree) -> Result<Tree> {
    let label = label_of(tag, Why::NotAScaleTag)?;
    let a = is_side_a(side)?;
    let r = named_extent(rows, ROWS)?;
    let c = named_extent(columns, COLUMNS)?;
    match label {
        RowMajor => paired_scales(a.is(1), a.is(1), r, c),
        ColumnMajor => paired_scales(a.is(1), a.is(0), r, c),
        Zz | Nn => tagged_matrix(label, SCALE_PAIR, r, c),
        _ => Err(fault(Why::NotAScaleTag, 0, 0)),
    }
}

/// Dense, with the last mode fastest. Unlike `compact`, it keeps the stride of an extent of 1.
fn five_modes(first: Int, second: Int, third: Int, fourth: Int, line: Int) -> Result<Tree> {
    let row = fourth * line;
    let plane = third * row;
    let last = triple(Mode(third, row), Mode(fourth, line), Mode(line, ONE));
    built(Node(Cons(Mode(first, second * plane), Cons(Mode(second, plane), modes(&last)).into()).into()))
}

pub fn fmap(bits: &Tree, extents: &Tree) -> Result<Tree> {
    let line = line_length(bits)?;
    let n = named_extent(&mode_0(extents), BATCHES)?;
    let c1 = named_extent(&mode_1(extents), CHANNEL_GROUPS)?;
    let h = named_extent(&mode_2(extents), HEIGHT)?;
    let w = named_extent(&nth(&modes(extents), int(3)), WIDTH)?;
    five_modes(n, c1, h, w, line)
}

pub fn convolution_filter(bits: &Tree, position: &Tree, extents: &Tree) -> Result<Tree> {
    let line = line_length(bits)?;
    let label = label_of(position, Why::NotAPosition)?;
    let c1 = named_extent(&mode_0(extents), CHANNEL_GROUPS)?;
    let kh = named_extent(&mode_1(extents), KERNEL_HEIGHT)?;
    let kw = named_extent(&mode_2(extents), KERNEL_WIDTH)?;
    let cout = named_extent(&nth(&modes(extents), int(3)), OUTPUT_CHANNELS)?;
    match label {
        InGlobalMemory => five_modes(c1, kh, kw, cout, line),
        InL1 => {
            let layout = five_modes(c1, kh, kw, rounded_up(cout, LINES), line)?;
            Ok(given_origin(&layout, &Node(joined(&modes(extents), modes(&Leaf(line))))))
        }
        _ => Err(fault(Why::NotAPosition, 0, 0)),
    }
}

/// Whether `body` is nested as `pattern` is, and has each of its values statically.
fn fits(body: &Tree, pattern: &Tree) -> bool {
    match *body {
        Mode(n, d) => match *pattern {
            Mode(extent, stride) => (extent.is(ANY) || n.is(extent)) && (stride.is(ANY) || d.is(stride)),
            _ => false,
        },
        _ => is_node(pattern) && rank_of(body).is(rank_of(pattern)) && all_fit(&modes(body), &modes(pattern)),
    }
}

fn all_fit(bodies: &Trees, patterns: &Trees) -> bool {
    match *bodies {
        Cons(ref body, ref rest) => fits(body, &head(patterns)) && all_fit(rest, &tail(patterns)),
        Nil => true,
    }
}

/// A copy routine knows nothing of swizzles or coordinate strides.
fn follows(layout: &Tree, pattern: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    Ok(Leaf(truth(match wrap_of(layout) {
        Bare => fits(&body, pattern) && !has_axes(&body),
        _ => false,
    })))
}

fn tag_pattern(tag: Label, bits: &Tree) -> Result<Tree> {
    match tag {
        Vector => Ok(Node(modes(&Mode(ANY, ONE)))),
        RowMajor => Ok(pair(Mode(ANY, ANY), Mode(ANY, ONE))),
        ColumnMajor => Ok(pair(Mode(ANY, ONE), Mode(ANY, ANY))),
        ZnUnaligned => {
            let line = line_length(bits)?;
            Ok(pair(pair(Mode(ANY, line), Mode(ONE, ANY)), pair(Mode(line, ONE), Mode(ANY, ANY))))
        }
        _ => {
            let line = line_length(bits)?;
            fractal_pattern(tag, line)
        }
    }
}

/// With `ANY` rows and columns, what depends on them is `ANY` too, as a product with 0.
fn fractal_pattern(tag: Label, line: Int) -> Result<Tree> {
    let one = fractal_of(tag, line);
    require(truth(!is_wild(&one)), Why::NotATag, 0, 0)?;
    Ok(fractal_matrix(&one, runs_along_rows(tag), ANY, ANY))
}

pub fn is_layout(tag: &Tree, bits: &Tree, layout: &Tree) -> Result<Tree> {
    let label = label_of(tag, Why::NotATag)?;
    let pattern = tag_pattern(label, bits)?;
    follows(layout, &pattern)
}

/// Pairs that lie `SCALE_PAIR` apart along the rows, or else down the columns.
fn scale_pattern(is_a: bool, by_rows: bool) -> Tree {
    let k_major = if is_a { by_rows } else { !by_rows };
    let pairs = scale_pairs(ANY, if k_major { SCALE_PAIR } else { ANY });
    on_side(is_a, Mode(ANY, if k_major { ANY } else { SCALE_PAIR }), pairs)
}

pub fn is_mx_scale(tag: &Tree, side: &Tree, layout: &Tree) -> Result<Tree> {
    let label = label_of(tag, Why::NotAScaleTag)?;
    let a = is_side_a(side)?;
    match label {
        // A layout that fits both counts as column-major.
        RowMajor => {
            let by_columns = follows(layout, &scale_pattern(a.is(1), false))?;
            if number(&by_columns).is(1) {
                Ok(Leaf(ZERO))
            } else {
                follows(layout, &scale_pattern(a.is(1), true))
            }
        }
        ColumnMajor => follows(layout, &scale_pattern(a.is(1), false)),
        Zz | Nn => {
            let pattern = fractal_pattern(label, SCALE_PAIR)?;
            follows(layout, &pattern)
        }
        _ => Err(fault(Why::NotAScaleTag, 0, 0)),
    }
}
