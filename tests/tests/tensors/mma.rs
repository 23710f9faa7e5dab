//! MMA and copy partitions, and the simulated instructions, against plain matrices.

use crate::{assert_elements, grid, numbered, panic_message, refusal, sampled};
use layout_dsl::atom::{self, CopyAtom, MmaAtom};
use layout_dsl::element::F16;
use layout_dsl::prelude::*;
use layout_dsl::{Why, simulate};
use std::cell::Cell;

const M16N8K16: atom::SM80_16x8x16_F32F16F16F32_TN = atom::SM80_16x8x16_F32F16F16F32_TN;

fn check_gemm(
    atom: impl MmaAtom,
    atoms: impl Operand,
    permutation: impl Operand,
    threads: u32,
    [m, n, k]: [i64; 3],
    shapes: (impl Operand, impl Operand, impl Operand),
) {
    let mma = make_tiled_mma(atom, atoms, permutation);
    let (a, b): (Vec<i64>, Vec<i64>) =
        ((0..m * k).map(|i| i * i % 101).collect(), (0..n * k).map(|i| i * 7 % 53).collect());
    let mut c = numbered((m * n) as usize);
    let operands = (
        Tensor::new(&a, layout!(make_layout({ shapes.0 }))).unwrap(),
        Tensor::new(&b, layout!(make_layout({ shapes.1 }))).unwrap(),
    );
    let a_parts: Vec<_> = (0..threads).map(|thread| operands.0.partition_A(mma, thread)).collect();
    let b_parts: Vec<_> = (0..threads).map(|thread| operands.1.partition_B(mma, thread)).collect();
    let sums = Tensor::new(Cell::from_mut(&mut c[..]), layout!(make_layout({ shapes.2 }))).unwrap();
    let mut c_parts: Vec<_> = (0..threads).map(|thread| sums.partition_C(mma, thread)).collect();
    simulate::tiled_gemm(mma, &a_parts, &b_parts, &mut c_parts);

    let dot = |i, j| (0..k).map(|l| a[(i + m * l) as usize] * b[(j + n * l) as usize]).sum::<i64>();
    assert!(grid(m, n).map(|(i, j)| i + m * j + dot(i, j)).eq(c), "{mma}");
}

#[test]
#[cfg_attr(miri, ignore = "slow, and all its accesses are checked")]
fn simulated_products_equal_plain_ones() {
    macro_rules! check {
        ($($atom:ident $atoms:tt $permutation:expr, $threads:literal, $m:literal $n:literal $k:literal;)*) => {$(
            check_gemm(atom::$atom, shape!$atoms, $permutation, $threads, [$m, $n, $k], (shape!($m, $k), shape!($n, $k), shape!($m, $n)));
        )*};
    }
    check! {
        SM80_16x8x16_F32F16F16F32_TN (2, 2) tiler!(32, (8, 2, 2):(1, 16, 8), _), 128, 64 32 32;
        SM70_8x8x4_F32F16F16F32_NT (2, 2) Wild, 32, 32 16 8;
        SM90_64x24x16_F32F16F16_SS (1, 1) Wild, 128, 64 24 32;
    }
    #[cfg(all_vectors)]
    check! { SM80_16x8x4_F32TF32TF32F32_TN (1, 1, 2) Wild, 64, 16 16 16; }
}

#[test]
fn a_simulation_needs_whole_warps() {
    let (a, b) = ([fragment(shape!(4, 1), 0); 32], [fragment(shape!(4, 1), 0); 32]);
    let mut c = [fragment(shape!(8, 1, 1), 0); 32];
    let mut quad_pairs = |lanes: usize, of_c: usize| {
        panic_message(|| {
            simulate::gemm(atom::SM70_8x8x4_F32F16F16F32_NT, &a[..lanes], &b[..lanes], &mut c[..of_c])
        })
    };
    assert!(quad_pairs(8, 8).ends_with("the atom needs a multiple of 32 threads, and there are 8"));
    assert!(quad_pairs(32, 31).ends_with("tensors for 32 threads and another for 31"));

    let (rows, mut registers) = ([fragment(shape!(8), 0u16); 32], [fragment(shape!(4), 0); 32]);
    let message = panic_message(|| simulate::copy(atom::SM75_U32x4_LDSM_N, &rows, &mut registers));
    assert!(message.ends_with("8 and 4 elements are not the two sides of the same number of instructions"));
}

#[test]
fn partitions_have_the_offsets_of_their_layouts() {
    let (data, layout) = (numbered(32 * 32), layout!(Sw<2,3,2> o 0 o (32, 32):(32, 1)));
    let (tensor, mma) = (Tensor::new(&data, layout).unwrap(), make_tiled_mma(M16N8K16, shape!(2, 1), Wild));
    let load = make_tiled_copy_A(copy_atom(atom::SM75_U32x4_LDSM_N, Const::<16>), mma);
    for thread in sampled(0..64u32) {
        assert_elements(&tensor.partition_A(mma, thread), partition_A(mma, layout, thread).offsets());
        #[cfg(all_vectors)]
        assert_elements(&tensor.partition_B(mma, thread), partition_B(mma, layout, thread).offsets());
        assert_elements(&tensor.partition_C(mma, thread), partition_C(mma, layout, thread).offsets());
        assert_elements(&tensor.partition_S(load, thread), partition_S(load, layout, thread).offsets());
        #[cfg(all_vectors)]
        assert_elements(&tensor.partition_D(load, thread), partition_D(load, layout, thread).offsets());
    }
    assert_eq!(refusal(tensor.try_partition_A(mma, 64u32)), Why::NoSuchThread);
    assert_eq!(refusal(tensor.try_partition_S(load, 64u32)), Why::NoSuchThread);
}

/// `ldmatrix` leaves in each fragment what `partition_A` names.
fn check_load(atom: impl CopyAtom, shared: impl Layout) {
    let data: Vec<u16> = (0..32 * 32).collect();
    let (tile, mma) = (Tensor::new(&data, shared).unwrap(), make_tiled_mma(M16N8K16, shape!(2, 1), Wild));
    let load = make_tiled_copy_A(copy_atom(atom, Const::<16>), mma);
    let rows: Vec<_> = (0..64u32).map(|thread| tile.partition_S(load, thread)).collect();
    // The hardware reads 16 neighbouring bytes from each thread's address.
    assert!(rows.iter().all(|row| (0..8).all(|n| row.get(n) == row.get(0) + n)));
    let mut fragments = [partition_fragment_A(mma, shared, 0); 64];
    let mut retiled: Vec<_> = fragments.iter_mut().map(|mine| mine.view_mut().retile_D(load)).collect();
    simulate::tiled_copy(load, &rows, &mut retiled);
    assert!(
        (0..64u32).zip(fragments).all(|(thread, mine)| mine.iter().eq(tile.partition_A(mma, thread).iter()))
    );
}

/// `stmatrix` puts each value where `partition_C` would.
fn check_store(atom: impl CopyAtom, shared: impl Layout) {
    let (expected, mut data): (Vec<u16>, _) = ((0..32 * 32).collect(), [0; 32 * 32]);
    let mma = make_tiled_mma(M16N8K16, shape!(2, 1), tiler!(_, 16));
    let store = make_tiled_copy_C(copy_atom(atom, Const::<16>), mma);
    let source = Tensor::new(&expected, shared).unwrap();
    let fragments: Vec<_> = (0..64u32).map(|thread| source.partition_C(mma, thread).map(|x| x)).collect();
    let retiled: Vec<_> = fragments.iter().map(|mine| mine.view().retile_S(store)).collect();
    let tile = Tensor::new(Cell::from_mut(&mut data[..]), shared).unwrap();
    simulate::tiled_copy(
        store,
        &retiled,
        &mut (0..64u32).map(|thread| tile.partition_D(store, thread)).collect::<Vec<_>>(),
    );
    assert_eq!(data[..], expected);
}

#[test]
#[cfg_attr(miri, ignore = "slow, and all its accesses are checked")]
fn simulated_matrix_copies_agree_with_the_partitions() {
    check_load(atom::SM75_U32x4_LDSM_N, layout!(Sw<2,3,2> o 0 o (32, 32):(32, 1)));
    check_load(atom::SM75_U16x4_LDSM_T, layout!((32, 32):(1, 32)));
    #[cfg(all_vectors)]
    check_store(atom::SM90_U32x1_STSM_N, layout!((32, 32):(32, 1)));
    check_store(atom::SM90_U16x8_STSM_T, layout!((32, 32):(1, 32)));
}

fn check_rows(mma: impl Value, tile: impl Operand) {
    let mut rows_of = Vec::new();
    let lanes = lanes_by_row(mma);
    for thread in 0..lanes.size().get() {
        let mine = Tensor::coordinates(tile).partition_C(mma, thread);
        let by_row = mine.rows_and_columns(mma);
        let (height, width) = (by_row.extent::<0>().get(), by_row.extent::<1>().get());
        let rows: Vec<_> = (0..height).map(|i| by_row.coordinate::<2, _>((i, 0i64))[0]).collect();
        let columns: Vec<_> = (0..width).map(|j| by_row.coordinate::<2, _>((0i64, j))[1]).collect();

        // Each place has its row and its column, and together they are the thread's share.
        let mut found: Vec<_> = grid(height, width).map(|place| by_row.coordinate(place)).collect();
        assert!(
            grid(height, width).map(|(i, j)| [rows[i as usize], columns[j as usize]]).eq(found.clone()),
            "{mma}"
        );
        let mut expected: Vec<[i64; 2]> =
            (0..mine.size().get()).map(|place| mine.coordinate(place)).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{mma}");
        rows_of.push(rows);
    }

    let mut seen = vec![false; rows_of.len()];
    for (member, group) in grid(lanes.extent::<0>().get(), lanes.extent::<1>().get()) {
        let thread = lanes.at((member, group)) as usize;
        assert!(!std::mem::replace(&mut seen[thread], true), "{mma}");
        for other in 0..lanes.extent::<1>().get() {
            let leader = &rows_of[lanes.at((0i64, other)) as usize];
            let shared = rows_of[thread].iter().filter(|row| leader.contains(row)).count();
            assert_eq!(shared, if other == group { leader.len() } else { 0 }, "{mma}");
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "it touches no memory")]
fn accumulators_by_rows_and_columns() {
    check_rows(layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2, 2))), shape!(64, 32));
    check_rows(layout!(make_tiled_mma(SM70_8x8x4_F32F16F16F32_TN, (2, 2):(2, 1))), shape!(32, 16));
    #[cfg(all_vectors)]
    check_rows(layout!(make_tiled_mma(SM80_8x8x4_F64F64F64F64_TN, (1, 2))), shape!(16, 16));
    #[cfg(all_vectors)]
    check_rows(layout!(make_tiled_mma(SM90_64x24x16_F32F16F16_RS, (2, 1))), shape!(128, 48));
}

fn check_as_a(producer: impl Value, consumer: impl Value, tile: impl Operand, threads: u32) {
    for thread in 0..threads {
        let reused =
            Tensor::coordinates(tile).partition_C(producer, thread).accumulator_as_a(producer, consumer);
        let wanted = Tensor::coordinates(tile).partition_A(consumer, thread);
        assert_eq!(product_each(reused.layout()).to_array::<3>(), product_each(wanted.layout()).to_array());
        for place in 0..wanted.size().get() {
            assert_eq!(reused.coordinate::<2, _>(place), wanted.coordinate(place), "{producer}");
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "it touches no memory")]
fn accumulators_as_operand_a() {
    let warps = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2, 1)));
    check_as_a(warps, warps, shape!(64, 32), 64);
    #[cfg(all_vectors)]
    check_as_a(warps, layout!(make_tiled_mma(SM80_16x8x8_F32F16F16F32_TN, (2, 1))), shape!(32, 24), 64);
    let warpgroup = layout!(make_tiled_mma(SM90_64x64x16_F32F16F16_SS));
    check_as_a(warpgroup, layout!(make_tiled_mma(SM90_64x128x16_F32F16F16_RS)), shape!(64, 128), 128);

    let scores = partition_fragment_C(warps, shape!(32, 32), 0);
    let tf32 = layout!(make_tiled_mma(SM80_16x8x8_F32TF32TF32F32_TN, (2, 1)));
    assert_eq!(refusal(scores.view().try_accumulator_as_a(warps, tf32)), Why::CrossesThreads);
    assert_eq!(refusal(scores.view().try_rows_and_columns(warpgroup)), Why::FragmentShape);
}

#[test]
fn a_simulated_copy_checks_every_lane() {
    let data = [0u16; 16];
    let run = |lanes: usize, last: u32| {
        let layout = |lane| layout!({ if lane == 31 { last } else { 8 } }:1);
        let sources: Vec<_> = (0..32).map(|lane| Tensor::new(&data, layout(lane)).unwrap()).collect();
        let mut buffers = vec![data; lanes];
        let mut targets: Vec<_> = buffers
            .iter_mut()
            .zip(0..)
            .map(|(buffer, lane)| Tensor::new(buffer, layout(lane)).unwrap())
            .collect();
        panic_message(|| simulate::copy(atom::SM75_U32x4_LDSM_N, &sources, &mut targets))
    };
    let message = |why: Why, [a, b]: [&str; 2]| why.template().replace("{0}", a).replace("{1}", b);
    assert!(run(32, 16).ends_with(&message(Why::SizeMismatch, ["8", "16"])));
    assert!(run(5, 8).ends_with(&message(Why::ThreadCounts, ["32", "5"])));
}

#[test]
#[cfg_attr(miri, ignore = "slow, and all its accesses are checked")]
fn simulated_sums_may_be_halves() {
    macro_rules! check {
        ($($input:ty, $sum:ty;)*) => {$(
            let a = [fragment(shape!(8, 1), <$input>::from_f32(1.5)); 32];
            let b = [fragment(shape!(4, 1), <$input>::from_f32(-3.0)); 32];
            let mut c = [fragment(shape!(4, 1, 1), <$sum>::from_f32(0.25)); 32];
            simulate::gemm(atom::SM80_16x8x16_F16F16F16F16_TN, &a, &b, &mut c);
            assert!(c.iter().all(|sums| sums.iter().all(|sum| f32::from(sum) == 0.25 - 16.0 * 4.5)));
        )*};
    }
    check! { F16, F16; half::f16, half::f16; F16, half::f16; half::f16, F16; }
}

#[test]
fn simulated_rows_are_those_that_the_hardware_can_reach() {
    let load = layout!(make_tiled_copy_A(
        copy_atom(SM75_U32x4_LDSM_N, 16),
        make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN)
    ));
    let mut data = [0u16; 512];
    let (data, mut registers) = (Cell::from_mut(&mut data[..]), [fragment(shape!(8), 0u16); 32]);
    let rows = |down: u32, across: u32| -> Vec<_> {
        let tile = Tensor::new(data, layout!((16, 16):(down, across))).unwrap();
        (0..32u32).map(|lane| tile.partition_S(load, lane)).collect()
    };
    simulate::tiled_copy(load, &rows(24, 1), &mut registers);

    let broken = Why::BrokenRows.template().replace("{0}", "1").replace("{1}", "8");
    for message in [
        panic_message(|| simulate::tiled_copy(load, &rows(1, 16), &mut registers)),
        panic_message(|| simulate::copy(atom::SM75_U32x4_LDSM_N, &rows(1, 16), &mut registers)),
        panic_message(|| simulate::copy(atom::SM90_U32x4_STSM_N, &registers, &mut rows(32, 2))),
    ] {
        assert!(message.ends_with(&broken), "{message}");
    }

    let misaligned = "the address must be a multiple of 16 bytes, and it is 8 past one";
    assert!(panic_message(|| simulate::tiled_copy(load, &rows(20, 1), &mut registers)).ends_with(misaligned));
    let two_rows = [Tensor::new(data, layout!((8, 2):(1, 12))).unwrap(); 32];
    let mut registers = [fragment(shape!(16), 0u16); 32];
    assert!(
        panic_message(|| simulate::copy(atom::SM75_U32x4_LDSM_N, &two_rows, &mut registers))
            .ends_with(misaligned)
    );
}
