//! One place of a tensor, in a debug build. It gives what `at_inside`, `index_inside` and `lies_below`
//! give, refusals included.
//!
//! The loops are `while`s, since an unoptimised `for` makes several calls a turn.

use super::table::{OfEdge, OfLayout, Reader, Table, VALUES, Values, read};
use crate::base::error::{Error, Fault, Why};
use crate::base::limits::TYPED_RANK;
use crate::tensor::Edge;
use crate::typed::engine::{Call, Gate, Lower};
use crate::typed::{Layout, Operand, op};

pub struct Place {
    pub offset: i64,
    /// The offset with no swizzle, and without the one that a swizzle keeps.
    pub own_offset: i64,
    pub index: i64,
}

#[inline]
fn evaluate(table: &Table, reader: &Reader) -> Result<Place, Fault> {
    let values = &*reader.values;
    let (mut own_offset, mut index, mut position) = (0i64, 0i64, 1i64);
    let (mut done, mut first) = (0, 0);
    while done < table.entry_count {
        let entry = &table.entries[done];
        let (mut size, mut i) = (1i64, first);
        while i < entry.end {
            // Only an empty layout's products wrap, and one of its entries is refused.
            size = size.wrapping_mul(table.terms[i].extent.get(values));
            i += 1;
        }
        let mut rest = entry.index.get(values);
        if rest < 0 || rest >= size {
            let overflowed = reader.saturated != 0 && reader.saturated == entry.index.place;
            let why = if overflowed { Why::Overflow } else { Why::OutOfBounds };
            return Err(Fault { why, mode: entry.mode, numbers: [rest, size] });
        }
        index = index.wrapping_add(rest.wrapping_mul(position));
        position = position.wrapping_mul(size);
        while first < entry.end {
            let (term, mut digit) = (&table.terms[first], rest);
            first += 1;
            if first < entry.end {
                let extent = term.extent.get(values);
                (digit, rest) = (rest % extent, rest / extent);
            }
            own_offset = own_offset.wrapping_add(digit.wrapping_mul(term.stride.get(values)));
        }
        done += 1;
    }
    let offset = table.swizzle.apply(own_offset.wrapping_add(table.start[0].get(values)));
    Ok(Place { offset, own_offset, index })
}

#[inline]
fn find<L: Layout, C: Operand>(layout: L, coordinate: C) -> Result<Place, Fault> {
    let mut values = [0; VALUES];
    let reader = &mut Reader { values: &mut values, last: 0, saturated: 0 };
    read!(reader, layout: L);
    read!(reader, coordinate: C);
    evaluate(OfLayout::<L, C>::TABLE, reader)
}

/// The caller must fail the build where `at_inside` refuses the types.
#[inline]
#[track_caller]
pub fn checked<L: Layout, C: Operand>(layout: L, coordinate: C) -> Place {
    match find(layout, coordinate) {
        Ok(place) => place,
        Err(fault) if const { size_of::<(L, C)>() != 0 } => {
            Call::<op::at_inside, _, _>::new(layout, (coordinate,)).panic(fault)
        }
        Err(_) => unreachable!("the build has failed"),
    }
}

/// For a coordinate that is known to be inside the shape.
#[inline]
pub fn inside<L: Layout, C: Operand>(layout: L, coordinate: C) -> Place {
    match find(layout, coordinate) {
        Ok(place) => place,
        Err(_) => panic!("an unchecked coordinate is outside the shape"),
    }
}

/// `Layout::try_at`
#[inline]
pub fn try_offset<L: Layout, C: Operand>(layout: L, coordinate: C) -> Result<i64, Error> {
    #[inline]
    fn by_table<L: Layout, C: Operand>(layout: L, coordinate: C) -> Result<i64, Error> {
        match find(layout, coordinate) {
            Ok(place) => Ok(place.offset),
            Err(fault) => Err(Call::<op::at_inside, _, _>::new(layout, (coordinate,)).error(fault)),
        }
    }
    (const {
        let refusal = <<L::IntegerOf<op::at_inside, (C,)> as Lower>::Gate as Gate>::REFUSAL;
        if refusal.is_some() { L::try_at::<C> } else { by_table::<L, C> }
    })(layout, coordinate)
}

/// Whether an index that is inside the shape has an element.
#[inline]
pub fn has_element<E: Edge>(edge: E, index: i64) -> bool {
    let (mut values, coordinates, limit) = ([0; VALUES], edge.coordinates(), edge.limit());
    let reader = &mut Reader { values: &mut values, last: 0, saturated: 0 };
    read!(reader, coordinates: E::Coordinates);
    read!(reader, limit: E::Limit);
    lies_below(OfEdge::<E>::TABLE, &values, index)
}

#[inline]
fn lies_below(table: &Table, values: &Values, mut index: i64) -> bool {
    let (mut point, mut i) = ([0i64; TYPED_RANK], 0);
    while i < table.len && index != 0 {
        let (term, extent) = (&table.terms[i], table.terms[i].extent.get(values));
        point[term.axis] =
            point[term.axis].saturating_add((index % extent).saturating_mul(term.stride.get(values)));
        (index, i) = (index / extent, i + 1);
    }
    let mut axis = 0;
    while axis < table.axes && point[axis] < table.limit[axis].get(values) - table.start[axis].get(values) {
        axis += 1;
    }
    axis == table.axes
}
