//! A tiled copy or MMA that is bound to one thread.

#![allow(non_snake_case)]

use super::vectors::{Located, Vectors, by_atom};
use crate::tensor::{Edge, FragmentA, FragmentB, FragmentC, Part, Plainly, StorageMut, Tensor, View, filled};
use crate::typed::engine::{Call, fail};
use crate::typed::{Layout, Operand, op};
use layout_lift::placed_at;

/// One thread's share of the tiled copy or MMA `P`, from [`get_slice`].
#[doc(alias("ThrCopy", "ThrMMA"))]
#[derive(Clone, Copy, Debug)]
pub struct ThreadSlice<P> {
    /// The tiled copy or MMA.
    pub tiled: P,
    /// The thread's number in it.
    pub thread: u32,
}

/// Binds a tiled copy or MMA to a thread, so that neither is named again.
///
/// ```
/// use layout_dsl::{prelude::*, tiled::get_slice};
///
/// let fetch = get_slice(layout!(make_tiled_copy(8, (16,2):(2,1), (1,8):(8,1))), 3);
/// let data: Vec<u16> = (0..256).collect();
/// let mine = fetch.partition_S(Tensor::new(&data, layout!((16, 16):(16, 1)))?);
///
/// let mut registers = fragment(mine.layout(), 0);
/// fetch.copy(&mine, &mut registers);
/// assert!(registers.iter().eq(24..32));
/// # Ok::<(), layout_dsl::Error>(())
/// ```
#[doc(alias = "get_thread_slice")]
#[inline(always)]
pub fn get_slice<P: Operand>(tiled: P, thread: u32) -> ThreadSlice<P> {
    ThreadSlice { tiled, thread }
}

macro_rules! partitions {
    ($($name:ident = $op:ident;)*) => {$(
        #[doc = concat!("[`Tensor::", stringify!($name), "`] for this thread. It refuses what that does.")]
        #[inline(always)]
        #[track_caller]
        pub fn $name<S: View, L: Layout, E: Edge>(self, tensor: Tensor<S, L, E>) -> Part<S, L, E, op::$op, (P, u32)> {
            placed_at!($name const { fail(Tensor::<S, L, E>::part_refusal::<op::$op, (P, u32)>(false)) });
            // SAFETY: a partition refuses to leave the tensor.
            unsafe { tensor.checked_part::<op::$op, _>((self.tiled, self.thread)) }
        }
    )*};
}

macro_rules! fragments {
    ($($name:ident = $op:ident -> $Fragment:ident;)*) => {$(
        #[doc = concat!("[`", stringify!($name), "`](crate::tensor::", stringify!($name), ") of this MMA.")]
        #[inline(always)]
        pub fn $name<Tile: Operand, T: Copy>(self, tile: Tile, value: T) -> $Fragment<T, P, Tile> {
            placed_at!($name const { fail(Call::<op::$op, P, (Tile,)>::LAYOUT_REFUSAL) });
            // SAFETY: the operation gives a compact, static layout.
            unsafe { filled(Call::new(self.tiled, (tile,)).layout_unchecked(), value) }
        }
    )*};
}

impl<P: Operand> ThreadSlice<P> {
    partitions! {
        partition_S = partition_s_exact;
        partition_D = partition_d_exact;
        partition_A = partition_a_exact;
        partition_B = partition_b_exact;
        partition_C = partition_c_exact;
    }

    fragments! {
        partition_fragment_A = fragment_a -> FragmentA;
        partition_fragment_B = fragment_b -> FragmentB;
        partition_fragment_C = fragment_c -> FragmentC;
    }

    /// [`tiled::copy`](super::tiled::copy) by this tiled copy.
    #[inline(always)]
    #[track_caller]
    pub fn copy<R: Located, A: Layout, E: Edge, W, B: Layout, F: Edge>(
        self,
        source: &Tensor<R, A, E>,
        target: &mut Tensor<W, B, F>,
    ) where
        W: Located + StorageMut<Element = R::Element>,
    {
        const { fail(Vectors::<P, Tensor<R, A, E>, Tensor<W, B, F>>::refusal("copy", 0)) };
        by_atom::<P, R, A, E, W, B, F, _>("copy", source, target, None, Plainly);
    }

    /// [`tiled::copy_or`](super::tiled::copy_or) by this tiled copy.
    #[inline(always)]
    #[track_caller]
    pub fn copy_or<R: Located, A: Layout, E: Edge, W, B: Layout, F: Edge>(
        self,
        source: &Tensor<R, A, E>,
        target: &mut Tensor<W, B, F>,
        fill: R::Element,
    ) where
        W: Located + StorageMut<Element = R::Element>,
    {
        const { fail(Vectors::<P, Tensor<R, A, E>, Tensor<W, B, F>>::refusal("copy_or", 0)) };
        by_atom::<P, R, A, E, W, B, F, _>("copy_or", source, target, Some(fill), Plainly);
    }
}
