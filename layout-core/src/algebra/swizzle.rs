//! Swizzles: `Sw<B,M,S>` XORs B bits of an offset into the B bits S places below them.

use super::*;

/// `2^n`, for a static `n` from 0 to 62.
pub fn power_of_two(n: Int) -> Int {
    if n.is(0) { ONE } else { power_of_two(n / 2) * power_of_two(n / 2) * (n % 2 + 1) }
}

pub fn floor_log2(n: Int) -> Int {
    if n.below(2) { ZERO } else { floor_log2(n / 2) + 1 }
}

fn exact_log2(n: Int) -> Result<Int> {
    require(eq(power_of_two(floor_log2(n)), n), Why::NotAPowerOfTwo, n, 0)?;
    Ok(floor_log2(n))
}

pub fn bits_of(swizzle: &Tree) -> Int {
    number(&mode_0(&fields(swizzle)))
}

pub fn base_of(swizzle: &Tree) -> Int {
    number(&mode_1(&fields(swizzle)))
}

pub fn shift_of(swizzle: &Tree) -> Int {
    number(&mode_2(&fields(swizzle)))
}

/// The lowest bit that it reads.
pub fn source_bit(swizzle: &Tree) -> Int {
    base_of(swizzle) + greatest(shift_of(swizzle), 0)
}

/// The lowest bit that it changes.
pub fn target_bit(swizzle: &Tree) -> Int {
    base_of(swizzle) + greatest(ZERO - shift_of(swizzle), 0)
}

/// How many neighbouring offsets move together.
pub fn swizzle_unit(swizzle: &Tree) -> Int {
    power_of_two(base_of(swizzle))
}

/// `offset` must not be negative.
pub fn swizzled(swizzle: &Tree, offset: Int) -> Int {
    let source = power_of_two(source_bit(swizzle));
    let target = power_of_two(target_bit(swizzle));
    xor(offset, offset / source % power_of_two(bits_of(swizzle)) * target)
}

fn swizzle_record(kind: Kind, bits: &Tree, base: &Tree, shift: &Tree) -> Result<Tree> {
    let b = static_integer(bits)?;
    let m = static_integer(base)?;
    let s = static_integer(shift)?;
    require(le(0, b), Why::SwizzleNegative, b, 0)?;
    require(le(0, m), Why::SwizzleNegative, m, 0)?;
    require(le(b, abs(s)), Why::SwizzleOverlaps, b, s)?;
    require(le(b + m + abs(s), 62), Why::SwizzleTooWide, b + m + abs(s), 0)?;
    Ok(Record(kind, triple(Leaf(b), Leaf(m), Leaf(s)).into()))
}

pub fn make_swizzle(bits: &Tree, base: &Tree, shift: &Tree) -> Result<Tree> {
    swizzle_record(ElementSwizzle, bits, base, shift)
}

pub fn make_byte_swizzle(bits: &Tree, base: &Tree, shift: &Tree) -> Result<Tree> {
    swizzle_record(ByteAddressSwizzle, bits, base, shift)
}

/// A swizzle of byte addresses, for elements of `element_bits`.
pub fn in_elements(swizzle: &Tree, element_bits: &Tree) -> Result<Tree> {
    require(eq(kind_of(swizzle), BYTE_SWIZZLE), Why::NotAByteSwizzle, 0, 0)?;
    let width = static_integer(element_bits)?;
    let log2 = exact_log2(width)?;
    let base = base_of(swizzle) + 3 - log2;
    require(le(0, base), Why::SwizzleSplitsElement, swizzle_unit(swizzle), width / 8)?;
    make_swizzle(&Leaf(bits_of(swizzle)), &Leaf(base), &Leaf(shift_of(swizzle)))
}

/// A swizzle of no bits is left out.
pub fn under_swizzle(swizzle: &Tree, offset: Int, body: Tree) -> Tree {
    if bits_of(swizzle).is(0) && offset.is(0) {
        bare(body)
    } else {
        Whole(body.into(), Under(swizzle.clone().into(), offset))
    }
}

/// `outer o offset o layout`
pub fn compose_swizzle(outer: &Tree, offset: &Tree, layout: &Tree) -> Result<Tree> {
    if is_whole(outer) {
        let start = integer(offset)?;
        require(truth(start.is(0)), Why::OffsetNotZero, start, 0)?;
        composition(outer, layout)
    } else {
        put_swizzle(outer, offset, layout)
    }
}

/// Whether it is a swizzle, or a layout under one.
pub fn has_swizzle(operand: &Tree) -> bool {
    match *operand {
        Record(..) => kind_of(operand).is(SWIZZLE) || kind_of(operand).is(BYTE_SWIZZLE),
        _ => match wrap_of(operand) {
            Under(..) => true,
            _ => false,
        },
    }
}

pub fn put_swizzle(swizzle: &Tree, offset: &Tree, layout: &Tree) -> Result<Tree> {
    check_unplaced(swizzle)?;
    require(truth(!kind_of(swizzle).is(BYTE_SWIZZLE)), Why::SwizzleInBytes, 0, 0)?;
    require(eq(kind_of(swizzle), SWIZZLE), Why::NotASwizzle, 0, 0)?;
    require(truth(!has_swizzle(layout)), Why::TwoSwizzles, 0, 0)?;
    let start = integer(offset)?;
    let body = plain_body(layout)?;
    let result = under_swizzle(swizzle, start, body.clone());
    check_wrap(&wrap_of(&result), &body)?;
    Ok(keeping_origin(layout, result))
}

/// Under a swizzle, offsets are integers that are not negative and fit in 64 bits. A start has
/// an entry wherever a stride points.
pub fn check_wrap(wrap: &Wrap, body: &Tree) -> Result<()> {
    match *wrap {
        Under(ref swizzle, offset) => {
            let parameters = fields(swizzle);
            make_swizzle(&mode_0(&parameters), &mode_1(&parameters), &mode_2(&parameters))?;
            require(truth(!has_axes(body)), Why::CoordinateStrides, 0, 0)?;
            let lowest = offset - reach_below(&flat(body));
            require(le(0, lowest), Why::SwizzleOfNegative, lowest, 0)?;
            require(le(0, lowest + span_of(&flat(body))), Why::Overflow, 0, 0)
        }
        Moved(ref start) => {
            let whole_start = point(&unmoved(&flat(body)), start)?;
            bounded(&whole_start)
        }
        _ => Ok(()),
    }
}

/// The swizzle on elements `factor` times as wide. Bits that move within one of them are dropped.
pub fn widened_swizzle(swizzle: &Tree, factor: Int) -> Result<Tree> {
    let log2 = exact_log2(factor)?;
    let base = base_of(swizzle) - log2;
    let keeps_sources = truth(!base.below(0) || ZERO.below(shift_of(swizzle)));
    require(keeps_sources, Why::SwizzleSplitsElement, swizzle_unit(swizzle), factor)?;
    let bits = greatest(bits_of(swizzle) + base - greatest(base, 0), 0);
    make_swizzle(&Leaf(bits), &Leaf(greatest(base, 0)), &Leaf(shift_of(swizzle)))
}

pub fn narrowed_swizzle(swizzle: &Tree, factor: Int) -> Result<Tree> {
    let log2 = exact_log2(factor)?;
    make_swizzle(&Leaf(bits_of(swizzle)), &Leaf(base_of(swizzle) + log2), &Leaf(shift_of(swizzle)))
}

/// The offset that is added before the swizzle.
pub fn swizzle_offset_of(layout: &Tree) -> Int {
    match wrap_of(layout) {
        Under(_, offset) => offset,
        _ => ZERO,
    }
}

/// The layout under a swizzle and its offset.
pub fn without_swizzle(layout: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    Ok(placement(Leaf(swizzle_offset_of(layout)), keeping_origin(layout, bare(body))))
}

pub fn get_nonswizzle_portion(layout: &Tree) -> Result<Tree> {
    let body = body_of(layout)?;
    Ok(if has_swizzle(layout) { keeping_origin(layout, bare(body)) } else { layout.clone() })
}

/// For a layout that has none, the swizzle of no bits that CuTe gives.
pub fn get_swizzle_portion(layout: &Tree) -> Result<Tree> {
    body_of(layout)?;
    match wrap_of(layout) {
        Under(ref swizzle, _) => Ok((**swizzle).clone()),
        _ => make_swizzle(&Leaf(ZERO), &Leaf(int(4)), &Leaf(int(3))),
    }
}
