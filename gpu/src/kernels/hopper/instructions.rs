//! Each family of `wgmma` and each form of TMA, in the least kernel that issues it.

use layout_dsl::element::{BF16, E4M3, E5M2, Element, F16, Plain};
use layout_dsl::{atom::*, kernel::hopper::*, kernel::*, prelude::*};

type Operand<T, const ROWS: usize, const K: usize, const MAJOR: usize> =
    Smem<T, Layout!(shared_layout((ROWS, K), { <T as Element>::Bits }, { Const<MAJOR> }))>;

/// Calls `$reader` with the generic arguments of `from_shared`, and those of `from_registers`.
macro_rules! with_products {
    ($reader:ident) => {
        $reader! { [
            <SM90_64xNx16_F16F16F16_SS<24>, F16, F16, F16, 24, 32, 1, 1>,
            <SM90_64xNx16_F32F16F16_SS<40>, f32, F16, F16, 40, 32, 1, 1>,
            <SM90_64xNx16_F32BF16BF16_SS<8>, f32, BF16, BF16, 8, 32, 1, 1>,
            <SM90_64xNx8_F32TF32TF32_SS_TN<56>, f32, f32, f32, 56, 16, 1, 1>,
            <SM90_64xNx32_F16E4M3E4M3_SS_TN<16>, F16, E4M3, E4M3, 16, 64, 1, 1>,
            <SM90_64xNx32_F16E5M2E4M3_SS_TN<32>, F16, E5M2, E4M3, 32, 64, 1, 1>,
            <SM90_64xNx32_F32E4M3E4M3_SS_TN<8>, f32, E4M3, E4M3, 8, 64, 1, 1>,
            <SM90_64xNx32_F32E5M2E4M3_SS_TN<16>, f32, E5M2, E4M3, 16, 64, 1, 1>,
            <SM90_64xNx32_S32S8S8_SS_TN<8>, i32, i8, i8, 8, 64, 1, 1>,
            <SM90_64xNx32_S32U8S8_SS_TN<16>, i32, u8, i8, 16, 64, 1, 1>,
            <SM90_64xNx32_S32S8S8_SS_TN_SATURATE<48>, i32, i8, i8, 48, 64, 1, 1>,
            <SM90_64xNx32_S32U8S8_SS_TN_SATURATE<8>, i32, u8, i8, 8, 64, 1, 1>,
            <SM90_64xNx16_F32F16F16_SS<32>, f32, F16, F16, 32, 32, 0, 0>,
            <SM90_64xNx16_F32BF16BF16_SS<24>, f32, BF16, BF16, 24, 64, 0, 1>,
        ] [
            <SM90_64xNx16_F16F16F16_RS<24>, F16, F16, F16, 24, 32, 1, 1>,
            <SM90_64xNx16_F32F16F16_RS<40>, f32, F16, F16, 40, 32, 1, 1>,
            <SM90_64xNx16_F32BF16BF16_RS<8>, f32, BF16, BF16, 8, 32, 1, 1>,
            <SM90_64xNx8_F32TF32TF32_RS_TN<56>, f32, f32, f32, 56, 16, 1, 1>,
            <SM90_64xNx32_F16E4M3E5M2_RS_TN<72>, F16, E4M3, E5M2, 72, 64, 1, 1>,
            <SM90_64xNx32_F16E5M2E5M2_RS_TN<24>, F16, E5M2, E5M2, 24, 64, 1, 1>,
            <SM90_64xNx32_F32E4M3E5M2_RS_TN<48>, f32, E4M3, E5M2, 48, 64, 1, 1>,
            <SM90_64xNx32_F32E5M2E5M2_RS_TN<40>, f32, E5M2, E5M2, 40, 64, 1, 1>,
            <SM90_64xNx32_S32S8U8_RS_TN<24>, i32, i8, u8, 24, 64, 1, 1>,
            <SM90_64xNx32_S32U8U8_RS_TN<32>, i32, u8, u8, 32, 64, 1, 1>,
            <SM90_64xNx32_S32S8U8_RS_TN_SATURATE<16>, i32, i8, u8, 16, 64, 1, 1>,
            <SM90_64xNx32_S32U8U8_RS_TN_SATURATE<24>, i32, u8, u8, 24, 64, 1, 1>,
            <SM90_64xNx16_F16F16F16_RS<16>, F16, F16, F16, 16, 16, 1, 0>,
        ] }
    };
}
#[allow(unused_imports)] // only the host calls them all
pub(crate) use with_products;

macro_rules! products {
    ([$($shared:tt)*] $registers:tt) => {
        products!(from_shared [$($shared)*] |mma, staged_a| mma.partition_A(staged_a));
        products!(from_registers $registers |mma, staged_a| mma.partition_A(staged_a).map(|value| value));
    };
    ($name:ident [$($instances:tt)*] |$mma:ident, $a:ident| $operand:expr) => {
        /// `c += a·bᵀ` on row-major matrices, by way of shared layouts of these major modes.
        #[kernel(threads = 128, instances($($instances)*))]
        pub unsafe fn $name<Atom: MmaAtom + Default, C: Plain, A: Plain, B: Plain, const N: usize, const K: usize, const OF_A: usize, const OF_B: usize>(
            a: In<A, Layout!((64, K):(K, 1))>,
            b: In<B, Layout!((N, K):(K, 1))>,
            c: Out<C, Layout!((64, N):(N, 1))>,
            #[shared] mut $a: Operand<A, 64, K, OF_A>,
            #[shared] mut staged_b: Operand<B, N, K, OF_B>,
        ) where
            Const<N>: Static,
            Const<K>: Static,
            Const<OF_A>: Static,
            Const<OF_B>: Static,
        {
            (thread()..64 * K as u32).step_by(128).for_each(|index| $a.set(index, a.get(index)));
            (thread()..(N * K) as u32).step_by(128).for_each(|index| staged_b.set(index, b.get(index)));
            fence_async();
            sync_threads();
            let $mma = get_slice(layout!(make_tiled_mma({ Atom::default() })), thread());
            let mut sums = $mma.partition_C(c).map(|sum| sum);
            $mma.start_gemm($operand, $mma.partition_B(staged_b), &mut sums, true).wait();
            copy(&sums, &mut $mma.partition_C(c));
        }
    };
}
with_products!(products);

pub type Rank1 = Layout!(u32:1);
pub type Rank2 = Layout!((u32, u32):(1, u32));
pub type Rank3 = Layout!((u32, u32, u32):(1, u32, u32));
pub type Rank4 = Layout!((u32, u32, u32, u32):(1, u32, u32, u32));
pub type Rank5 = Layout!((u32, u32, u32, u32, u32):(1, u32, u32, u32, u32));
pub type Tile1 = Layout!(512:1);
pub type Tile2 = Layout!(shared_layout((64, 16), 32, MN));
pub type Tile3 = Layout!(shared_layout((32, 8, 2), 16, MN));
pub type Tile4 = Layout!(shared_layout((16, 8, 2, 2), 16, MN));
pub type Tile5 = Layout!((4, 2, 2, 2, 4):(1, 4, 8, 16, 32));

/// A cluster loads each tile by multicast, and its last block stores that: plainly, or if `HOW` is 1 to 3, by
/// `add`, `min` or `max`. Launch one cluster.
#[kernel(threads = 32, cluster = BLOCKS, instances(
    <u8, Rank1, Tile1, 1, 1, 0>, <f32, Rank2, Tile2, 2, 4, 1>, <F16, Rank3, Tile3, 3, 2, 2>,
    <BF16, Rank4, Tile4, 4, 1, 3>, <u64, Rank5, Tile5, 5, 2, 1>, <i32, Rank2, Tile2, 2, 1, 2>,
))]
pub unsafe fn relay<
    T: Plain,
    G: Layout,
    Tile: Layout,
    const RANK: usize,
    const BLOCKS: usize,
    const HOW: u8,
>(
    source: TmaIn<T, G, Tile, BLOCKS>,
    target: TmaOut<T, G, Tile>,
    tiles_in_each_mode: u32,
    #[shared] staged: Smem<T, Tile>,
    #[shared] landed: Barriers<1>,
) {
    if thread() == 0 {
        landed.at(0).init(1);
    }
    for turn in 0..tiles_in_each_mode.pow(RANK as u32) {
        let index: [u32; RANK] = core::array::from_fn(|mode| {
            turn / tiles_in_each_mode.pow(mode as u32).max(1) % tiles_in_each_mode.max(1)
        });
        sync_cluster();
        if elect() {
            landed.at(0).arrive_expecting(TmaIn::<T, G, Tile, BLOCKS>::BYTES);
            source.tile(index).load(staged, landed.at(0));
            landed.at(0).wait(turn % 2);
            if rank_in_cluster() + 1 == BLOCKS as u32 {
                let to = target.tile(index);
                static_if!(HOW == 0, { to.store(staged) });
                static_if!(HOW == 1, { to.add(staged) });
                static_if!(HOW == 2, { to.min(staged) });
                static_if!(HOW == 3, { to.max(staged) });
                commit_stores();
                wait_for_stores::<0>();
            }
        }
    }
    sync_cluster();
}
