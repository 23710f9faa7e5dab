//! The operations on `offset + layout` that keep its offset.

use super::engine::{Call, fail};
use super::{Layout, Operand, Placed, Value, op, result::PlacedOf};
use crate::base::error::Error;
use core::ops::Range;

macro_rules! define {
    ($($First:ident: $name:ident $attempt:ident = $op:ident $operands:tt;)*) => {
        $(define!($First $name $attempt $op $operands);)*
    };
    (Layout $($_unused:tt)*) => {};
    (Part $name:ident $attempt:ident $op:ident($($x:ident: $T:ident),*)) => {
        #[doc = concat!("[`", stringify!($op), "`](fn@crate::", stringify!($op), ") of the layout, at the same offset.")]
        #[inline(always)]
        #[track_caller]
        #[must_use]
        pub fn $name<$($T: Operand),*>(self, $($x: $T),*) -> Placed<At, L::LayoutOf<op::$op, ($($T,)*)>> {
            const { fail(Call::<op::$op, L, ($($T,)*)>::LAYOUT_REFUSAL) };
            Placed { offset: self.offset, layout: Call::new(self.layout, ($($x,)*)).layout() }
        }

        #[doc(hidden)]
        #[inline(always)]
        pub fn $attempt<$($T: Operand),*>(self, $($x: $T),*) -> Result<Placed<At, L::LayoutOf<op::$op, ($($T,)*)>>, Error> {
            Ok(Placed { offset: self.offset, layout: self.layout.$attempt($($x),*)? })
        }
    };
}

/// Those that give a part again have a `try_` twin, which gives a refusal as an error.
impl<At: Value, L: Layout> Placed<At, L> {
    /// [`slice_and_offset`](fn@crate::slice_and_offset), counted from the start of the whole.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let copy = layout!(make_tiled_copy(8, (32,4):(4,1), (1,8):(8,1)));
    /// let mine = partition_S(copy, layout!((128,64):(64,1)), 5);
    /// assert_eq!(mine.slice(coord!(_, 1, 0)).coalesce().to_string(), "2120 + _8:_1");
    /// ```
    #[inline(always)]
    #[track_caller]
    #[must_use]
    pub fn slice<C: Operand>(self, coordinate: C) -> PlacedOf<op::slice_and_offset, C, (Self,)> {
        const { fail(Call::<op::slice_and_offset, C, (Self,)>::PLACED_REFUSAL) };
        Call::<op::slice_and_offset, _, _>::new(coordinate, (self,)).placed()
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn try_slice<C: Operand>(
        self,
        coordinate: C,
    ) -> Result<PlacedOf<op::slice_and_offset, C, (Self,)>, Error> {
        Call::<op::slice_and_offset, _, _>::new(coordinate, (self,)).try_placed()
    }

    /// [`Layout::offset_range`], counted from the start of the whole.
    #[inline(always)]
    #[track_caller]
    pub fn offset_range(self) -> Range<i64> {
        const { fail(Call::<op::sum, At, (i64,)>::INTEGER_REFUSAL) };
        let moved = |offset: i64| Call::<op::sum, _, _>::new(self.offset, (offset,)).number().get();
        let range = self.layout.offset_range();
        if range.is_empty() { range } else { moved(range.start)..moved(range.end) }
    }

    crate::tables::with_methods!(define);
}
