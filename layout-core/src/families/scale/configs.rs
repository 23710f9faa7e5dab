//! The layouts of scales, under the names of CUTLASS's configurations.

#![allow(non_snake_case)]

use crate::typed::engine::{Call, blank, fail};
use crate::typed::op;
use crate::typed::{Const, Operand, Static};

/// SM100's block-scaled format, in which `VECTOR` values along K share a scale: 16, 32 or 64.
#[doc(alias("Sm1xxBlockScaledConfig", "mxfp8", "nvfp4"))]
#[derive(Clone, Copy, Debug)]
pub struct BlockScaled<const VECTOR: usize>;

/// The same format for a GEMM's output. `VECTOR` values share a scale: along N if `MAJOR` is [`K_MAJOR`],
/// and along M if it is [`MN_MAJOR`].
#[doc(alias = "Sm1xxBlockScaledOutputConfig")]
#[derive(Clone, Copy, Debug)]
pub struct BlockScaledOutput<const VECTOR: usize, const MAJOR: usize = K_MAJOR>;

/// Blockwise scaling, in which each block of `M`×`K` values of A, or `N`×`K` of B, shares a scale.
///
/// `MAJOR` orders the scales of A and `MAJOR_B` those of B; each is [`MN_MAJOR`] or [`K_MAJOR`]. Left out,
/// `MAJOR_B` is `MAJOR`, where CUTLASS's is MN. As in CUTLASS, `MAJOR` orders both in shared memory.
#[doc(alias("Sm90BlockwiseScaleConfig", "Sm100BlockwiseScaleConfig", "Sm1xxBlockwiseScaleConfig"))]
#[derive(Clone, Copy, Debug)]
pub struct Blockwise<
    const M: usize,
    const N: usize,
    const K: usize,
    const MAJOR: usize = MN_MAJOR,
    const MAJOR_B: usize = MAJOR,
>;

/// Neighbouring scales lie along M or N.
pub const MN_MAJOR: usize = 0;
/// Neighbouring scales lie along K.
pub const K_MAJOR: usize = 1;

/// A row is `name(operands) = operation(the static operands that come before those)`.
macro_rules! configured {
    ($($name:ident($($x:ident: $X:ident),*) = $op:ident($First:ty $(, $Major:ty)?);)*) => {$(
        #[doc = concat!("[`", stringify!($op), "`](fn@crate::", stringify!($op), ") in this configuration.")]
        #[inline(always)]
        #[track_caller]
        pub fn $name<$($X: Operand),*>($($x: $X),*) -> <$First as Operand>::LayoutOf<op::$op, ($($Major,)? $($X,)*)> {
            const { fail(Call::<op::$op, $First, ($($Major,)? $($X,)*)>::LAYOUT_REFUSAL) };
            Call::<op::$op, $First, _>::new(blank(), ($(<$Major>::default(),)? $($x,)*)).layout()
        }
    )*};
}

impl<const VECTOR: usize> BlockScaled<VECTOR>
where
    Const<VECTOR>: Static,
{
    configured! {
        tile_atom_to_shape_SFA(problem: Problem) = block_scaled_sfa(Const<VECTOR>);
        tile_atom_to_shape_SFB(problem: Problem) = block_scaled_sfb(Const<VECTOR>);
        deduce_smem_layoutSFA(mma: Mma, tile: Tile) = block_scaled_smem_sfa(Const<VECTOR>);
        deduce_smem_layoutSFB(mma: Mma, tile: Tile) = block_scaled_smem_sfb(Const<VECTOR>);
    }
}

impl<const VECTOR: usize, const MAJOR: usize> BlockScaledOutput<VECTOR, MAJOR>
where
    Const<VECTOR>: Static,
    Const<MAJOR>: Static,
{
    configured! {
        tile_atom_to_shape_SFD(problem: Problem) = block_scaled_sfd(Const<VECTOR>, Const<MAJOR>);
    }
}

impl<const M: usize, const N: usize, const K: usize, const MAJOR: usize, const MAJOR_B: usize>
    Blockwise<M, N, K, MAJOR, MAJOR_B>
where
    Const<M>: Static,
    Const<N>: Static,
    Const<K>: Static,
    Const<MAJOR>: Static,
    Const<MAJOR_B>: Static,
{
    configured! {
        tile_atom_to_shape_SFA(problem: Problem) = blockwise_sfa((Const<M>, Const<N>, Const<K>), Const<MAJOR>);
        tile_atom_to_shape_SFB(problem: Problem) = blockwise_sfb((Const<M>, Const<N>, Const<K>), Const<MAJOR_B>);
        smem_atom_layoutSFA(tile: Tile) = blockwise_smem_sfa((Const<M>, Const<N>, Const<K>), Const<MAJOR>);
        smem_atom_layoutSFB(tile: Tile) = blockwise_smem_sfb((Const<M>, Const<N>, Const<K>), Const<MAJOR>);
    }
}
