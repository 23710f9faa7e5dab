//! Quicker ways on a GPU to the offset of a coordinate that is known to be inside a tensor.

use super::Storage;
use super::narrow::narrow_offset;
use super::start::{has_run_time_offset, is_constant};
use super::walk::Cursor;
use crate::base::IS_GPU;
use crate::typed::engine::{Call, Form, Leaves, Lower, RecordForm, SketchedLeaf, Visitor, Word};
use crate::typed::{Dyn, Layout, Operand, op};

/// The coordinate must be inside the layout's shape.
pub type Shortcut<L, C> = unsafe fn(Cursor<L>, C) -> i64;

/// For a coordinate that has been checked.
pub const fn after_check<S: Storage, L: Layout, C: Operand>() -> Option<Shortcut<L, C>> {
    match (IS_GPU, needs_narrowing::<S, L>(), has_run_time_offset::<L>()) {
        (true, true, _) => Some(narrow::<L, C>),
        (true, false, true) => Some(as_step::<L, C>),
        _ => None,
    }
}

/// For one that is promised.
pub const fn by_promise<S: Storage, L: Layout, C: Operand>() -> Option<Shortcut<L, C>> {
    if IS_GPU && may_divide::<L, C>() { Some(not_empty::<S, L, C>) } else { after_check::<S, L, C>() }
}

#[inline(always)]
fn narrow<L: Layout, C: Operand>(cursor: Cursor<L>, coordinate: C) -> i64 {
    narrow_offset(cursor.layout, coordinate).into()
}

#[inline(always)]
fn as_step<L: Layout, C: Operand>(cursor: Cursor<L>, coordinate: C) -> i64 {
    let step = Call::<op::body_at_inside, _, _>::new(cursor.layout, (coordinate,)).number_unchecked().get();
    if is_constant(step) { cursor.resolve_constant(step) } else { cursor.resolve(step) }
}

/// Spares each division its guard against an extent of 0.
///
/// # Safety
/// The layout must not be empty, and its first run-time leaves must be its extents.
#[inline(always)]
unsafe fn not_empty<S: Storage, L: Layout, C: Operand>(
    Cursor { mut layout, .. }: Cursor<L>,
    coordinate: C,
) -> i64 {
    /// Holds how many divisors are still to come.
    struct Extents(usize);
    impl Visitor for Extents {
        #[inline(always)]
        fn leaf<W: Word>(&mut self, leaf: &mut Dyn<W>) {
            if self.0 > 0 {
                // SAFETY: it is an extent, and the caller's promise.
                unsafe { core::hint::assert_unchecked({ leaf.0 }.widen() != 0) };
                self.0 -= 1;
            }
        }
    }
    layout.visit(&mut Extents(const { divisors::<L>() }));
    if const { needs_narrowing::<S, L>() } {
        return narrow_offset(layout, coordinate).into();
    }
    Call::<op::at_inside, _, _>::new(layout, (coordinate,)).number_unchecked().get()
}

/// The run-time extents of a plain layout, but for its last leaf's, by which no index is divided.
const fn divisors<L: Lower>() -> usize {
    if size_of::<L>() == 0 || !matches!(L::FORM, Form::Record(RecordForm::Strided, _)) {
        return 0;
    }
    let (all, mut count) = (Leaves::of::<L>(), 0);
    let mut leaves = all.as_slice();
    while let [leaf, rest @ ..] = leaves {
        count += (leaf.extent.is_none() && !rest.is_empty()) as usize;
        leaves = rest;
    }
    count
}

/// Whether an entry of `C` may be split over a run-time extent.
const fn may_divide<L: Lower, C: Lower>() -> bool {
    let entries = if let Form::Tuple(entries) = C::FORM { entries.len() } else { 1 };
    divisors::<L>() > 0 && entries < Leaves::of::<L>().as_slice().len()
}

/// LLVM narrows an offset by itself unless a stride has 64 bits, and its way leaves a GPU's multipliers less to do.
const fn needs_narrowing<S: Storage, L: Lower>() -> bool {
    const fn has_wide_stride(leaves: &[SketchedLeaf]) -> bool {
        matches!(leaves, [leaf, rest @ ..] if leaf.has_wide_stride || has_wide_stride(rest))
    }
    S::IS_NARROW && has_wide_stride(Leaves::of::<L>().as_slice())
}
