//! `C = A·Bᵀ` of any size, with f32 sums. Blocks are persistent: launch at most one for each multiprocessor.

use super::output::{Output, Staging, Strip, finish_stores};
use super::{CONSUMER_WARPS, Rows, THREADS, become_consumer, is_producer, tiles::Tiles};
use layout_dsl::atom::{
    AnyWidth, MmaAtom, SM90_64xNx16_F32BF16BF16_SS, SM90_64xNx16_F32F16F16_SS, SM90_64xNx32_F32E4M3E4M3_SS_TN,
};
use layout_dsl::element::{BF16, E4M3, F16, Float, Plain};
use layout_dsl::{Natural, kernel::hopper::*, kernel::*, prelude::*};

/// The elements of A and B.
pub trait Input: Plain {
    type Output: Float<Bits = Const<16>>;
    type Atom<const N: usize>: MmaAtom + Default
    where
        Const<N>: AnyWidth;
}

macro_rules! inputs {
    ($($Input:ty, $Output:ty, $Atom:ident;)*) => {$(
        impl Input for $Input {
            type Output = $Output;
            type Atom<const N: usize> = $Atom<N> where Const<N>: AnyWidth;
        }
    )*};
}
inputs! {
    F16, F16, SM90_64xNx16_F32F16F16_SS;
    BF16, BF16, SM90_64xNx16_F32BF16BF16_SS;
    E4M3, BF16, SM90_64xNx32_F32E4M3E4M3_SS_TN;
}

/// The contiguous mode of an operand `(M or N, K)`.
pub trait Major: Natural {
    type Matrix: Layout;
}
pub type KMajor = Const<1>;
pub type NMajor = Const<0>;

impl Major for KMajor {
    type Matrix = Rows;
}

impl Major for NMajor {
    type Matrix = Layout!((u32, u32):(1, u32));
}

/// A tile has 128 bytes along K.
type Tile<T, M, const ROWS: usize> = Layout!(shared_layout((ROWS, 1024 / { Bits<T> }), { Bits<T> }, { M }));
type Ring<T, M, const ROWS: usize, const STAGES: usize> =
    Smem<T, Layout!(shared_layout((ROWS, 1024 / { Bits<T> }, STAGES), { Bits<T> }, { M }))>;
type Bits<T> = <T as layout_dsl::element::Element>::Bits;

/// A tile of C is 128×`BN`, and leaves in strips of `W` columns.
#[kernel(threads = THREADS, blocks_per_sm = 1, instances(
    <F16, KMajor, 256, 64, 4>, <F16, KMajor, 192, 64, 4>, <F16, KMajor, 160, 32, 5>, <F16, KMajor, 64, 64, 8>,
    <F16, NMajor, 256, 64, 4>, <BF16, KMajor, 256, 64, 4>, <BF16, NMajor, 256, 64, 4>, <E4M3, KMajor, 256, 64, 4>,
))]
pub unsafe fn hopper_gemm<T: Input, B: Major, const BN: usize, const W: usize, const STAGES: usize>(
    a: TmaIn<T, Rows, Tile<T, KMajor, 128>>,
    b: TmaIn<T, B::Matrix, Tile<T, B, BN>>,
    c: TmaOut<T::Output, Rows, Strip<W>>,
    #[shared] ring_a: Ring<T, KMajor, 128, STAGES>,
    #[shared] ring_b: Ring<T, B, BN, STAGES>,
    #[shared] staging: Staging<T::Output, W>,
    #[shared] pipeline: Pipeline<STAGES>,
) where
    Const<BN>: AnyWidth,
    Const<W>: Static,
    Const<STAGES>: Static,
{
    let [m, n, k] =
        [c.layout().extent::<0>().get(), c.layout().extent::<1>().get(), a.layout().extent::<1>().get()];
    let tiles = Tiles::new([(m as u32).div_ceil(128), (n as u32).div_ceil(BN as u32)], 1);
    // TMA loads zeros past the edge, so a short K can be padded to a step for each strip.
    let strips = layout!(BN / W);
    let steps = (k as u32).div_ceil(1024 / T::BITS as u32).max(strips.get() as u32);
    let (mut producer, mut consumer) = pipeline.split(CONSUMER_WARPS);

    let group = warpgroup();
    if group == 0 {
        if is_producer() {
            for [row, column] in tiles {
                for step in 0..steps {
                    producer
                        .fill()
                        .load(a.tile([row, step]), ring_a)
                        .load(b.tile([column, step]), ring_b)
                        .commit();
                }
            }
        }
        return;
    }
    let thread = become_consumer(group);

    let mma = get_slice(layout!(make_tiled_mma({ T::Atom::<BN>::default() }, (2, 1))), thread);
    let (ring_a, ring_b) = (mma.partition_A(ring_a), mma.partition_B(ring_b));
    let mut sums = mma.partition_fragment_C(shape!(128, BN), 0.0f32);
    // A tile is written a strip at a time, while the next one's first products run.
    let (mut output, mut rounded, mut unwritten) =
        (Output::new(staging, thread), round_to::<T::Output, _>(&sums), None);
    let target = |[row, column]: [u32; 2], strip: u32| {
        move |warp| c.tile([8 * row + warp, strips.get() as u32 * column + strip])
    };

    for tile in tiles {
        let mut held = consumer.take();
        let stage = coord!(_, _, _, { held.stage() });
        let mut pending = mma.start_gemm(ring_a.slice(stage), ring_b.slice(stage), &mut sums, false);
        unroll!(strip in strips => {
            if strip > 0 {
                step(mma, (ring_a, ring_b), &mut pending, &mut consumer, &mut held);
            }
            if let Some(tile) = unwritten {
                output.write(&rounded, strip, target(tile, strip));
            }
        });
        for _ in strips.get() as u32..steps {
            step(mma, (ring_a, ring_b), &mut pending, &mut consumer, &mut held);
        }
        pending.wait();
        consumer.release(held);
        (rounded, unwritten) = (round_to::<T::Output, _>(&sums), Some(tile));
    }
    if let Some(tile) = unwritten {
        unroll!(strip in strips => { output.write(&rounded, strip, target(tile, strip)) });
    }
    finish_stores();
}

/// Starts the products of the next stage, and releases the one that was `held` once its own are done.
#[inline(always)]
fn step<T: Plain, const STAGES: usize>(
    mma: ThreadSlice<impl Operand>,
    (a, b): (Smem<T, impl Layout>, Smem<T, impl Layout>),
    pending: &mut Pending<impl StorageMut<Element = f32>, impl Layout>,
    consumer: &mut Consumer<STAGES>,
    held: &mut Full<STAGES>,
) {
    let full = consumer.take();
    let stage = coord!(_, _, _, { full.stage() });
    pending.extend(mma, a.slice(stage), b.slice(stage));
    consumer.release(core::mem::replace(held, full));
}
