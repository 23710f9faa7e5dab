//! The instructions of a tiled copy or MMA, which the launch's promises make safe.

use super::reduce::butterfly;
use super::{Global, In, Smem};
use crate::base::error::Why;
use crate::device::atom_of::chosen;
use crate::device::nvptx::asynchronous::{Asynchronously, zero};
use crate::device::nvptx::{matrices, mma};
use crate::device::ptx::note_caller;
use crate::device::slice::ThreadSlice;
#[cfg(doc)]
use crate::device::tiled;
use crate::device::vectors::{Vectors, by_atom};
use crate::element::{MmaElement, Plain};
use crate::tensor::{Edge, Storage, StorageMut, Tensor, first_of, named, refusal_if};
use crate::typed::engine::{Call, Leaves, SketchedLeaf, fail};
use crate::typed::{Const, Layout, Operand, op};

/// # In a kernel
/// These are safe under the promises of a launch.
impl<P: Operand> ThreadSlice<P> {
    /// [`tiled::copy_async`] by this tiled copy: starts a copy, with zeros where `source` lies past its edge.
    #[inline(always)]
    #[track_caller]
    pub fn copy_async<T: Plain, A: Layout, E: Edge, B: Layout, F: Edge>(
        self,
        source: &In<T, A, E>,
        target: &mut Smem<T, B, F>,
    ) {
        const { fail(Vectors::<P, In<T, A, E>, Smem<T, B, F>>::refusal("copy_async", 32)) };
        by_atom::<P, Global<T>, A, E, _, B, F, _>("copy_async", source, target, Some(zero()), Asynchronously);
    }

    /// [`tiled::load_matrices`] by this tiled copy: from its `partition_S` to a fragment after `retile_D`.
    #[inline(always)]
    #[track_caller]
    pub fn load_matrices<T: Plain, A: Layout, W: StorageMut<Element = T>, B: Layout>(
        self,
        source: &Smem<T, A>,
        target: &mut Tensor<W, B>,
    ) {
        let Some(load) = (const { chosen(matrices::loads_of::<P, T, A, W, B>()) }) else { unreachable!() };
        matrices::require_aligned("load_matrices", *source);
        // SAFETY: the launch's promise, and the check.
        unsafe { load(source, target) }
    }

    /// [`tiled::store_matrices`] by this tiled copy: from a fragment after `retile_S` to its `partition_D`.
    #[inline(always)]
    #[track_caller]
    pub fn store_matrices<T: Plain, R: Storage<Element = T>, A: Layout, B: Layout>(
        self,
        source: &Tensor<R, A>,
        target: &mut Smem<T, B>,
    ) {
        let Some(store) = (const { chosen(matrices::stores_of::<P, T, R, A, B>()) }) else { unreachable!() };
        matrices::require_aligned("store_matrices", *target);
        // SAFETY: the launch's promise, and the check.
        unsafe { store(source, target) }
    }

    /// [`tiled::gemm`] by this tiled MMA: `C += A·Bᵀ` on the thread's fragments.
    #[inline(always)]
    #[track_caller]
    pub fn gemm<SA, A: Layout, SB, B: Layout, SC, C: Layout>(
        self,
        a: &Tensor<SA, A>,
        b: &Tensor<SB, B>,
        c: &mut Tensor<SC, C>,
    ) where
        SA: Storage<Element: MmaElement>,
        SB: Storage<Element: MmaElement>,
        SC: StorageMut<Element: Plain>,
    {
        let Some(multiply) = (const { chosen(mma::product_of::<P, SA, A, SB, B, SC, C>()) }) else {
            unreachable!()
        };
        note_caller();
        // SAFETY: the launch's promise.
        unsafe { multiply(a, b, c) }
    }

    /// Combines the `value`s of the lanes that hold the same rows of this MMA's C, and gives each the result.
    ///
    /// Fold a row of [`rows_and_columns`](Tensor::rows_and_columns) first, and this finishes its sum or maximum.
    /// The build fails if a row is spread over several warps.
    #[doc(alias("quad_allreduce", "row_reduce"))]
    #[inline(always)]
    #[track_caller]
    pub fn reduce_row<T: Plain>(self, value: T, combine: impl Fn(T, T) -> T) -> T {
        type Sharers<P> =
            <<P as Operand>::LayoutOf<op::lanes_by_row, ()> as Operand>::LayoutOf<op::get, (Const<0>,)>;
        let lanes = const {
            let lanes = bits_of_lanes(Leaves::of::<Sharers<P>>().as_slice());
            let of_mma = named("reduce_row", Call::<op::lanes_by_row, P, ()>::LAYOUT_REFUSAL);
            fail(first_of(of_mma, refusal_if::<(P,)>(lanes > 31, "reduce_row", Why::RowLeavesWarp, [0; 2])));
            lanes as u32
        };
        butterfly(value, lanes, &combine)
    }
}

/// The bits that the offsets of `leaves` run through, or all bits if they are no such set.
const fn bits_of_lanes(leaves: &[SketchedLeaf]) -> i64 {
    match leaves {
        [] => 0,
        [SketchedLeaf { extent: Some(1), .. }, rest @ ..] => bits_of_lanes(rest),
        [SketchedLeaf { extent: Some(extent), stride: Some(stride), .. }, rest @ ..]
            if extent.count_ones() == 1 && stride.count_ones() == 1 =>
        {
            ((*extent - 1) * *stride) | bits_of_lanes(rest)
        }
        _ => i64::MAX,
    }
}
