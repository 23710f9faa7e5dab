//! Views that depend on where the elements lie in memory, and not on their coordinates alone.

use super::edge::Mask;
use super::start::{is_swizzled, swizzle_offset};
use super::{Edge, Exact, Flag, Start, Tensor, View, first_of};
use crate::base::error::Error;
use crate::typed::engine::{Call, StaticRefusal, fail};
use crate::typed::{Layout, op};

type Filtered<S, L, E> = Tensor<
    S,
    <L as crate::typed::Operand>::LayoutOf<op::filter_zeros_inside, ()>,
    <E as Mask>::Reshaped<op::filter_coordinates, (L,)>,
>;

/// # The same memory, seen otherwise
impl<S: View, L: Layout> Tensor<S, L> {
    /// The same memory under any other layout, whose offset 0 is this tensor's lowest element.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let mut data = [1, 2, 3, 4, 5, 6];
    /// let matrix = Tensor::new(&mut data, layout!((2, 3):(3, 1)))?;
    /// assert!(matrix.view().with_layout(layout!((2, 2):(1, 4))).iter().eq([1, 2, 5, 6]));
    /// assert!(matrix.view().try_with_layout(layout!(7:1)).is_err());
    /// // The gaps in a column belong to the other columns.
    /// assert!(matrix.slice(coord!(_, 0)).try_with_layout(layout!(2:1)).is_err());
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Panics
    /// Unless this tensor's offsets are one run, in any order, that holds all of `layout`'s. A swizzle on either
    /// side needs whole blocks of the offsets that it mixes.
    ///
    /// **Twin:** `try_with_layout` returns a refusal as an error.
    #[doc(alias("try_with_layout", "make_tensor", "reshape"))]
    #[inline(always)]
    #[track_caller]
    pub fn with_layout<M: Layout>(self, layout: M) -> Tensor<S, M> {
        const { fail(Call::<op::start_of_room, L, (M,)>::INTEGER_REFUSAL) };
        let lowest = Call::<op::start_of_room, _, _>::new(self.layout, (layout,)).integer();
        // SAFETY: the algebra has checked that.
        unsafe { self.relaid(lowest.get(), layout) }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn try_with_layout<M: Layout>(self, layout: M) -> Result<Tensor<S, M>, Error> {
        let lowest = Call::<op::start_of_room, _, _>::new(self.layout, (layout,)).try_integer()?;
        // SAFETY: the algebra has checked that.
        Ok(unsafe { self.relaid(lowest.get(), layout) })
    }

    /// # Safety
    /// This tensor must have each offset of `layout`, counted from `lowest`, which is its swizzle's offset.
    #[inline(always)]
    unsafe fn relaid<M: Layout>(self, lowest: i64, layout: M) -> Tensor<S, M> {
        let offset = if const { is_swizzled::<M>() } { swizzle_offset(layout) } else { 0 };
        let start = Start {
            carry_free: Flag::new(offset == 0),
            steps: 0,
            ..self.start.moved_by::<S>(offset.trailing_zeros())
        };
        // SAFETY: the caller's promise.
        Tensor { storage: unsafe { self.storage.advance(lowest) }, layout, edge: Exact, start }
    }
}

impl<S: View, L: Layout, E: Edge> Tensor<S, L, E> {
    const FILTER_REFUSAL: Option<StaticRefusal> = first_of(
        Call::<op::filter_zeros_inside, L, ()>::LAYOUT_REFUSAL,
        Self::edge_refusal::<op::filter_coordinates, (L,), E::Reshaped<op::filter_coordinates, (L,)>>(false),
    );

    /// Each element once, where a static stride of 0 repeats it. A fragment of this holds no copies.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let bias = Tensor::new(&[7, 8], layout!((32, 2):(0, 1)))?;
    /// assert!(bias.filter_zeros().iter().eq([7, 8]));
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    ///
    /// # Panics
    /// If only such a mode is empty, which would make elements out of none.
    ///
    /// **Twin:** `try_filter_zeros` returns a refusal as an error.
    #[doc(alias = "try_filter_zeros")]
    #[inline(always)]
    #[track_caller]
    pub fn filter_zeros(self) -> Filtered<S, L, E> {
        const { fail(Self::FILTER_REFUSAL) };
        let layout = Call::new(self.layout, ()).layout();
        Tensor { storage: self.storage, layout, edge: self.edge.reshaped((self.layout,)), start: self.start }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn try_filter_zeros(self) -> Result<Filtered<S, L, E>, Error> {
        let (layout, edge) =
            (Call::new(self.layout, ()).try_layout()?, self.edge.try_reshaped((self.layout,))?);
        Ok(Tensor { storage: self.storage, layout, edge, start: self.start })
    }
}
