//! `C = A·Bᵀ` on row-major E4M3 matrices with blockwise scales: one for each 1×128 block of A and
//! each 128×128 block of B. A tile along K is one block, so its sums are scaled once.

use layout_dsl::element::{E4M3, F16};
use layout_dsl::{Multiple, atom::SM75_U32x4_LDSM_N, kernel::*, prelude::*};

/// A row-major matrix whose rows are whole vectors of `N` elements.
pub type Matrix<const N: usize> = Layout!((u32, Multiple<N>):(Multiple<N>, 1));
pub type ScalesOfA = Layout!(blockwise_sfa((1, 128, 128), MN, (u32, u32, u32)));
pub type ScalesOfB = Layout!(blockwise_sfb((1, 128, 128), MN, (u32, u32, u32)));

const BM: usize = 64;
const STAGES: usize = 4;

/// An operand's tiles in shared memory: (rows, 128, stage).
type Ring<const ROWS: usize> =
    Smem<E4M3, Layout!(tile_to_shape(Sw<3,4,3> o (8,128):(128,1), (ROWS, 128, STAGES)))>;

/// For any M, any N that is a multiple of 8, and any K that is a multiple of 16. Launch a block for
/// each 64×128 tile of C, with x along M.
#[kernel(threads = 256, blocks_per_sm = 1)]
pub unsafe fn gemm_fp8(
    a: In<E4M3, Matrix<16>>,
    b: In<E4M3, Matrix<16>>,
    scales_a: In<f32, ScalesOfA>,
    scales_b: In<f32, ScalesOfB>,
    c: Out<F16, Matrix<8>>,
    #[shared] ring_a: Ring<BM>,
    #[shared] ring_b: Ring<128>,
) {
    let mma = get_slice(layout!(make_tiled_mma(SM89_16x8x32_F32E4M3E4M3F32_TN, (2,4), <32,64,32>)), thread());
    let ldmatrix = copy_atom(SM75_U32x4_LDSM_N, Const::<8>);
    let load_a = get_slice(make_tiled_copy_A(ldmatrix, mma.tiled), thread());
    let load_b = get_slice(make_tiled_copy_B(ldmatrix, mma.tiled), thread());

    let [m, n, _] = block();
    let (a, b) =
        (a.ragged_tile(shape!(BM, 128), coord!(m, _)), b.ragged_tile(shape!(128, 128), coord!(n, _)));
    let (rows_a, rows_b) = (load_a.partition_S(ring_a), load_b.partition_S(ring_b));
    let mut values_a = mma.partition_fragment_A(shape!(BM, 128), E4M3(0));
    let mut values_b = mma.partition_fragment_B(shape!(128, 128), E4M3(0));
    let mut sums = mma.partition_fragment_C(shape!(BM, 128), 0.0f32);
    let (tiles, stages) = (a.extent::<2>().get() as u32, STAGES as u32);

    // The row of the tile that each of this thread's rows of sums is.
    let places = mma.partition_C(Tensor::coordinates(shape!(BM, 128))).rows_and_columns(mma.tiled);
    let last_row = scales_a.extent::<0>().get() as u32 - 1;

    unroll!(tile in layout!(STAGES - 1) => {
        fetch(a, ring_a, tile);
        fetch(b, ring_b, tile);
        commit_copies();
    });
    for tile in 0..tiles {
        // The scales are read before the barrier, or `ptxas` would put the loads where the sums must wait for them.
        let (mut scales, scale_b) =
            (fragment(places.extent::<0>(), 0.0), scales_b.get((n * 128, (0u32, tile), 0u32)));
        unroll!(row in scales.size() => {
            let [in_tile, _] = places.coordinate((row, 0u32));
            scales[row] = scales_a.get(((m * BM as u32 + in_tile as u32).min(last_row), (0u32, tile), 0u32));
        });

        wait_for_copies(STAGES - 2);
        sync_threads();
        fetch(a, ring_a, tile + (stages - 1));
        fetch(b, ring_b, tile + (stages - 1));
        commit_copies();

        let mut unscaled = fragment(sums.layout(), 0.0f32);
        unroll!(step in values_a.extent::<2>() => {
            let (from, now) = (coord!(_, _, step, { tile % stages }), coord!(_, _, step));
            load_a.load_matrices(&rows_a.slice(from), &mut values_a.view_mut().retile_D(load_a.tiled).slice(now));
            load_b.load_matrices(&rows_b.slice(from), &mut values_b.view_mut().retile_D(load_b.tiled).slice(now));
            mma.gemm(&values_a.view().slice(now), &values_b.view().slice(now), &mut unscaled);
        });

        let (mut sums, unscaled) =
            (sums.view_mut().rows_and_columns(mma.tiled), unscaled.view().rows_and_columns(mma.tiled));
        unroll!(row in scales.size() => {
            let (row, scale) = (coord!(row, _), scales[row] * scale_b);
            sums.view_mut().slice(row).update_with(&unscaled.slice(row), |sum, product| fma(product, scale, sum));
        });
    }
    copy(&round_to::<F16, _>(&sums), &mut mma.partition_C(c.ragged_tile(shape!(BM, 128), (m, n))));
}

/// Starts to copy one of an operand's `tiles` into its stage, if there is such a tile.
#[inline(always)]
fn fetch(tiles: In<E4M3, impl Layout, impl Edge>, ring: Smem<E4M3, impl Layout>, tile: u32) {
    let by = get_slice(layout!(make_tiled_copy(16, (32,8):(8,1), (1,16):(16,1))), thread());
    if i64::from(tile) < tiles.extent::<2>().get() {
        let mut stage = by.partition_D(ring).slice(coord!(_, _, _, { tile % STAGES as u32 }));
        by.copy_async(&by.partition_S(tiles).slice(coord!(_, _, _, tile)), &mut stage);
    }
}
