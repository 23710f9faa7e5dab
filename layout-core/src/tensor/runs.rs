//! How a copy moves its runs: whole where it can, and else in narrower vectors or element by element.

use super::builds::by_target;
use super::start::{is_swizzled, swizzle_offset};
use super::walk::{Needless, Step, Walk, Widest};
use super::{Edge, IS_GPU, Run, Storage, StorageMut, Tensor, Vector};
use crate::typed::Layout;
use crate::typed::engine::Leaves;
use core::convert::identity;
use core::marker::PhantomData;

impl<S: Storage, L: Layout, E: Edge> Tensor<S, L, E> {
    /// Whether the runs that a walk finds in the strides hold for the rest of the tensor too. A
    /// swizzle breaks those that start between its units, and the edge's coordinates may wrap
    /// where the offsets run on.
    #[inline(always)]
    fn has_whole_runs<A: Layout, B: Layout, W: Widest, F: Edge>(&self, _edge: F) -> bool {
        let length = const { Walk::<A, B, W>::RUN.length() };
        let follows_edge = const {
            !F::IS_RAGGED || Walk::<A, B, W>::RUN.is_in_digits_of(Leaves::of::<F::Coordinates>().as_slice())
        };
        follows_edge
            && (const { !is_swizzled::<L>() || Walk::<A, B, W>::RUN.length() == 1 }
                || self.start.aligns(length * S::BITS / 8)
                || swizzle_offset(self.layout) & (length as i64 - 1) == 0)
    }
}

/// An instruction that may move a whole run.
pub(crate) trait Mover<R: Storage, W: Storage>: Copy {
    /// Whether neither side can be a fragment.
    const IS_IN_MEMORY: bool = R::IS_MEMORY && W::IS_MEMORY;

    /// Moves `bytes` if `present`, or else writes the fill value. Returns false if it cannot.
    ///
    /// # Safety
    /// The target's run must be held and, if `present`, the source's. Both are aligned.
    unsafe fn run(self, source: &R, target: &mut W, offsets: [i64; 2], bytes: usize, present: bool) -> bool;
}

/// Loads and stores, and no other instruction.
#[derive(Clone, Copy)]
pub(crate) struct Plainly;

impl<R: Storage, W: Storage> Mover<R, W> for Plainly {
    #[inline(always)]
    unsafe fn run(self, _: &R, _: &mut W, _: [i64; 2], _: usize, _: bool) -> bool {
        false
    }
}

/// A copy from `Tensor<R, A>` to `Tensor<W, B>`, whose runs are vectors that both storages have.
pub(super) struct Runs<R, A, W, B, Most>(PhantomData<(R, A, W, B, Most)>);

impl<R: Storage, A: Layout, W: StorageMut<Element = R::Element>, B: Layout, Most: Widest>
    Runs<R, A, W, B, Most>
{
    // A closure is optimised before its captures are known, so these are no variables.
    const RUN: Run = Walk::<A, B, Most>::RUN;
    const LENGTH: i64 = Self::RUN.length() as i64;
    const LAST: i64 = Self::RUN.index_of(Self::RUN.length() - 1);
    const BYTES: usize = Self::RUN.length() * R::BITS / 8;

    /// # Safety
    /// `edges` must mask all that those of the tensors do.
    #[inline(always)]
    pub unsafe fn copy<E: Edge, F: Edge, M: Mover<R, W>>(
        source: &Tensor<R, A, impl Edge>,
        target: &mut Tensor<W, B, impl Edge>,
        edges: (E, F),
        size: i64,
        fill: Option<R::Element>,
        mover: M,
    ) {
        let is_aligned = const { !Most::ANYWHERE && Self::BYTES.is_power_of_two() }
            && source.start.aligns(Self::BYTES)
            && target.start.aligns(Self::BYTES);
        let are_whole = source.has_whole_runs::<A, B, Most, _>(edges.0)
            && target.has_whole_runs::<A, B, Most, _>(edges.1);
        let (from, to) = (source.cursor(), target.cursor());
        let needless = Needless { edges, fills: by_target!(fill.is_some(), false) };

        // Unrolled, the ways for runs that are cut or not aligned are most of what a kernel hands to LLVM, which
        // then finds them dead. Where no fragment needs that, they get one loop after the others.
        let mut only_cut = false;
        if const { IS_GPU && M::IS_IN_MEMORY && Self::LENGTH > 1 } && is_aligned && are_whole {
            Walk::<A, B, Most>::each(from, to, size, needless, |Step { index, offsets }| {
                let (present, wanted) = Self::inside(edges, index);
                if Self::may_be_cut(edges, index, (present, wanted)) {
                    only_cut = true;
                } else if wanted {
                    // SAFETY: the run is aligned, and no edge cuts it.
                    unsafe { Self::whole::<true>(source, target, offsets, present, fill, mover) };
                }
            });
            if !only_cut {
                return;
            }
        }

        // A GPU's optimiser inlines this anyway, and is much quicker if it may simplify it first.
        let step = identity(
            #[cfg_attr(not(any(target_arch = "nvptx64", layout_dsl_gpu)), inline(always))]
            |Step { index, offsets }| {
                let (present, wanted) = Self::inside(edges, index);
                if const { Self::LENGTH > 1 }
                    && (!are_whole || Self::may_be_cut(edges, index, (present, wanted)))
                {
                    for n in 0..Self::LENGTH {
                        let index = index + Self::RUN.index_of(n as usize);
                        let value = match edges.0.contains(index) {
                            // SAFETY: the element is inside its edge.
                            true => Some(unsafe { source.storage.load(from.within_run(offsets[0], n)) }),
                            false => fill,
                        };
                        if let Some(value) = value.filter(|_| edges.1.contains(index)) {
                            // SAFETY: as above.
                            unsafe { target.storage.store(to.within_run(offsets[1], n), value) };
                        }
                    }
                } else if wanted && !only_cut {
                    // SAFETY: no edge cuts the run, and the mover gets only an aligned one.
                    unsafe {
                        let is_moved = const { !(IS_GPU && M::IS_IN_MEMORY && Self::LENGTH > 1) }
                            && is_aligned
                            && mover.run(&source.storage, &mut target.storage, offsets, Self::BYTES, present);
                        if !is_moved {
                            Self::whole::<false>(source, target, offsets, present, fill, Plainly);
                        }
                    }
                }
            },
        );
        if const { IS_GPU && M::IS_IN_MEMORY && Self::LENGTH > 1 } {
            Walk::<A, B, Most>::in_one_loop(from, to, size, step);
        } else {
            Walk::<A, B, Most>::each(from, to, size, needless, step);
        }
    }

    /// Whether all of a run is inside each edge. Coordinates grow along it, so its last element tells.
    #[inline(always)]
    fn inside(edges: (impl Edge, impl Edge), first: i64) -> (bool, bool) {
        (edges.0.contains(first + Self::LAST), edges.1.contains(first + Self::LAST))
    }

    #[inline(always)]
    fn may_be_cut(edges: (impl Edge, impl Edge), first: i64, inside: (bool, bool)) -> bool {
        !inside.0 && edges.0.may_cut(first, first + Self::LAST, Self::LENGTH)
            || !inside.1 && edges.1.may_cut(first, first + Self::LAST, Self::LENGTH)
    }

    /// # Safety
    /// The target's run must be held and, if `present`, the source's. Both are aligned if that is said, and
    /// only then may there be a mover.
    #[inline(always)]
    unsafe fn whole<const IS_ALIGNED: bool>(
        source: &Tensor<R, A, impl Edge>,
        target: &mut Tensor<W, B, impl Edge>,
        [from, to]: [i64; 2],
        present: bool,
        fill: Option<R::Element>,
        mover: impl Mover<R, W>,
    ) {
        // SAFETY: the caller's promise.
        if unsafe { mover.run(&source.storage, &mut target.storage, [from, to], Self::BYTES, present) } {
            return;
        }
        if !present {
            if let Some(fill) = fill {
                // SAFETY: the caller's promise.
                (0..Self::LENGTH).for_each(|n| unsafe { target.storage.store(to + n, fill) });
            }
            return;
        }
        macro_rules! widest_of {
            ($($V:ty)*) => {$(
                if const { size_of::<$V>() <= Self::BYTES && 8 * size_of::<$V>() > R::BITS }
                    && (IS_ALIGNED || source.start.allows::<R>(size_of::<$V>()) && target.start.allows::<W>(size_of::<$V>()))
                {
                    let step = (8 * size_of::<$V>() / R::BITS) as i64;
                    for part in 0..const { Self::BYTES / size_of::<$V>() } as i64 {
                        // SAFETY: the caller's promise, and both storages allow this vector.
                        unsafe { Self::vector::<$V, IS_ALIGNED>(source, target, from + part * step, to + part * step) };
                    }
                    return;
                }
            )*};
        }
        widest_of!(u128 u64 u32 u16 u8);
        for n in 0..Self::LENGTH {
            // SAFETY: the caller's promise.
            unsafe { target.storage.store(to + n, source.storage.load(from + n)) };
        }
    }

    /// # Safety
    /// The vector at each offset must be held, and both storages allow it.
    #[inline(always)]
    unsafe fn vector<V: Vector, const IS_ALIGNED: bool>(
        source: &Tensor<R, A, impl Edge>,
        target: &mut Tensor<W, B, impl Edge>,
        from: i64,
        to: i64,
    ) {
        // Unless runs start anywhere, the offsets are multiples of the vector's length.
        let reads = IS_ALIGNED || !Most::ANYWHERE && source.start.aligns(size_of::<V>());
        let writes = IS_ALIGNED || !Most::ANYWHERE && target.start.aligns(size_of::<V>());
        // SAFETY: the caller's promise.
        unsafe { target.storage.store_vector(to, writes, source.storage.load_vector::<V>(from, reads)) };
    }
}
