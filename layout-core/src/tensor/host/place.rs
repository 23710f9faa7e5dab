//! One place of a tensor, in a debug build. It gives what the typed algebra gives, refusals included.
//!
//! The loops are `while`s, since an unoptimised `for` makes several calls a turn.

use super::flat::{Border, Flatten};
use super::table::{OfLayout, Reader, Table, VALUES, Values, read};
use crate::base::error::{Error, Fault, Why};
use crate::tensor::Edge;
use crate::typed::engine::{Call, Gate, Lower};
use crate::typed::{Layout, Operand, op};

pub struct Place {
    pub offset: i64,
    /// The offset with no swizzle, and without the one that a swizzle keeps.
    pub own_offset: i64,
    pub index: i64,
}

/// A short way to what `evaluate` gives, for a table that `is_direct`.
#[inline]
fn evaluate_directly(table: &Table, reader: &Reader, checks: bool) -> Result<Place, Fault> {
    let (values, mut offset, mut index, mut i) = (&*reader.values, 0i64, 0i64, table.len);
    while i > 0 {
        i -= 1;
        let (term, digit) = (&table.terms[i], table.entries[i].index.get(values));
        let extent = term.extent.get(values);
        if digit as u64 >= extent as u64 {
            return evaluate(table, reader, checks);
        }
        offset = offset.wrapping_add(digit.wrapping_mul(term.stride.get(values)));
        index = index.wrapping_mul(extent).wrapping_add(digit);
    }
    Ok(Place { offset, own_offset: offset, index })
}

#[inline]
fn evaluate(table: &Table, reader: &Reader, checks: bool) -> Result<Place, Fault> {
    let values = &*reader.values;
    let (mut own_offset, mut index, mut position) = (0i64, 0i64, 1i64);
    let (mut done, mut next) = (0, 0);
    while done < table.entry_count {
        let entry = &table.entries[done];
        let whole = entry.index.get(values);
        let (mut rest, mut size) = (whole, 1i64);
        // Nothing wraps for a coordinate that is inside the shape.
        while next < entry.end {
            let term = &table.terms[next];
            let (extent, mut digit) = (term.extent.get(values), rest);
            next += 1;
            if next < entry.end && extent != 0 {
                (digit, rest) = (rest % extent, rest / extent);
            }
            size = size.wrapping_mul(extent);
            own_offset = own_offset.wrapping_add(digit.wrapping_mul(term.stride.get(values)));
        }
        if (whole < 0 || whole >= size) && checks {
            let overflowed = reader.saturated != 0 && reader.saturated == entry.index.place;
            let why = if overflowed { Why::Overflow } else { Why::OutOfBounds };
            return Err(Fault { why, mode: entry.mode, numbers: [whole, size] });
        }
        index = index.wrapping_add(whole.wrapping_mul(position));
        position = position.wrapping_mul(size);
        done += 1;
    }
    let offset = table.swizzle.apply(own_offset.wrapping_add(table.start[0].get(values)));
    Ok(Place { offset, own_offset, index })
}

#[inline]
fn find<L: Layout, C: Operand>(mut layout: L, mut coordinate: C, checks: bool) -> Result<Place, Fault> {
    // To clear room for any layout would take a tenth of the time.
    let values: &mut Values =
        if const { OfLayout::<L, C>::TABLE.values <= 8 } { &mut [0; 8] } else { &mut [0; VALUES] };
    let reader = &mut Reader { values, last: 0, saturated: 0 };
    read!(reader, layout: L);
    read!(reader, coordinate: C);
    (const { if OfLayout::<L, C>::TABLE.is_direct { evaluate_directly } else { evaluate } })(
        OfLayout::<L, C>::TABLE,
        reader,
        checks,
    )
}

/// The caller must fail the build where `at_inside` refuses the types.
#[inline]
#[track_caller]
pub fn checked<L: Layout, C: Operand>(layout: L, coordinate: C) -> Place {
    match find(layout, coordinate, true) {
        Ok(place) => place,
        Err(fault) if const { size_of::<(L, C)>() != 0 } => {
            Call::<op::at_inside, _, _>::new(layout, (coordinate,)).panic(fault)
        }
        Err(_) => unreachable!("the build has failed"),
    }
}

/// Plain arithmetic, so that the kernel executor sees where a wrong unchecked access goes.
#[inline]
pub fn unchecked<L: Layout, C: Operand>(layout: L, coordinate: C) -> Place {
    match find(layout, coordinate, false) {
        Ok(place) => place,
        Err(_) => unreachable!(),
    }
}

/// `Layout::try_at`
#[inline]
pub fn try_offset<L: Layout, C: Operand>(layout: L, coordinate: C) -> Result<i64, Error> {
    #[inline]
    fn by_table<L: Layout, C: Operand>(layout: L, coordinate: C) -> Result<i64, Error> {
        match find(layout, coordinate, true) {
            Ok(place) => Ok(place.offset),
            Err(fault) => Err(Call::<op::at_inside, _, _>::new(layout, (coordinate,)).error(fault)),
        }
    }
    (const {
        let refusal = <<L::IntegerOf<op::at_inside, (C,)> as Lower>::Gate as Gate>::REFUSAL;
        if refusal.is_some() { L::try_at::<C> } else { by_table::<L, C> }
    })(layout, coordinate)
}

/// An entry of the coordinate of an index that is inside the shape.
#[inline]
fn along(axis: usize, table: &Table, values: &Values, mut index: i64) -> i64 {
    let (mut entry, mut i) = (table.start[axis].get(values), 0);
    while index != 0 {
        let (term, extent) = (&table.terms[i], table.terms[i].extent.get(values));
        if term.axis == axis {
            entry = entry.saturating_add((index % extent).saturating_mul(term.stride.get(values)));
        }
        (index, i) = (index / extent, i + 1);
    }
    entry
}

/// `Mask::contains`
#[inline]
pub fn contains<E: Edge>(edge: E, index: i64) -> bool {
    let (values, mut axis) = (&mut [0; VALUES], 0);
    let table = Border(edge).read(&mut Reader { values, last: 0, saturated: 0 });
    while axis < table.axes && along(axis, table, values, index) < table.limit[axis].get(values) {
        axis += 1;
    }
    axis == table.axes
}

/// `Mask::may_cut`
#[inline]
pub fn may_cut<E: Edge>(edge: E, first: i64, last: i64, length: i64) -> bool {
    fn on_any_axis(table: &Table, values: &Values, [first, last, length]: [i64; 3]) -> bool {
        (0..table.axes).any(|axis| {
            let (from, to) = (along(axis, table, values, first), along(axis, table, values, last));
            let is_in_step = from % length == table.limit[axis].get(values) % length;
            to != from && !(to - from == length - 1 && is_in_step)
        })
    }
    let values = &mut [0; VALUES];
    on_any_axis(
        Border(edge).read(&mut Reader { values, last: 0, saturated: 0 }),
        values,
        [first, last, length],
    )
}
