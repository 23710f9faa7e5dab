//! A layout's type as a constant, which says where each leaf is among its run-time values.

use crate::base::limits::{TYPED_LEAVES, TYPED_RANK};
use crate::base::xor::Xor;
use crate::tensor::Edge;
use crate::tensor::start::{is_swizzled, swizzle_of};
use crate::typed::Dyn;
use crate::typed::engine::{Form, Lower, RecordForm, Visitor, Word};
use core::marker::PhantomData;

/// Room for a 0, a layout with its origin or start, and a coordinate or limit.
pub const VALUES: usize = 2 + 3 * TYPED_LEAVES + TYPED_RANK;

/// A 0, and then the run-time leaves of some operands from left to right.
pub type Values = [i64];

pub struct Reader<'a> {
    pub values: &'a mut Values,
    /// The place of the last value read.
    pub last: usize,
    /// The place of the first integer that did not fit in a leaf, or 0.
    pub saturated: usize,
}

impl Visitor for Reader<'_> {
    #[inline(always)]
    fn leaf<W: Word>(&mut self, leaf: &mut Dyn<W>) {
        self.last += 1;
        self.values[self.last] = { leaf.0 }.widen();
    }

    #[inline]
    fn saturated(&mut self) {
        if self.saturated == 0 {
            self.saturated = self.last;
        }
    }
}

/// What reads a `T`. Evaluate it in a constant, and a static operand gets no code.
pub const fn reading<'a, T: Lower>() -> Option<fn(&mut T, &mut Reader<'a>)> {
    if size_of::<T>() == 0 { None } else { Some(T::visit) }
}

/// Appends the run-time leaves of a variable of the given type.
macro_rules! read {
    ($reader:expr, $operand:ident: $T:ty) => {
        if let Some(read) = const { $crate::tensor::host::table::reading::<$T>() } {
            read(&mut $operand, $reader);
        }
    };
}
pub(super) use read;

/// A static leaf has the place 0, and a run-time one the value 0.
#[derive(Clone, Copy)]
pub struct Slot {
    value: i64,
    pub place: usize,
}

impl Slot {
    const ZERO: Slot = Slot { value: 0, place: 0 };

    /// `last` is the place of the run-time leaf before this one.
    const fn of(form: &Form, last: &mut usize) -> Slot {
        match *form {
            Form::Static(value) => Slot { value, place: 0 },
            Form::RunTime => {
                *last += 1;
                Slot { value: 0, place: *last }
            }
            Form::Basis(scale, _) => Slot::of(scale, last),
            _ => Slot::ZERO,
        }
    }

    #[inline(always)]
    pub const fn get(&self, values: &Values) -> i64 {
        self.value | values[self.place]
    }
}

#[derive(Clone, Copy)]
pub struct Term {
    pub extent: Slot,
    pub stride: Slot,
    /// The axis along which a coordinate stride moves.
    pub axis: usize,
}

/// An integer of a coordinate, which is split over the terms from the last entry's `end` to its own.
#[derive(Clone, Copy)]
#[cfg_attr(not(debug_assertions), allow(dead_code))]
pub struct Entry {
    pub index: Slot,
    pub end: usize,
    pub mode: Option<u8>,
}

/// A layout with a coordinate, or an edge's coordinates with their limit.
#[cfg_attr(not(debug_assertions), allow(dead_code))]
pub struct Table {
    pub terms: [Term; TYPED_LEAVES],
    pub len: usize,
    pub entries: [Entry; TYPED_LEAVES],
    pub entry_count: usize,
    /// How many values a layout and a coordinate take.
    pub values: usize,
    pub swizzle: Xor,
    /// Whether there is no swizzle, and each entry has one term.
    pub is_direct: bool,
    /// The offset under the swizzle, or the coordinate of index 0.
    pub start: [Slot; TYPED_RANK],
    pub limit: [Slot; TYPED_RANK],
    /// The axes that have a limit.
    pub axes: usize,
}

/// The place of the last run-time leaf that was met, in each of three forms that are read in step.
struct Places {
    shape: usize,
    stride: usize,
    coordinate: usize,
}

const fn run_time_leaves(form: &Form) -> usize {
    match *form {
        Form::RunTime => 1,
        Form::Basis(scale, _) => run_time_leaves(scale),
        Form::Tuple(mut items) | Form::Record(_, mut items) => {
            let mut count = 0;
            while let [item, rest @ ..] = items {
                (count, items) = (count + run_time_leaves(item), rest);
            }
            count
        }
        _ => 0,
    }
}

/// Reads an integer or a flat tuple of them, and returns their number.
const fn read_point(form: &Form, last: &mut usize, slots: &mut [Slot; TYPED_RANK]) -> usize {
    let entries = if let Form::Tuple(entries) = *form { entries } else { core::slice::from_ref(form) };
    let mut axis = 0;
    while axis < entries.len() {
        slots[axis] = Slot::of(&entries[axis], last);
        axis += 1;
    }
    axis
}

impl Table {
    /// Forms that do not fit give some table, since their refusal is reported elsewhere.
    const fn of(mut layout: &Form, coordinate: &Form, limit: &Form, swizzle: Option<Xor>) -> Table {
        let mut table = Table {
            terms: [Term { extent: Slot::ZERO, stride: Slot::ZERO, axis: 0 }; TYPED_LEAVES],
            len: 0,
            entries: [Entry { index: Slot::ZERO, end: 0, mode: None }; TYPED_LEAVES],
            entry_count: 0,
            values: 0,
            swizzle: if let Some(swizzle) = swizzle { swizzle } else { Xor::NONE },
            is_direct: swizzle.is_none(),
            start: [Slot::ZERO; TYPED_RANK],
            limit: [Slot::ZERO; TYPED_RANK],
            axes: 1,
        };
        let mut last = 0;
        while let Form::Record(kind, [.., first, second]) = layout {
            match kind {
                RecordForm::Strided => {
                    let stride = last + run_time_leaves(first);
                    let mut places =
                        Places { shape: last, stride, coordinate: stride + run_time_leaves(second) };
                    table.add_entries(coordinate, [first, second], None, &mut places);
                    (last, table.values) = (places.stride, places.coordinate + 1);
                    break;
                }
                RecordForm::WithOrigin => last += run_time_leaves(first),
                _ => table.axes = read_point(first, &mut last, &mut table.start),
            }
            layout = second;
        }
        let limited = read_point(limit, &mut last, &mut table.limit);
        table.axes = if limited < table.axes { limited } else { table.axes };
        table
    }

    const fn add_entries(
        &mut self,
        coordinate: &Form,
        body: [&Form; 2],
        mode: Option<u8>,
        places: &mut Places,
    ) {
        if let (Form::Tuple(entries), [Form::Tuple(shape), Form::Tuple(stride)]) = (coordinate, body) {
            let mut i = 0;
            while i < entries.len() && i < shape.len() && i < stride.len() {
                let mode = if mode.is_some() { mode } else { Some(i as u8) };
                self.add_entries(&entries[i], [&shape[i], &stride[i]], mode, places);
                i += 1;
            }
            return;
        }
        self.add_terms(body, places);
        let index = Slot::of(coordinate, &mut places.coordinate);
        self.entries[self.entry_count] = Entry { index, end: self.len, mode };
        self.entry_count += 1;
        self.is_direct &= self.entry_count == self.len;
    }

    const fn add_terms(&mut self, body: [&Form; 2], places: &mut Places) {
        if let [Form::Tuple(shape), Form::Tuple(stride)] = body {
            let mut i = 0;
            while i < shape.len() && i < stride.len() {
                self.add_terms([&shape[i], &stride[i]], places);
                i += 1;
            }
            return;
        }
        let axis = if let Form::Basis(_, axis) = body[1] { *axis as usize } else { 0 };
        self.axes = if axis < self.axes { self.axes } else { axis + 1 };
        let (extent, stride) = (Slot::of(body[0], &mut places.shape), Slot::of(body[1], &mut places.stride));
        self.terms[self.len] = Term { extent, stride, axis };
        self.len += 1;
    }
}

/// The table for the values of a layout `L` and then of a coordinate `C`.
pub struct OfLayout<L, C>(PhantomData<(L, C)>);

impl<L: Lower, C: Lower> OfLayout<L, C> {
    pub const TABLE: &'static Table = &Table::of(
        &L::FORM,
        &C::FORM,
        &Form::Tuple(&[]),
        if is_swizzled::<L>() { Some(swizzle_of::<L>()) } else { None },
    );
}

/// The table for the values of an edge's coordinates and then of its limit.
pub struct OfEdge<E>(PhantomData<E>);

impl<E: Edge> OfEdge<E> {
    pub const TABLE: &'static Table = &Table::of(&E::Coordinates::FORM, &Form::Wild, &E::Limit::FORM, None);
}
