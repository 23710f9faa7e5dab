//! `C = A·Bᵀ` on row-major f16 matrices with f32 sums: `cp.async` into a ring of stages, `ldmatrix`
//! one step ahead of `mma.sync`, and 2×2 warps. Launch a block for each tile of C, with x along N.

use layout_dsl::{Multiple, atom::SM75_U32x4_LDSM_N, element::F16, kernel::*, prelude::*};

pub type Matrix = Layout!((u32, Multiple<8>):(Multiple<8>, 1));

const BM: usize = 128;
const BN: usize = 128;
const BK: usize = 64;
const STAGES: usize = 3;

/// An operand's tiles in shared memory: (rows, BK, stage).
type Ring<const ROWS: usize> =
    Smem<F16, Layout!(tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (ROWS, BK, STAGES)))>;

/// One block's product: `a` is (BM, BK, tiles along K), `b` is (BN, BK, tiles) and `c` is (BM, BN).
#[inline(always)]
fn multiply(
    a: In<F16, impl Layout, impl Edge>,
    b: In<F16, impl Layout, impl Edge>,
    c: Out<F16, impl Layout, impl Edge>,
    (ring_a, ring_b): (Ring<BM>, Ring<BN>),
) {
    let mma = get_slice(layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2), <32,32,16>)), thread());
    let fetch = get_slice(layout!(make_tiled_copy(8, (16,8):(8,1), (1,8):(8,1))), thread());
    let ldmatrix = copy_atom(SM75_U32x4_LDSM_N, Const::<16>);
    let load_a = get_slice(make_tiled_copy_A(ldmatrix, mma.tiled), thread());
    let load_b = get_slice(make_tiled_copy_B(ldmatrix, mma.tiled), thread());

    let (from_a, to_a, rows_a) =
        (fetch.partition_S(a), fetch.partition_D(ring_a), load_a.partition_S(ring_a));
    let (from_b, to_b, rows_b) =
        (fetch.partition_S(b), fetch.partition_D(ring_b), load_b.partition_S(ring_b));
    let mut values_a = mma.partition_fragment_A(shape!(BM, BK), F16(0));
    let mut values_b = mma.partition_fragment_B(shape!(BN, BK), F16(0));
    let mut sums = mma.partition_fragment_C(shape!(BM, BN), 0.0f32);
    let (tiles, steps) = (a.extent::<2>().get() as u32, values_a.extent::<2>());
    assert!(tiles > 0 && b.extent::<2>().get() == tiles.into(), "A and B must have the same K, above 0");

    unroll!(tile in layout!(STAGES - 1) => {
        if tile < tiles {
            fetch.copy_async(&from_a.slice(coord!(_, _, _, tile)), &mut to_a.slice(coord!(_, _, _, tile)));
            fetch.copy_async(&from_b.slice(coord!(_, _, _, tile)), &mut to_b.slice(coord!(_, _, _, tile)));
        }
        commit_copies();
    });
    wait_for_copies(STAGES - 2);
    sync_threads();
    load(load_a, rows_a.slice(coord!(_, _, _, 0u32)), &mut values_a, 0);
    load(load_b, rows_b.slice(coord!(_, _, _, 0u32)), &mut values_b, 0);

    let (mut read, mut write) = (0u32, STAGES as u32 - 1);
    for tile in 0..tiles {
        unroll!(step in steps => {
            let (next, ahead) = ((step + 1) % steps.get() as u32, tile + (STAGES as u32 - 1));
            if next == 0 {
                wait_for_copies(STAGES - 2);
                sync_threads();
                // With fewer tiles than stages, the last stages are never written.
                (write, read) = (read, if read + 1 == tiles.min(STAGES as u32) { 0 } else { read + 1 });
            }
            // SAFETY: `read` and `write` stay below `STAGES`, and `ahead` is tested.
            unsafe {
                if step == 0 && ahead < tiles {
                    let (tile, stage) = (coord!(_, _, _, ahead), coord!(_, _, _, write));
                    fetch.copy_async(&from_a.slice_unchecked(tile), &mut to_a.slice_unchecked(stage));
                    fetch.copy_async(&from_b.slice_unchecked(tile), &mut to_b.slice_unchecked(stage));
                }
                load(load_a, rows_a.slice_unchecked(coord!(_, _, _, read)), &mut values_a, next);
                load(load_b, rows_b.slice_unchecked(coord!(_, _, _, read)), &mut values_b, next);
            }
            if step == 0 {
                commit_copies(); // even an empty group, which keeps their count in step
            }
            let now = coord!(_, _, step);
            mma.gemm(&values_a.view().slice(now), &values_b.view().slice(now), &mut sums);
        });
    }
    copy(&round_to::<F16, _>(&sums), &mut mma.partition_C(c));
}

/// Loads one step along K of an operand's fragment.
#[inline(always)]
fn load(
    by: ThreadSlice<impl Operand>,
    rows: Smem<F16, impl Layout>,
    values: &mut Tensor<impl StorageMut<Element = F16>, impl Layout>,
    step: u32,
) {
    let step = coord!(_, _, step);
    by.load_matrices(&rows.slice(step), &mut values.view_mut().retile_D(by.tiled).slice(step));
}

/// For sizes that the tiles divide.
#[kernel(threads = 128)]
pub unsafe fn gemm(
    a: In<F16, Matrix>,
    b: In<F16, Matrix>,
    c: Out<F16, Matrix>,
    #[shared] ring_a: Ring<BM>,
    #[shared] ring_b: Ring<BN>,
) {
    let [n, m, _] = block();
    let (a, b) = (a.local_tile(shape!(BM, BK), coord!(m, _)), b.local_tile(shape!(BN, BK), coord!(n, _)));
    multiply(a, b, c.local_tile(shape!(BM, BN), (m, n)), (ring_a, ring_b));
}

/// For any M, and any N and K that are multiples of 8.
#[kernel(threads = 128)]
pub unsafe fn gemm_ragged(
    a: In<F16, Matrix>,
    b: In<F16, Matrix>,
    c: Out<F16, Matrix>,
    #[shared] ring_a: Ring<BM>,
    #[shared] ring_b: Ring<BN>,
) {
    let [n, m, _] = block();
    let (a, b) = (a.ragged_tile(shape!(BM, BK), coord!(m, _)), b.ragged_tile(shape!(BN, BK), coord!(n, _)));
    multiply(a, b, c.ragged_tile(shape!(BM, BN), (m, n)), (ring_a, ring_b));
}
