//! A grouped GEMM on MXFP8: each run of rows of A has a matrix B of its own. Hopper has no instruction for the
//! scales, one to 32 values along K, so each product is scaled in registers.

use super::{CONSUMER_WARPS, Rows, THREADS, become_consumer, is_producer};
use layout_dsl::element::{BF16, E4M3, E8M0};
use layout_dsl::{kernel::hopper::*, kernel::*, prelude::*};

/// (N, K, group)
pub type Stack = Layout!((u32, u32, u32):(u32, 1, u32));
pub type ScalesOfA = Layout!(block_scaled_sfa(32, (u32, u32, u32, u32)));
pub type ScalesOfB = Layout!(block_scaled_sfb(32, (u32, u32, u32, u32)));

type Tile = Layout!(shared_layout((128, 128), 8, K));
type Ring = Smem<E4M3, Layout!(shared_layout((128, 128, 4), 8, K))>;

/// Group `g` has the rows from `ends[g - 1]` to `ends[g]`. Launch a block for each 128 columns (x), and along y one
/// for each 128 rows and one more for each group.
#[kernel(threads = THREADS, blocks_per_sm = 1)]
pub unsafe fn grouped(
    a: TmaIn<E4M3, Rows, Tile>,
    b: TmaIn<E4M3, Stack, Tile>,
    scales_a: In<E8M0, ScalesOfA>,
    scales_b: In<E8M0, ScalesOfB>,
    ends: In<u32, Layout!(u32:1)>,
    c: Out<BF16, Rows>,
    #[shared] ring_a: Ring,
    #[shared] ring_b: Ring,
    #[shared] pipeline: Pipeline<4>,
) {
    let [column, band, _] = block();
    let Some((group, first, end)) = find_band(ends, band) else { return };
    let steps = (a.layout().extent::<1>().get() as u32).div_ceil(128);
    let (mut producer, mut consumer) = pipeline.split(CONSUMER_WARPS);

    let role = warpgroup();
    if role == 0 {
        if is_producer() {
            for step in 0..steps {
                let (a, b) = (a.tile_from([first, 128 * step]), b.tile([column, step, group]));
                producer.fill().load(a, ring_a).load(b, ring_b).commit();
            }
        }
        return;
    }
    let thread = become_consumer(role);

    let mma = get_slice(layout!(make_tiled_mma(SM90_64x128x32_F32E4M3E4M3_SS_TN, (2, 1))), thread);
    let (ring_a, ring_b) = (mma.partition_A(ring_a), mma.partition_B(ring_b));
    let places = mma.partition_C(Tensor::coordinates(shape!(128, 128))).rows_and_columns(mma.tiled);
    let row = |mine: u32| first + places.coordinate::<2, _>((mine, 0u32))[0] as u32;
    // The scale layouts are padded to whole tiles. A row past the group's end is not stored, so any scale will do.
    let [upper, lower] = [0, 1].map(|mine| scales_a.slice(coord!({ row(mine).min(end - 1) }, _, 0u32)));
    let scales_b = scales_b.slice(coord!(_, _, group));
    let mut products = mma.partition_fragment_C(shape!(128, 128), 0.0f32);
    let mut sums = products;

    for step in 0..steps {
        let of_columns = mma.partition_C(
            scales_b
                .local_tile(shape!(128, 128), (column, step))
                .compose(layout!((128, 128, 4):(0, 1, 4096))),
        );
        let full = consumer.take();
        // Unrolled, this would keep the scales of all four in registers.
        for k in 0..4u32 {
            let now = coord!(_, _, k, { full.stage() });
            let pending = mma.start_gemm(ring_a.slice(now), ring_b.slice(now), &mut products, false);
            let of_rows = [upper, lower].map(|scales| f32::from(scales.get(128 * step + 32 * k)));
            let of_columns = of_columns.slice(coord!(_, _, _, k)).map(f32::from);
            pending.wait();
            unroll!(value in 64 => { sums[value] = fma(products[value] * of_rows[value as usize / 2 % 2], of_columns[value], sums[value]) });
        }
        consumer.release(full);
    }

    // The rows of the next group are another block's, so TMA cannot clip them.
    let (rounded, tile) = (
        round_to::<BF16, _>(&sums),
        c.domain_offset((first, 0u32)).ragged_tile(shape!(128, 128), (0u32, column)),
    );
    let (from, to) =
        (rounded.view().rows_and_columns(mma.tiled), mma.partition_C(tile).rows_and_columns(mma.tiled));
    unroll!(mine in 2 => {
        if row(mine) < end {
            copy(&from.slice(coord!(mine, _)), &mut to.slice(coord!(mine, _)));
        }
    });
}

/// The group of a band of up to 128 rows, its first row, and the group's end.
#[inline(always)]
fn find_band(ends: In<u32, Layout!(u32:1)>, mut band: u32) -> Option<(u32, u32, u32)> {
    let mut start = 0;
    for (group, end) in (0..).zip(ends.iter()) {
        assert!(start <= end, "the groups' ends must not fall");
        match band.checked_sub((end - start).div_ceil(128)) {
            Some(later) => (band, start) = (later, end),
            None => return Some((group, start + 128 * band, end)),
        }
    }
    None
}
