//! Tensors whose places know their coordinates.

use super::edge::{Mask, is_full};
use super::{Edge, Exact, Nowhere, Ragged, RaggedOf, Start, Storage, Tensor, first_of, refusal_if};
use crate::base::error::Why;
use crate::typed::engine::{Call, Lower, fail};
use crate::typed::op;
use crate::typed::{Layout, Operand, Value};

/// # Coordinates and ragged edges
impl<S: Storage, L: Layout> Tensor<S, L> {
    /// The same tensor, with places that know their coordinates through every slice and partition.
    ///
    /// Places outside the layout's origin shape lose their elements.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let matrix = Tensor::new(&[0.0; 48], layout!((8, 6):(6, 1)))?.with_coordinates();
    /// let mine = matrix.local_partition(layout!((4, 2):(2, 1)), 3);
    /// assert_eq!(mine.coordinate((1, 2)), [5, 5]);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    #[inline(always)]
    pub fn with_coordinates(self) -> Tensor<S, L, RaggedOf<L>> {
        Tensor {
            storage: self.storage,
            layout: self.layout,
            edge: Exact.tiled(self.layout),
            start: self.start,
        }
    }
}

type Memoryless<Shape> = <Shape as Operand>::LayoutOf<op::without_memory, ()>;

impl Tensor<Nowhere, (), Exact> {
    /// A tensor with coordinates and no memory, like CuTe's identity tensor. Partition it as you do
    /// a fragment's tile, to learn which element each register holds.
    ///
    /// ```
    /// # use layout_dsl::prelude::*;
    /// let mma = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN));
    /// let mine = Tensor::coordinates(shape!(16, 8)).partition_C(mma, 5);
    /// assert_eq!([0, 1, 2, 3].map(|v| mine.coordinate(v)), [[1, 2], [1, 3], [9, 2], [9, 3]]);
    /// ```
    #[doc(alias("make_identity_tensor", "make_coord_tensor"))]
    #[inline(always)]
    #[track_caller]
    pub fn coordinates<Shape: Operand>(
        shape: Shape,
    ) -> Tensor<Nowhere, Memoryless<Shape>, RaggedOf<Memoryless<Shape>>> {
        const { fail(Call::<op::without_memory, Shape, ()>::LAYOUT_REFUSAL) };
        let layout = Call::<op::without_memory, _, _>::new(shape, ()).layout();
        Tensor { storage: Nowhere, layout, edge: Exact, start: Start::new::<Nowhere, _>(layout, 1) }
            .with_coordinates()
    }
}

impl<S: Storage, L: Layout, E: Edge> Tensor<S, L, E> {
    /// The same view with no mask, if no place lies past the edge.
    ///
    /// # Errors
    /// It gives itself back if one does.
    ///
    /// **Twin:** `unsafe fn exact_unchecked` checks nothing, and is sound only if `exact` would succeed.
    #[doc(alias = "exact_unchecked")]
    #[inline(always)]
    pub fn exact(self) -> Result<Tensor<S, L>, Self> {
        match is_full(self.edge, self.places()) {
            // SAFETY: just checked.
            true => Ok(unsafe { self.exact_unchecked() }),
            false => Err(self),
        }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub unsafe fn exact_unchecked(self) -> Tensor<S, L> {
        Tensor { storage: self.storage, layout: self.layout, edge: Exact, start: self.start }
    }

    /// The coordinate in the whole tensor, of rank `N`, of one of this tensor's places.
    ///
    /// # Panics
    /// If `place` is outside the shape. The build fails for an [`Exact`] tensor, which has no coordinates.
    #[inline(always)]
    #[track_caller]
    pub fn coordinate<const N: usize, P: Operand>(&self, place: P) -> [i64; N] {
        // With the wrong rank, `to_array` must not be compiled and fail the build again.
        let at = const {
            let rank = <E::Limit as Lower>::FORM.rank();
            let of_edge = refusal_if::<(L, P)>(!E::IS_RAGGED, "coordinate", Why::NoCoordinates, [0; 2]);
            let of_rank =
                refusal_if::<(L, P)>(rank != N, "coordinate", Why::RankMismatch, [N as i64, rank as i64]);
            fail(first_of(Call::<op::at_inside, L, (P,)>::NUMBER_REFUSAL, first_of(of_edge, of_rank)));
            E::point::<N> as fn(E, i64) -> [i64; N]
        };
        at(self.edge, self.index_of(place))
    }
}

impl<S: Storage, L: Layout, C: Layout, Limit: Value> Tensor<S, L, Ragged<C, Limit>> {
    /// The extents of the whole tensor, below which a coordinate has an element. For a ragged tile of a tile,
    /// they stop at the end of that tile.
    #[inline(always)]
    pub fn limit(&self) -> Limit {
        self.edge.limit
    }
}
