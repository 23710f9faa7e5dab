//! FlashAttention-2, forward: a block of four warps takes 128 queries through the keys, 64 at a time.

use core::f32::consts::{LN_2, LOG2_E};
use layout_dsl::atom::{SM75_U16x8_LDSM_T, SM75_U32x4_LDSM_N};
use layout_dsl::tensor::{Fragment, FragmentC};
use layout_dsl::{Multiple, element::F16, kernel::*, prelude::*};

/// (token, depth, head, batch), with the depth contiguous.
pub type Heads<const D: usize> = Layout!((u32, D, u32, u32):(Multiple<8>, 1, Multiple<8>, Multiple<8>));
/// (token, head, batch).
pub type Tokens = Layout!((u32, u32, u32):(1, u32, u32));

pub const BM: usize = 128;
const BN: usize = 64;

type Staged<const ROWS: usize, const D: usize> =
    Smem<F16, Layout!(tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (ROWS, D)))>;
/// The warps stand one below another, so that no row of scores leaves its warp.
type Mma = Layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (4,1,1), <64,16,16>));
type Sums<const N: usize> = FragmentC<f32, Mma, (Const<BM>, Const<N>)>;
/// A value for each of a thread's rows of sums.
type ByRow = Fragment<f32, Const<4>>;

/// `o = softmax(scale·q·kᵀ)·v`, and the logarithm of each softmax's denominator. If `CAUSAL`, query `i`
/// sees the keys up to `i`. `scale` must be above 0, and `k` and `v` have one layout.
///
/// Launch a block for each 128 queries (x), head (y) and batch (z).
#[kernel(threads = 128, instances(<64, false>, <64, true>, <128, false>, <128, true>))]
pub unsafe fn attention<const D: usize, const CAUSAL: bool>(
    q: In<F16, Heads<D>>,
    k: In<F16, Heads<D>>,
    v: In<F16, Heads<D>>,
    o: Out<F16, Heads<D>>,
    log_sum_exp: Out<f32, Tokens>,
    scale: f32,
    #[shared] staged_q: Staged<BM, D>,
    #[shared] staged_k: Staged<BN, D>,
    #[shared] staged_v: Staged<BN, D>,
) where
    Const<D>: Static,
{
    let mma: ThreadSlice<Mma> =
        get_slice(layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (4,1,1), <64,16,16>)), thread());
    let fetch = get_slice(layout!(make_tiled_copy(8, (16,8):(8,1), (1,8))), thread());
    let load_q = get_slice(make_tiled_copy_A(copy_atom(SM75_U32x4_LDSM_N, Const::<16>), mma.tiled), thread());
    let load_k = get_slice(make_tiled_copy_B(copy_atom(SM75_U32x4_LDSM_N, Const::<16>), mma.tiled), thread());
    let load_v = get_slice(make_tiled_copy_B(copy_atom(SM75_U16x8_LDSM_T, Const::<16>), mma.tiled), thread());

    // Under a causal mask the last queries have the most work, so they start first.
    let [x, head, batch] = block();
    let (band, this_head) = (grid_size()[0] - 1 - x, coord!(_, _, head, batch));
    let keys = k.extent::<0>().get() as u32;
    assert!(keys > 0 && v.layout() == k.layout(), "there must be a key, and K and V must have one layout");
    let (mut tiles, mut unmasked) = (keys.div_ceil(BN as u32), (keys - 1) / BN as u32);
    if CAUSAL {
        (tiles, unmasked) = (tiles.min((band + 1) * (BM / BN) as u32), unmasked.min(band * (BM / BN) as u32));
    }

    let from_q = fetch.partition_S(q.slice(this_head).ragged_tile(shape!(BM, D), coord!(band, 0)));
    let from_k = fetch.partition_S(k.slice(this_head).ragged_tile(shape!(BN, D), coord!(_, 0)));
    let from_v = fetch.partition_S(v.slice(this_head).ragged_tile(shape!(BN, D), coord!(_, 0)));
    let (mut to_k, mut to_v) = (fetch.partition_D(staged_k), fetch.partition_D(staged_v));
    let (rows_q, rows_k) = (load_q.partition_S(staged_q), load_k.partition_S(staged_k));
    let rows_v = load_v.partition_S(staged_v.select(coord!(1, 0)));
    fetch.copy_async(&from_q, &mut fetch.partition_D(staged_q));
    fetch.copy_async(&from_k.slice(coord!(_, _, _, { tiles - 1 })), &mut to_k);
    commit_copies();

    let mut queries = mma.partition_fragment_A(shape!(BM, D), F16(0));
    let mut key_values = mma.partition_fragment_B(shape!(BN, D), F16(0));
    let mut values = mma.partition_fragment_B(shape!(D, BN), F16(0));
    let mut sums = mma.partition_fragment_C(shape!(BM, D), 0.0f32);
    let mut softmax = Softmax {
        mma,
        scale: scale * LOG2_E,
        level: fragment(shape!(4), -1e30),
        total: fragment(shape!(4), 0.0),
    };
    let places = mma.partition_C(Tensor::coordinates(shape!(BM, BN)));

    // At depth 64 there are registers to keep the queries in.
    if D <= 64 {
        wait_for_copies(0);
        sync_threads();
        load_q.load_matrices(&rows_q, &mut queries.view_mut().retile_D(load_q.tiled));
    }

    // Two copies of the loop, from the last tile to the first: the tiles that need a mask, then the others.
    unroll!(phase in 2 => {
        let masked = phase == 0;
        for tile in (if masked { unmasked..tiles } else { 0..unmasked }).rev() {
            wait_for_copies(0);
            sync_threads();
            // SAFETY: the tile is one of V's, and only the last, which is masked, can be cut.
            unsafe {
                // Seeing the loop's own index, LLVM would keep a pointer for each row, and those would spill.
                let next = from_v.slice_unchecked(coord!(_, _, _, { shuffle(tile, 0) }));
                match masked {
                    true => fetch.copy_async(&next, &mut to_v),
                    false => fetch.copy_async(&next.exact().unwrap_unchecked(), &mut to_v),
                }
            }
            commit_copies();

            let mut scores = mma.partition_fragment_C(shape!(BM, BN), 0.0f32);
            unroll!(step in queries.extent::<2>() => {
                let step = coord!(_, _, step);
                if D > 64 {
                    load_q.load_matrices(&rows_q.slice(step), &mut queries.view_mut().retile_D(load_q.tiled).slice(step));
                }
                load_k.load_matrices(&rows_k.slice(step), &mut key_values.view_mut().retile_D(load_k.tiled).slice(step));
                mma.gemm(&queries.view().slice(step), &key_values.view().slice(step), &mut scores);
            });
            if masked {
                unroll!(register in scores.size() => {
                    let [row, column] = places.coordinate(register);
                    let (query, key) = (band * BM as u32 + row as u32, tile * BN as u32 + column as u32);
                    if key >= keys || (CAUSAL && key > query) {
                        scores[register] = f32::NEG_INFINITY;
                    }
                });
            }

            wait_for_copies(0);
            sync_threads();
            if tile > 0 {
                // SAFETY: a tile of K before another is whole.
                let next = unsafe { from_k.slice_unchecked(coord!(_, _, _, { tile - 1 })).exact().unwrap_unchecked() };
                fetch.copy_async(&next, &mut to_k);
                commit_copies();
            }

            softmax.weigh(&mut scores, &mut sums);
            // The weights stay in their registers, as operand A of the second product.
            let weights = round_to::<F16, _>(&scores);
            let weights = weights.view().accumulator_as_a(mma.tiled, mma.tiled);
            unroll!(step in weights.extent::<2>() => {
                let step = coord!(_, _, step);
                load_v.load_matrices(&rows_v.slice(step), &mut values.view_mut().retile_D(load_v.tiled).slice(step));
                mma.gemm(&weights.slice(step), &values.view().slice(step), &mut sums);
            });
        }
    });

    let logarithms = softmax.finish(&mut sums);
    let mut to_logarithms = log_sum_exp.slice(coord!(_, head, batch)).ragged_tile(shape!(BM,), band);
    unroll!(row in logarithms.size() => {
        let [query, column] = places.rows_and_columns(mma.tiled).coordinate((row, 0u32));
        if column == 0 && to_logarithms.contains(query) {
            to_logarithms.set(query, logarithms[row]);
        }
    });

    // Through Q's buffer, so that whole rows are written at once.
    copy(&round_to::<F16, _>(&sums), &mut mma.partition_C(staged_q));
    sync_threads();
    let to_o = o.slice(this_head).ragged_tile(shape!(BM, D), coord!(band, 0));
    fetch.copy(&fetch.partition_S(staged_q), &mut fetch.partition_D(to_o));
}

/// A softmax that sees its rows a tile at a time.
struct Softmax {
    mma: ThreadSlice<Mma>,
    /// From a score to a power of 2.
    scale: f32,
    /// The score that has a weight of 1.
    level: ByRow,
    /// Of this thread's weights alone.
    total: ByRow,
}

impl Softmax {
    /// Turns scores into weights. The sums so far are rescaled only when a weight would pass 2⁸, which is seldom.
    #[inline(always)]
    fn weigh(
        &mut self,
        scores: &mut Sums<BN>,
        sums: &mut Tensor<impl StorageMut<Element = f32>, impl Layout>,
    ) {
        let Softmax { mma, scale, mut level, .. } = *self;
        let mut scores = scores.view_mut().rows_and_columns(mma.tiled);
        unroll!(row in level.size() => { level[row] = scores.view().slice(coord!(row, _)).fold(level[row], f32::max) });
        if any(level.zip(&self.level, |new, old| (new - old) * scale).fold(0.0, f32::max) > 8.0) {
            unroll!(row in level.size() => {
                let highest = mma.reduce_row(level[row], f32::max);
                let factor = exp2((self.level[row] - highest) * scale);
                (self.level[row], self.total[row]) = (highest, self.total[row] * factor);
                sums.view_mut().rows_and_columns(mma.tiled).slice(coord!(row, _)).update(|sum| sum * factor);
            });
        }
        unroll!(row in level.size() => {
            let (mut scores, shift) = (scores.view_mut().slice(coord!(row, _)), self.level[row] * scale);
            scores.update(|score| exp2(fma(score, scale, -shift)));
            self.total[row] = scores.fold(self.total[row], |sum, weight| sum + weight);
        });
    }

    /// Divides each row of sums by its total weight, and gives its log-sum-exp.
    #[inline(always)]
    fn finish(mut self, sums: &mut Tensor<impl StorageMut<Element = f32>, impl Layout>) -> ByRow {
        unroll!(row in self.total.size() => {
            self.total[row] = self.mma.reduce_row(self.total[row], |a, b| a + b);
            let inverse = recip(self.total[row]);
            sums.view_mut().rows_and_columns(self.mma.tiled).slice(coord!(row, _)).update(|sum| sum * inverse);
        });
        self.level.zip(&self.total, |level, total| fma(level, self.scale, log2(total)) * LN_2)
    }
}
