//! What a tensor is sliced with: a coordinate, which may hold Rust's ranges.

use crate::typed::engine::{Arguments, Operation};
use crate::typed::{Const, Operand, Wild, op};
use core::ops::{Range, RangeFrom, RangeFull, RangeTo};

/// A coordinate for [`Tensor::slice`](super::Tensor::slice). In a flat tuple of up to four entries, each may also be a
/// range: `a..b`, `a..`, `..b` or `..`. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a coordinate",
    note = "an entry is an integer, `Wild`, a tuple of those, or a range such as `a..b`"
)]
pub trait Selection: Select {}

impl<T: Select> Selection for T {}

pub trait Select {
    type Op: Operation;
    type Operands: Arguments;
    fn operands(self) -> Self::Operands;
}

impl<C: Operand> Select for C {
    type Op = op::slice_inside;
    type Operands = (C,);

    #[inline(always)]
    fn operands(self) -> (C,) {
        (self,)
    }
}

/// One entry, as what `slice_ranges` takes for it.
pub trait Entry {
    type Kept: Operand;
    type Start: Operand;
    type End: Operand;
    fn parts(self) -> (Self::Kept, Self::Start, Self::End);
}

macro_rules! entries {
    ($([$($T:ident)?] $entry:ty => ($Kept:ty, $Start:ty, $End:ty), |$this:pat_param| $parts:expr;)*) => {$(
        impl<$($T: Operand)?> Entry for $entry {
            type Kept = $Kept;
            type Start = $Start;
            type End = $End;

            #[inline(always)]
            fn parts(self) -> ($Kept, $Start, $End) {
                let $this = self;
                $parts
            }
        }
    )*};
}
entries! {
    [T] T => (T, Wild, Wild), |entry| (entry, Wild, Wild);
    [T] Range<T> => (Wild, T, T), |range| (Wild, range.start, range.end);
    [T] RangeFrom<T> => (Wild, T, Wild), |range| (Wild, range.start, Wild);
    [T] RangeTo<T> => (Wild, Const<0>, T), |range| (Wild, Const, range.end);
    [] RangeFull => (Wild, Wild, Wild), |_| (Wild, Wild, Wild);
}

/// An impl for each place and kind of the first range, since one for any tuple would overlap that of operands.
macro_rules! selections {
    ($([$($Before:ident)*] [$($After:ident)*])*) => {$(
        selections!(@kinds [$($Before)*] [$($After)*] [T] Range<T>, [T] RangeFrom<T>, [T] RangeTo<T>, [] RangeFull);
    )*};
    (@kinds $before:tt $after:tt $($generic:tt $range:ty),*) => {
        $(selections!(@one $before $after $generic $range);)*
    };
    (@one [$($Before:ident)*] [$($After:ident)*] [$($T:ident)?] $range:ty) => {
        #[allow(non_snake_case)]
        #[diagnostic::do_not_recommend]
        impl<$($Before: Operand,)* $($T: Operand,)? $($After: Entry),*> Select for ($($Before,)* $range, $($After,)*) {
            type Op = op::slice_ranges;
            type Operands = (
                ($($Before,)* Wild, $($After::Kept,)*),
                ($(<$Before as Entry>::Start,)* <$range as Entry>::Start, $($After::Start,)*),
                ($(<$Before as Entry>::End,)* <$range as Entry>::End, $($After::End,)*),
            );

            #[inline(always)]
            fn operands(self) -> Self::Operands {
                let ($($Before,)* range, $($After,)*) = self;
                let ($($Before,)* range, $($After,)*) = ($($Before.parts(),)* range.parts(), $($After.parts(),)*);
                (
                    ($($Before.0,)* Wild, $($After.0,)*),
                    ($($Before.1,)* range.1, $($After.1,)*),
                    ($($Before.2,)* range.2, $($After.2,)*),
                )
            }
        }
    };
}
selections! {
    [] []
    [] [B] [A] []
    [] [B C] [A] [C] [A B] []
    [] [B C D] [A] [C D] [A B] [D] [A B C] []
}
