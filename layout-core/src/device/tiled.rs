//! One thread's part of a tiled copy or MMA, by the instruction that its atom names.
//!
//! Each function takes the tiled copy or MMA first, as CuTe's `copy` and `gemm` do. So an atom is named
//! once, where that is made, and the instruction cannot be another. Each moves as many elements at a
//! time as the atom says, and the build fails where the layouts do not allow that.
//!
//! ```
//! use layout_dsl::{prelude::*, tiled};
//!
//! let fetch = layout!(make_tiled_copy(8, (16,2):(2,1), (1,8):(8,1)));
//! let data: Vec<u16> = (0..256).collect();
//! let mine = Tensor::new(&data, layout!((16, 16):(16, 1)))?.partition_S(fetch, 3);
//!
//! let mut registers = fragment(mine.layout(), 0);
//! tiled::copy(fetch, &mine, &mut registers); // one load of 16 bytes
//! assert!(registers.iter().eq(24..32));
//! # Ok::<(), layout_dsl::Error>(())
//! ```
//!
//! # Alignment
//! A GPU's vector must start at a multiple of its size. Where a tensor is not
//! [known](Tensor::assume_aligned) to start so, these functions test its address, which costs a few
//! instructions, and panic if it does not. They never fall back to narrower accesses. A CPU's memory
//! and a fragment need no alignment.
//!
//! The test takes a fragment, or a storage that tells its address. Generic code says so with the bound
//! [`Recast<u8>`](crate::tensor::Recast).
//!
//! With the feature `nvptx` there are also `copy_async`, `load_matrices`, `store_matrices` and `gemm`.
//! [`get_slice`] binds a tiled copy or MMA to a thread, and has all of these as methods.

pub use super::slice::{ThreadSlice, get_slice};

use super::vectors::{Located, Vectors, by_atom};
use crate::tensor::{Edge, Plainly, StorageMut, Tensor};
use crate::typed::engine::fail;
use crate::typed::{Layout, Operand};
#[cfg(feature = "nvptx")]
use {
    super::atom_of::chosen,
    super::nvptx::asynchronous::{Asynchronously, InGlobalMemory, zero},
    super::nvptx::{Shared, matrices, mma},
    crate::element::{MmaElement, Plain},
    crate::tensor::Storage,
};

/// [`copy`](crate::tensor::copy) in vectors of as many elements as the tiled copy's atom has.
///
/// The tensors are this thread's `partition_S` and `partition_D`, or a fragment. Only a vector that an
/// edge cuts goes element by element. The build fails unless the types show each vector to be
/// contiguous in both tensors, and every other stride to be a multiple of its length.
///
/// # Panics
/// If the sizes differ, or a tensor is [misaligned](self#alignment).
#[doc(alias("UniversalCopy", "CopyUniversalOp", "AutoVectorizingCopyWithAssumedAlignment"))]
#[inline(always)]
#[track_caller]
pub fn copy<C: Operand, R: Located, A: Layout, E: Edge, W, B: Layout, F: Edge>(
    _tiled_copy: C,
    source: &Tensor<R, A, E>,
    target: &mut Tensor<W, B, F>,
) where
    W: Located + StorageMut<Element = R::Element>,
{
    const { fail(Vectors::<C, Tensor<R, A, E>, Tensor<W, B, F>>::refusal("copy", 0)) };
    by_atom::<C, R, A, E, W, B, F, _>("copy", source, target, None, Plainly);
}

/// [`copy`], which writes `fill` where `source` lies past its edge. It refuses what that does.
#[doc(alias = "copy_if")]
#[inline(always)]
#[track_caller]
pub fn copy_or<C: Operand, R: Located, A: Layout, E: Edge, W, B: Layout, F: Edge>(
    _tiled_copy: C,
    source: &Tensor<R, A, E>,
    target: &mut Tensor<W, B, F>,
    fill: R::Element,
) where
    W: Located + StorageMut<Element = R::Element>,
{
    const { fail(Vectors::<C, Tensor<R, A, E>, Tensor<W, B, F>>::refusal("copy_or", 0)) };
    by_atom::<C, R, A, E, W, B, F, _>("copy_or", source, target, Some(fill), Plainly);
}

/// Starts a [`copy`] from global to shared memory by `cp.async`, with zeros where `source` lies past
#[doc = concat!("its edge. It needs ", needs!(cp_async), ".")]
///
/// The build fails where that of `copy` does, and unless the atom has 4, 8 or 16 bytes. A vector that
/// an edge cuts is copied with plain loads and stores.
///
/// # Panics
/// If the sizes differ, or a tensor is [misaligned](self#alignment).
///
/// # Safety
/// `source` must be in global memory. `target` must be left alone until
/// [`wait_for_copies`](crate::nvptx::wait_for_copies) has seen its group finish.
#[cfg(feature = "nvptx")]
#[doc(alias("cp.async", "SM80_CP_ASYNC_CACHEGLOBAL", "SM80_CP_ASYNC_CACHEALWAYS", "CopyG2SOp"))]
#[inline(always)]
#[track_caller]
pub unsafe fn copy_async<'a, C: Operand, T: Plain, R, A: Layout, E: Edge, B: Layout, F: Edge>(
    _tiled_copy: C,
    source: &'a Tensor<R, A, E>,
    target: &mut Tensor<Shared<T>, B, F>,
) where
    R: Located<Element = T, View<'a>: InGlobalMemory>,
{
    const { fail(Vectors::<C, Tensor<R, A, E>, Tensor<Shared<T>, B, F>>::refusal("copy_async", 32)) };
    by_atom::<C, R, A, E, _, B, F, _>("copy_async", source, target, Some(zero()), Asynchronously);
}

/// `ldmatrix`: from this thread's `partition_S` of shared memory to its fragment after `retile_D`.
#[doc = concat!("It needs ", needs!(ldmatrix), ".")]
///
/// ```no_run
/// use layout_dsl::{element::F16, nvptx::SharedMemory, prelude::*, tiled};
///
/// # let thread = 0u32;
/// let mma = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN));
/// let load = layout!(make_tiled_copy_A(copy_atom(SM75_U32x4_LDSM_N, 16), mma));
/// let mut a = partition_fragment_A(mma, shape!(16, 64), F16(0));
/// // SAFETY: the launch has this shared memory, and the whole warp is here.
/// unsafe {
///     let tile = SharedMemory::dynamic().tensor(layout!(Sw<3,3,3> o (16,64):(64,1)));
///     tiled::load_matrices(load, &tile.partition_S(load, thread), &mut a.view_mut().retile_D(load));
/// }
/// ```
///
/// The atom is one of the six `SM75_…_LDSM_…`, for elements of this width. The build fails unless each
/// row of 16 bytes is contiguous in `source`, and both tensors hold the same number of instructions,
/// with the first modes that this tiled copy gives. A tensor does not remember what partitioned it, so
/// that of another tiled copy with the same shapes passes.
///
/// # Panics
/// If `source` is [misaligned](self#alignment).
///
/// # Safety
/// The whole warp must reach the same call.
#[cfg(feature = "nvptx")]
#[doc(alias("ldmatrix", "LDSM", "LdMatrix8x8x16bOp"))]
#[inline(always)]
#[track_caller]
pub unsafe fn load_matrices<C: Operand, T: Plain, A: Layout, W: StorageMut<Element = T>, B: Layout>(
    _tiled_copy: C,
    source: &Tensor<Shared<T>, A>,
    target: &mut Tensor<W, B>,
) {
    let Some(load) = (const { chosen(matrices::loads_of::<C, T, A, W, B>()) }) else { unreachable!() };
    matrices::require_aligned("load_matrices", *source);
    // SAFETY: the caller's promise, and the check.
    unsafe { load(source, target) }
}

/// `stmatrix`: from this thread's fragment after `retile_S` to its `partition_D` of shared memory.
#[doc = concat!("It needs ", needs!(stmatrix), ".")]
///
/// The atom is one of the six `SM90_…_STSM_…`. The build fails where that of [`load_matrices`] does.
///
/// # Panics
/// If `target` is [misaligned](self#alignment).
///
/// # Safety
/// The whole warp must reach the same call.
#[cfg(feature = "nvptx")]
#[doc(alias("stmatrix", "STSM", "StMatrix8x8x16bOp"))]
#[inline(always)]
#[track_caller]
pub unsafe fn store_matrices<C: Operand, T: Plain, R: Storage<Element = T>, A: Layout, B: Layout>(
    _tiled_copy: C,
    source: &Tensor<R, A>,
    target: &mut Tensor<Shared<T>, B>,
) {
    let Some(store) = (const { chosen(matrices::stores_of::<C, T, R, A, B>()) }) else { unreachable!() };
    matrices::require_aligned("store_matrices", *target);
    // SAFETY: the caller's promise, and the check.
    unsafe { store(source, target) }
}

/// `C += A·Bᵀ` by `mma.sync`, on this thread's fragments, unrolled.
///
/// ```no_run
/// use layout_dsl::{element::F16, prelude::*, tiled};
///
/// let mma = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2)));
/// let a = partition_fragment_A(mma, shape!(64, 32), F16::nearest(2.0));
/// let b = partition_fragment_B(mma, shape!(32, 32), F16::nearest(3.0));
/// let mut sums = partition_fragment_C(mma, shape!(64, 32), 0.0f32);
/// // SAFETY: the whole warp is here.
/// unsafe { tiled::gemm(mma, &a, &b, &mut sums) };
/// ```
///
/// `a` is `(V, M)` or `(V, M, K)`, `b` is `(V, N)` or `(V, N, K)`, and `c` is `(V, M, N)`, as the
/// partitions of a tiled MMA are. They hold the types in the atom's name, or the `half` crate's twins
/// of those; TF32 is `f32`, and S4 is `I4`. The build fails for other shapes or types, and for an atom that is not here:
///
#[doc = super::nvptx::mma_rows::listed!()]
///
/// # Safety
/// The whole warp must reach the same call.
#[cfg(feature = "nvptx")]
#[doc(alias("mma.sync", "HMMA", "MmaF16BF16Op"))]
#[inline(always)]
#[track_caller]
pub unsafe fn gemm<M: Operand, SA, A: Layout, SB, B: Layout, SC, C: Layout>(
    _tiled_mma: M,
    a: &Tensor<SA, A>,
    b: &Tensor<SB, B>,
    c: &mut Tensor<SC, C>,
) where
    SA: Storage<Element: MmaElement>,
    SB: Storage<Element: MmaElement>,
    SC: StorageMut<Element: Plain>,
{
    let Some(multiply) = (const { chosen(mma::product_of::<M, SA, A, SB, B, SC, C>()) }) else {
        unreachable!()
    };
    super::ptx::note_caller();
    // SAFETY: the caller's promise.
    unsafe { multiply(a, b, c) }
}
