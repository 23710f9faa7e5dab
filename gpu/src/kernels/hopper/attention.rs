//! Attention, forward, in the manner of FlashAttention-3: one tile's softmax runs while the tensor cores have the
//! next one's scores and the last one's weights. Blocks are persistent: launch one for each multiprocessor.

use super::output::{Output, Staging, Strip, finish_stores};
use super::{CONSUMER_WARPS, THREADS, become_consumer, is_producer};
use core::f32::consts::LOG2_E;
use layout_dsl::atom::{AnyWidth, SM90_64xNx16_F32BF16BF16_SS};
use layout_dsl::tensor::Fragment;
use layout_dsl::{element::BF16, kernel::hopper::*, kernel::*, prelude::*};

/// (token, depth, head, batch), with the depth contiguous.
pub type Heads = Layout!((u32, 128, u32, u32):(u32, 1, u32, u32));

type Tile<const ROWS: usize> = Layout!(shared_layout((ROWS, 128), 16, K));
type Ring<const ROWS: usize, const STAGES: usize> =
    Smem<BF16, Layout!(shared_layout((ROWS, 128, STAGES), 16, K))>;
/// A value for each of a thread's two rows.
type ByRow = Fragment<f32, Const<2>>;

/// `o = softmax(scale·q·kᵀ)·v`, for 128 queries and `BN` keys at a time. If `CAUSAL`, query `i` sees the keys up
/// to `i`. `scale` must be above 0.
#[kernel(threads = THREADS, blocks_per_sm = 1, instances(<128, false>, <128, true>))]
pub unsafe fn hopper_attention<const BN: usize, const CAUSAL: bool>(
    q: TmaIn<BF16, Heads, Tile<128>>,
    k: TmaIn<BF16, Heads, Tile<BN>>,
    v: TmaIn<BF16, Heads, Tile<BN>>,
    o: TmaOut<BF16, Heads, Strip<32>>,
    scale: f32,
    #[shared] ring_q: Ring<128, 1>,
    #[shared] ring_k: Ring<BN, 2>,
    #[shared] ring_v: Ring<BN, 2>,
    #[shared] staging: Staging<BF16, 32>,
    #[shared] of_q: Pipeline<1>,
    #[shared] of_k: Pipeline<2>,
    #[shared] of_v: Pipeline<2>,
) where
    Const<BN>: AnyWidth,
{
    const { assert!(!CAUSAL || BN.is_multiple_of(128), "only the last tile of keys is masked") };
    let keys = k.layout().extent::<0>().get() as u32;
    let bands = Bands::new(q.layout());
    let last_tile = |band: u32| (if CAUSAL { keys.min(128 * (band + 1)) } else { keys } - 1) / BN as u32;
    let (mut fills_q, mut of_q) = of_q.split(CONSUMER_WARPS);
    let (mut fills_k, mut of_k) = of_k.split(CONSUMER_WARPS);
    let (mut fills_v, mut of_v) = of_v.split(CONSUMER_WARPS);

    let group = warpgroup();
    if group == 0 {
        if is_producer() {
            for [band, head, batch] in bands {
                // In the order of their use, from the last keys to the first.
                fills_k.fill().load(k.tile([last_tile(band), 0, head, batch]), ring_k).commit();
                fills_q.fill().load(q.tile([band, 0, head, batch]), ring_q).commit();
                for tile in (0..last_tile(band) + 1).rev() {
                    if tile > 0 {
                        fills_k.fill().load(k.tile([tile - 1, 0, head, batch]), ring_k).commit();
                    }
                    fills_v.fill().load(v.tile([tile, 0, head, batch]), ring_v).commit();
                }
            }
        }
        return;
    }
    let thread = become_consumer(group);

    let first = get_slice(layout!(make_tiled_mma({ SM90_64xNx16_F32BF16BF16_SS::<BN> }, (2, 1))), thread);
    let second = get_slice(layout!(make_tiled_mma(SM90_64x128x16_F32BF16BF16_RS, (2, 1))), thread);
    let (queries, ring_k) = (first.partition_A(ring_q.slice(coord!(_, _, 0))), first.partition_B(ring_k));
    let ring_v = second.partition_B(ring_v.select(coord!(1, 0, 2)));
    let places = first.partition_C(Tensor::coordinates(shape!(128, BN)));
    let mut scores = first.partition_fragment_C(shape!(128, BN), 0.0f32);
    let mut output = Output::new(staging, thread);

    // The warpgroups start their products in turn, so that one's softmax falls under the other's products.
    let (my_turn, other_turn) = (1 + thread / 128, 2 - thread / 128);
    if my_turn == 2 {
        arrive_group(other_turn, 256);
    }

    for [band, head, batch] in bands {
        let mut sums = second.partition_fragment_C(shape!(128, 128), 0.0f32);
        let mut softmax = Softmax {
            scale: scale * LOG2_E,
            level: fragment(shape!(2), -1e30),
            total: fragment(shape!(2), 0.0),
        };
        let (full_q, full_k) = (of_q.take(), of_k.take());
        first
            .start_gemm(queries, ring_k.slice(coord!(_, _, _, { full_k.stage() })), &mut scores, false)
            .wait();
        of_k.release(full_k);
        unroll!(register in scores.size() => {
            let [row, column] = places.coordinate(register);
            let (query, key) = (128 * band + row as u32, last_tile(band) * BN as u32 + column as u32);
            if key >= keys || (CAUSAL && key > query) {
                scores[register] = f32::NEG_INFINITY;
            }
        });
        softmax.weigh(first, &mut scores);
        // The weights stay in their registers, as operand A of the second product.
        let mut weights = round_to::<BF16, _>(&scores);

        for _ in 0..last_tile(band) {
            let full_k = of_k.take();
            sync_group(my_turn, 256);
            let scoring = first.start_gemm(
                queries,
                ring_k.slice(coord!(_, _, _, { full_k.stage() })),
                &mut scores,
                false,
            );
            let full_v = of_v.take();
            let (a, b) = (
                weights.view().accumulator_as_a(first.tiled, second.tiled),
                ring_v.slice(coord!(_, _, _, { full_v.stage() })),
            );
            let summing = second.start_gemm(a, b, &mut sums, true);
            arrive_group(other_turn, 256);

            scoring.wait_before(&summing);
            of_k.release(full_k);
            let factors = softmax.weigh(first, &mut scores);
            summing.wait();
            of_v.release(full_v);
            if let Some(factors) = factors {
                scale_rows(second, &mut sums, factors);
            }
            weights = round_to::<BF16, _>(&scores);
        }
        of_q.release(full_q);
        let full_v = of_v.take();
        let (a, b) = (
            weights.view().accumulator_as_a(first.tiled, second.tiled),
            ring_v.slice(coord!(_, _, _, { full_v.stage() })),
        );
        let summing = second.start_gemm(a, b, &mut sums, true);
        let inverses = softmax.total.map(|total| recip(first.reduce_row(total, |a, b| a + b)));
        summing.wait();
        of_v.release(full_v);

        scale_rows(second, &mut sums, inverses);
        let rounded = round_to::<BF16, _>(&sums);
        unroll!(strip in 4 => { output.write(&rounded, strip, |warp| o.tile([8 * band + warp, strip, head, batch])) });
    }
    finish_stores();
}

#[inline(always)]
fn scale_rows(
    mma: ThreadSlice<impl Operand>,
    sums: &mut Tensor<impl StorageMut<Element = f32>, impl Layout>,
    factors: ByRow,
) {
    unroll!(row in 2 => { sums.view_mut().rows_and_columns(mma.tiled).slice(coord!(row, _)).update(|sum| sum * factors[row]) });
}

/// A softmax that sees its rows a tile at a time.
struct Softmax {
    /// From a score to a power of 2.
    scale: f32,
    /// The score that has a weight of 1.
    level: ByRow,
    /// Of this thread's weights alone.
    total: ByRow,
}

impl Softmax {
    /// Turns scores into weights. Only when one would pass 2⁸, which is seldom, it gives factors for the sums so far.
    #[inline(always)]
    fn weigh(
        &mut self,
        mma: ThreadSlice<impl Operand>,
        scores: &mut Tensor<impl StorageMut<Element = f32>, impl Layout>,
    ) -> Option<ByRow> {
        let (scale, mut level, mut factors) = (self.scale, self.level, None);
        let mut scores = scores.view_mut().rows_and_columns(mma.tiled);
        unroll!(row in 2 => { level[row] = scores.view().slice(coord!(row, _)).fold(level[row], f32::max) });
        if any(level.zip(&self.level, |new, old| (new - old) * scale).fold(0.0, f32::max) > 8.0) {
            let highest = level.map(|level| mma.reduce_row(level, f32::max));
            let shrink = self.level.zip(&highest, |old, new| exp2((old - new) * scale));
            (self.level, self.total, factors) =
                (highest, self.total.zip(&shrink, |total, factor| total * factor), Some(shrink));
        }
        unroll!(row in 2 => {
            let (mut scores, shift) = (scores.view_mut().slice(coord!(row, _)), self.level[row] * scale);
            scores.update(|score| exp2(fma(score, scale, -shift)));
            self.total[row] = scores.fold(self.total[row], |sum, weight| sum + weight);
        });
        factors
    }
}

/// This block's `[band of 128 queries, head, batch]`s. They come in pairs from opposite ends of a head, which under
/// a causal mask all have the same work.
struct Bands {
    pair: u32,
    is_second: bool,
    counts: [u32; 3],
}

impl Bands {
    #[inline(always)]
    fn new(q: Heads) -> Self {
        let counts = [
            (q.extent::<0>().get() as u32).div_ceil(128),
            q.extent::<2>().get() as u32,
            q.extent::<3>().get() as u32,
        ];
        Bands { pair: block()[0], is_second: false, counts }
    }
}

impl Iterator for Bands {
    type Item = [u32; 3];

    #[inline(always)]
    fn next(&mut self) -> Option<[u32; 3]> {
        let ([bands, heads, batches], pairs) = (self.counts, self.counts[0].div_ceil(2).max(1));
        let (low, rest) = (self.pair % pairs, self.pair / pairs);
        let band = if self.is_second { low } else { bands - 1 - low };
        self.is_second = band != low;
        self.pair += if self.is_second { 0 } else { grid_size()[0] };
        (rest < heads * batches).then(|| [band, rest % heads.max(1), rest / heads.max(1)])
    }
}
