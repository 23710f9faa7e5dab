//! `C = A·Bᵀ` on row-major E4M3 matrices with blockwise scales: one for each 1×128 block of A and
//! each 128×128 block of B. A tile along K is one block, so its sums are scaled once.

use crate::grid::{block, sync_threads, thread};
use crate::parameters::{Bytes, Halves, ScalesOfA, ScalesOfB};
use layout_dsl::atom::SM75_U32x4_LDSM_N;
use layout_dsl::element::{E4M3, F16};
use layout_dsl::launch::Argument;
use layout_dsl::nvptx::{SharedMemory, commit_copies, round_to_f16, wait_for_copies};
use layout_dsl::prelude::*;
use layout_dsl::tensor::{Cells, Ref};
use layout_dsl::tiled;

/// One block's product: `a` is (BM, 128, tiles along K), `b` is (BN, 128, tiles) and `c` is (BM, BN).
/// `scales_a` is (BM, BN, tiles): the scale of A that each element of C gets. `scales_b` is (BN, tiles).
///
/// # Safety
/// All 256 threads of the block must call this, with shared memory for `STAGES` tiles of both
/// operands, which must be in global memory. There must be at least one tile.
#[inline(always)]
unsafe fn multiply<const BM: usize, const BN: usize, const STAGES: usize>(
    a: Tensor<Ref<E4M3>, impl Layout, impl Edge>,
    b: Tensor<Ref<E4M3>, impl Layout, impl Edge>,
    scales_a: Tensor<Ref<f32>, impl Layout, impl Edge>,
    scales_b: Tensor<Ref<f32>, impl Layout, impl Edge>,
    c: Tensor<Cells<F16>, impl Layout, impl Edge>,
) where
    Const<BM>: Static,
    Const<BN>: Static,
    Const<STAGES>: Static,
{
    layout_dsl::validate::assert_divides(layout!(128:1), Const::<BN>);
    let fetch = layout!(make_tiled_copy(16, (32,8):(8,1), (1,16):(16,1)));
    let mma = layout!(make_tiled_mma(SM89_16x8x32_F32E4M3E4M3F32_TN, (2,4), <32,64,32>));
    let load = copy_atom(SM75_U32x4_LDSM_N, Const::<8>);
    let (load_a, load_b) = (make_tiled_copy_A(load, mma), make_tiled_copy_B(load, mma));
    let swizzled = layout!(Sw<3,4,3> o (8,128):(128,1));

    let mut values_a = partition_fragment_A(mma, shape!(BM, 128), E4M3(0));
    let mut values_b = partition_fragment_B(mma, shape!(BN, 128), E4M3(0));
    let mut sums = partition_fragment_C(mma, shape!(BM, BN), 0.0);
    let (thread, tiles, stages) = (thread(), a.extent::<2>().get() as u32, STAGES as u32);

    // SAFETY: the caller's promises. Tiles and stages are counted below their numbers, no branch
    // depends on the thread, and a barrier stands between filling a stage and reading it.
    unsafe {
        core::hint::assert_unchecked(tiles > 0);
        let mut shared = SharedMemory::dynamic();
        let staged_a = shared.tensor(layout!(tile_to_shape(swizzled, (BM, 128, STAGES))));
        let staged_b = shared.tensor(layout!(tile_to_shape(swizzled, (BN, 128, STAGES))));

        let (from_a, to_a) =
            (a.partition_S_unchecked(fetch, thread), staged_a.partition_D_unchecked(fetch, thread));
        let (from_b, to_b) =
            (b.partition_S_unchecked(fetch, thread), staged_b.partition_D_unchecked(fetch, thread));
        macro_rules! fetch {
            ($tile:expr) => {
                if $tile < tiles {
                    let (tile, stage) = (coord!(_, _, _, { $tile }), coord!(_, _, _, { $tile % stages }));
                    tiled::copy_async(fetch, &from_a.slice_unchecked(tile), &mut to_a.slice_unchecked(stage));
                    tiled::copy_async(fetch, &from_b.slice_unchecked(tile), &mut to_b.slice_unchecked(stage));
                }
                commit_copies();
            };
        }
        let (rows_a, rows_b) =
            (staged_a.partition_S_unchecked(load_a, thread), staged_b.partition_S_unchecked(load_b, thread));
        let scales_a = scales_a.partition_C_unchecked(mma, thread);

        unroll!(tile in layout!(STAGES - 1) => { fetch!(tile); });
        for tile in 0..tiles {
            // A's scale is the same along a row of C, and B's in the whole tile. They are read before
            // the barrier, or `ptxas` would put the loads where the sums must wait for them.
            let of_rows =
                scales_a.slice_unchecked(coord!(_, _, _, tile)).rows_and_columns(mma).slice(coord!(_, 0));
            let (mut row_scales, scale_b) =
                (fragment(of_rows.layout(), 0.0), scales_b.get_unchecked((0u32, tile)));
            copy(&of_rows, &mut row_scales);

            wait_for_copies(const { STAGES - 2 });
            sync_threads();
            fetch!(tile + (stages - 1));

            let mut unscaled = fragment(sums.layout(), 0.0f32);
            unroll!(step in values_a.extent::<2>() => {
                let (from, now) = (coord!(_, _, step, { tile % stages }), coord!(_, _, step));
                tiled::load_matrices(load_a, &rows_a.slice_unchecked(from), &mut values_a.view_mut().retile_D(load_a).slice(now));
                tiled::load_matrices(load_b, &rows_b.slice_unchecked(from), &mut values_b.view_mut().retile_D(load_b).slice(now));
                tiled::gemm(mma, &values_a.view().slice(now), &values_b.view().slice(now), &mut unscaled);
            });

            let (mut sums, unscaled) =
                (sums.view_mut().rows_and_columns(mma), unscaled.view().rows_and_columns(mma));
            unroll!(row in row_scales.size() => {
                let (row, scale) = (coord!(row, _), row_scales[row] * scale_b);
                let add = |sum: f32, product: f32| sum + product * scale;
                sums.view_mut().slice(row).update_with(&unscaled.slice(row), add);
            });
        }
        copy(&round_to_f16(&sums), &mut c.partition_C_unchecked(mma, thread));
    }
}

/// For any M, any N that is a multiple of 8, and any K above 0 that is a multiple of 16.
///
/// # Safety
/// Launch a block of 256 threads with 96 KiB of shared memory for each 64×128 tile of C, x along M.
/// The buffers must hold their layouts, which are of one problem. A, B and C must be 16-byte aligned,
/// and C distinct from the others.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn gemm_fp8(
    a: *const E4M3,
    b: *const E4M3,
    scales_a: *const f32,
    scales_b: *const f32,
    c: *mut F16,
    layout_a: Argument<Bytes>,
    layout_b: Argument<Bytes>,
    sfa: Argument<ScalesOfA>,
    sfb: Argument<ScalesOfB>,
    layout_c: Argument<Halves>,
) {
    let ((m, n), tile, tile_b) = (block(), shape!(64, 128), shape!(128, 128));
    let (sfa, sfb, layout_c) = (sfa.layout(), sfb.layout(), layout_c.layout());
    // The scales by (M, N, block along K) and by (N, block along K). A's do not change along N.
    let by_row = layout!(make_layout(get(sfa, 0), size(layout_c, 1):0, get(sfa, 1, 1)));
    let by_column = layout!(make_layout(get(sfb, 0), get(sfb, 1, 1)));
    // SAFETY: the launch's promises, and blocks own disjoint tiles of C.
    unsafe {
        multiply::<64, 128, 4>(
            Tensor::from_ptr(a, layout_a.layout())
                .assume_aligned::<16>()
                .ragged_tile_unchecked(tile, coord!(m, _)),
            Tensor::from_ptr(b, layout_b.layout())
                .assume_aligned::<16>()
                .ragged_tile_unchecked(tile_b, coord!(n, _)),
            Tensor::from_ptr(scales_a, by_row).ragged_tile_unchecked(tile, coord!(m, n)),
            Tensor::from_ptr(scales_b, by_column).ragged_tile_unchecked(shape!(128,), coord!(n,)),
            Tensor::from_mut_ptr(c, layout_c)
                .assume_aligned::<16>()
                .ragged_tile_unchecked(tile, coord!(m, n)),
        );
    }
}
