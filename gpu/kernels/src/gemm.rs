//! `C = A·Bᵀ` on row-major f16 matrices with f32 sums: `cp.async` into a ring of stages, `ldmatrix`
//! one step ahead of `mma.sync`, and 2×2 warps.

use crate::grid::{block, sync_threads, thread};
use crate::parameters::Halves;
use layout_dsl::element::F16;
use layout_dsl::launch::Argument;
use layout_dsl::nvptx::{SharedMemory, commit_copies, round_to_f16, wait_for_copies};
use layout_dsl::prelude::*;
use layout_dsl::tensor::{Cells, Ref};
use layout_dsl::tiled;

/// One block's product: `a` is (BM, BK, tiles along K), `b` is (BN, BK, tiles) and `c` is (BM, BN).
/// There must be at least one tile.
///
/// # Safety
/// All 128 threads of the block must call this, with shared memory for `STAGES` tiles of both
/// operands, which must be in global memory.
#[inline(always)]
unsafe fn multiply<const BM: usize, const BN: usize, const BK: usize, const STAGES: usize>(
    a: Tensor<Ref<F16>, impl Layout, impl Edge>,
    b: Tensor<Ref<F16>, impl Layout, impl Edge>,
    c: Tensor<Cells<F16>, impl Layout, impl Edge>,
) where
    Const<BM>: Static,
    Const<BN>: Static,
    Const<BK>: Static,
    Const<STAGES>: Static,
{
    let fetch = layout!(make_tiled_copy(8, (16,8):(8,1), (1,8):(8,1)));
    let mma = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2), <32,32,16>));
    // With the MMA spelled out, the macro computes these, which compiles quicker than `mma` would.
    let load_a = layout!(make_tiled_copy_A(copy_atom(SM75_U32x4_LDSM_N, 16), make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2), <32,32,16>)));
    let load_b = layout!(make_tiled_copy_B(copy_atom(SM75_U32x4_LDSM_N, 16), make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2), <32,32,16>)));
    let swizzled = layout!(Sw<3,3,3> o (8,64):(64,1));

    let mut values_a = partition_fragment_A(mma, shape!(BM, BK), F16(0));
    let mut values_b = partition_fragment_B(mma, shape!(BN, BK), F16(0));
    let mut sums = partition_fragment_C(mma, shape!(BM, BN), 0.0f32);
    let (thread, tiles, stages) = (thread(), a.extent::<2>().get() as u32, STAGES as u32);
    let steps = values_a.extent::<2>();

    // SAFETY: the caller's promises. Tiles and stages are counted below their numbers, no branch
    // depends on the thread, and a barrier stands between filling a stage and reading it.
    unsafe {
        core::hint::assert_unchecked(tiles > 0);
        let mut shared = SharedMemory::dynamic();
        let staged_a = shared.tensor(layout!(tile_to_shape(swizzled, (BM, BK, STAGES))));
        let staged_b = shared.tensor(layout!(tile_to_shape(swizzled, (BN, BK, STAGES))));

        let (from_a, to_a) =
            (a.partition_S_unchecked(fetch, thread), staged_a.partition_D_unchecked(fetch, thread));
        let (from_b, to_b) =
            (b.partition_S_unchecked(fetch, thread), staged_b.partition_D_unchecked(fetch, thread));
        // Past the last tile it commits an empty group, which keeps the count of groups in step.
        macro_rules! fetch {
            ($tile:expr, $stage:expr) => {
                if $tile < tiles {
                    let (tile, stage) = (coord!(_, _, _, { $tile }), coord!(_, _, _, $stage));
                    tiled::copy_async(fetch, &from_a.slice_unchecked(tile), &mut to_a.slice_unchecked(stage));
                    tiled::copy_async(fetch, &from_b.slice_unchecked(tile), &mut to_b.slice_unchecked(stage));
                }
                commit_copies();
            };
        }
        let (rows_a, rows_b) =
            (staged_a.partition_S_unchecked(load_a, thread), staged_b.partition_S_unchecked(load_b, thread));
        macro_rules! load {
            ($step:expr, $stage:expr) => {
                let (stage, step) = (coord!(_, _, _, $stage), coord!(_, _, $step));
                let (to_a, to_b) =
                    (values_a.view_mut().retile_D(load_a), values_b.view_mut().retile_D(load_b));
                tiled::load_matrices(
                    load_a,
                    &rows_a.slice_unchecked(stage).slice_unchecked(step),
                    &mut to_a.slice_unchecked(step),
                );
                tiled::load_matrices(
                    load_b,
                    &rows_b.slice_unchecked(stage).slice_unchecked(step),
                    &mut to_b.slice_unchecked(step),
                );
            };
        }

        unroll!(stage in layout!(STAGES - 1) => { fetch!(stage, stage); });
        wait_for_copies(const { STAGES - 2 });
        sync_threads();
        let (mut read, mut write) = (0, stages - 1);
        load!(0u32, read);
        for tile in 0..tiles {
            unroll!(step in steps => {
                let next = (step + 1) % steps.get() as u32;
                if next == 0 {
                    wait_for_copies(const { STAGES - 2 });
                    sync_threads();
                    (write, read) = (read, if read + 1 == stages { 0 } else { read + 1 });
                }
                load!(next, read);
                if step == 0 {
                    fetch!(tile + (stages - 1), write);
                }
                let now = coord!(_, _, step);
                tiled::gemm(mma, &values_a.view().slice_unchecked(now), &values_b.view().slice_unchecked(now), &mut sums);
            });
        }
        wait_for_copies(0);
        copy(&round_to_f16(&sums), &mut c.partition_C_unchecked(mma, thread));
    }
}

macro_rules! kernel {
    ($(#[$attribute:meta])* $name:ident, $tile:ident) => {
        $(#[$attribute])*
        ///
        /// # Safety
        /// Launch a block of 128 threads with 96 KiB of shared memory for each 128×128 tile of C, x
        /// along M. The buffers must be distinct, 16-byte aligned and hold their layouts, which are M×K,
        /// N×K and M×N with K above 0.
        #[unsafe(no_mangle)]
        pub unsafe extern "ptx-kernel" fn $name(
            a: *const F16,
            b: *const F16,
            c: *mut F16,
            layout_a: Argument<Halves>,
            layout_b: Argument<Halves>,
            layout_c: Argument<Halves>,
        ) {
            let (m, n) = block();
            // SAFETY: the launch's promises, and blocks own disjoint tiles of C.
            unsafe {
                multiply::<128, 128, 64, 3>(
                    Tensor::from_ptr(a, layout_a.layout()).assume_aligned::<16>().$tile(shape!(128, 64), coord!(m, _)),
                    Tensor::from_ptr(b, layout_b.layout()).assume_aligned::<16>().$tile(shape!(128, 64), coord!(n, _)),
                    Tensor::from_mut_ptr(c, layout_c.layout()).assume_aligned::<16>().$tile(shape!(128, 128), coord!(m, n)),
                );
            }
        }
    };
}
kernel! {
    /// For sizes that the tiles divide.
    #[cfg(feature = "gemm")]
    gemm, local_tile_unchecked
}
kernel! {
    /// For any M, and any N and K that are multiples of 8.
    #[cfg(feature = "gemm_ragged")]
    gemm_ragged, ragged_tile_unchecked
}
