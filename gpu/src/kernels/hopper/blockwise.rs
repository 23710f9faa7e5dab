//! `C = A·Bᵀ` on E4M3 with a scale for each 1×128 block of A and each 128×128 block of B. A warpgroup scales
//! half a tile's products while the other has the tensor cores. Launch it as `hopper_gemm`, in clusters of 2.

use super::output::{Output, Staging, Strip, finish_stores};
use super::{CONSUMER_WARPS, Rows, THREADS, among_consumers, become_consumer, is_producer, tiles::Tiles};
use layout_dsl::element::{BF16, E4M3};
use layout_dsl::tensor::Fragment;
use layout_dsl::{kernel::hopper::*, kernel::*, prelude::*};

pub type ScalesOfA = Layout!(blockwise_sfa((1, 128, 128), MN, (u32, u32, u32)));
pub type ScalesOfB = Layout!(blockwise_sfb((1, 128, 128), K, (u32, u32, u32)));

type Tile<const ROWS: usize> = Layout!(shared_layout((ROWS, 128), 8, K));
type Ring<const ROWS: usize, const STAGES: usize> =
    Smem<E4M3, Layout!(shared_layout((ROWS, 128, STAGES), 8, K))>;

/// A tile of C is 128×`BN`, which is whole blocks of B. The blocks of a cluster share their tiles of B.
#[kernel(threads = THREADS, blocks_per_sm = 1, cluster = 2, instances(<256, 4>))]
pub unsafe fn blockwise<const BN: usize, const STAGES: usize>(
    a: TmaIn<E4M3, Rows, Tile<128>>,
    b: TmaIn<E4M3, Rows, Tile<BN>, 2>,
    scales_a: NarrowIn<f32, ScalesOfA>,
    scales_b: NarrowIn<f32, ScalesOfB>,
    c: TmaOut<BF16, Rows, Strip<64>>,
    #[shared] ring_a: Ring<128, STAGES>,
    #[shared] ring_b: Ring<BN, STAGES>,
    #[shared] staging: Staging<BF16, 64>,
    #[shared] pipeline: Pipeline<STAGES, 2>,
) where
    Const<BN>: Static,
    Const<STAGES>: Static,
{
    let [m, n, k] =
        [c.layout().extent::<0>().get(), c.layout().extent::<1>().get(), a.layout().extent::<1>().get()];
    let tiles = Tiles::new([(m as u32).div_ceil(128), (n as u32).div_ceil(BN as u32)], 2);
    let steps = (k as u32).div_ceil(128).max(1);
    assert!(scales_a.extent::<1>().get().min(scales_b.extent::<1>().get()) >= k, "the scales must cover K");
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
            producer.finish();
        }
        return;
    }
    let thread = become_consumer(group);

    let mma = get_slice(layout!(make_tiled_mma(SM90_64x128x32_F32E4M3E4M3_SS_TN, (2, 1))), thread);
    let (ring_a, ring_b) =
        (mma.partition_A(ring_a), mma.partition_B(ring_b.local_tile(shape!(128, 128), coord!(_, 0, _))));
    let places = mma.partition_C(Tensor::coordinates(shape!(128, 128))).rows_and_columns(mma.tiled);
    let mut products = mma.partition_fragment_C(shape!(128, 128), 0.0f32);
    let blocks = layout!(BN / 128);

    for [row, column] in tiles {
        // Past the edge any scale will do, since TMA stores nothing there.
        let my_row =
            |mine: u32| (128 * row + places.coordinate::<2, _>((mine, 0u32))[0] as u32).min(m as u32 - 1);
        let my_column = |block: u32| (BN as u32 * column + 128 * block).min(n as u32 - 1);
        // Four lanes have the same rows, so each loads the scales of one of four steps, four steps ahead.
        // Loading those of A in every step is 2 to 9% slower.
        let scales_from = |first: u32| {
            let step = (first + lane() % 4).min(steps - 1);
            // SAFETY: the scales cover K.
            unsafe { (read(scales_a, shape!(2), my_row, step), read(scales_b, blocks, my_column, step)) }
        };
        let (mut sums, mut next) = (mma.partition_fragment_C(shape!(128, BN), 0.0f32), scales_from(0));
        let mut held = fragment(shape!(2, BN / 128), 0.0f32);

        for step in 0..steps {
            if step % 4 == 0 {
                let (of_a, of_b) = &next;
                unroll!(block in blocks => {
                    unroll!(mine in 2 => { held[(mine, block)] = of_a[mine] * of_b[block] });
                });
                next = scales_from(step + 4);
            }
            let holder = lane() & !3 | step & 3;
            let full = consumer.take();
            let (stage, mut full) = (full.stage(), Some(full));
            unroll!(block in blocks => {
                let b = ring_b.slice(coord!(_, _, _, block, stage));
                let pending = mma.start_gemm(ring_a.slice(coord!(_, _, _, stage)), b, &mut products, false);
                let scales = [shuffle(held[(0u32, block)], holder), shuffle(held[(1u32, block)], holder)];
                pending.wait();
                if block + 1 == BN as u32 / 128 && let Some(full) = full.take() {
                    consumer.release(full);
                }
                let mut sums = sums.view_mut().slice(coord!(_, _, block)).compose(products.layout()).rows_and_columns(mma.tiled);
                unroll!(mine in 2 => {
                    let (scale, products) = (scales[mine as usize], products.view().rows_and_columns(mma.tiled).slice(coord!(mine, _)));
                    sums.view_mut().slice(coord!(mine, _)).update_with(&products, |sum, product| fma(product, scale, sum));
                });
            });
        }
        // Making it here keeps the stores' addresses out of the main loop's registers, so nothing spills.
        // A tile has an even number of strips, so the buffers still take turns.
        let mut output = Output::new(staging, among_consumers(warpgroup()));
        let rounded = round_to::<BF16, _>(&sums);
        unroll!(strip in layout!(BN / 64) => {
            output.write(&rounded, strip, |warp| c.tile([8 * row + warp, BN as u32 / 64 * column + strip]));
        });
    }
    finish_stores();
}

/// The scales of `count` rows for one step.
///
/// # Safety
/// They must reach that far along K.
#[inline(always)]
unsafe fn read<Count: Operand>(
    scales: NarrowIn<f32, impl Layout>,
    count: Count,
    row: impl Fn(u32) -> u32,
    step: u32,
) -> Fragment<f32, Count> {
    let mut found = fragment(count, 0.0);
    // SAFETY: the caller's promise.
    unroll!(index in found.size() => { found[index] = unsafe { scales.slice(coord!({ row(index) }, _, 0u32)).get_unchecked(((0u32, step),)) } });
    found
}
