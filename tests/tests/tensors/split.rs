//! Splitting a mutable tensor among threads.

use crate::{grid, refusal, sampled};
use layout_dsl::Why;
use layout_dsl::prelude::*;
use layout_dsl::tensor::Mut;

/// Each part adds its number, counted from 1, on a thread of its own.
fn mark<'a>(parts: impl Iterator<Item = Tensor<Mut<'a, i64>, impl Layout, impl Edge>>) {
    std::thread::scope(|scope| {
        for (mut part, number) in parts.zip(1..) {
            scope.spawn(move || part.update(|old| old + number));
        }
    });
}

#[test]
fn tiles_go_to_threads() {
    let (mut data, rows) = (vec![0; 6 * 8], 6u32);
    let layout = layout!((rows, 8):(1, rows));
    mark(Tensor::new(&mut data, layout).unwrap().tiles_mut(shape!(3, 2)).unwrap());
    assert!(grid(6, 8).map(|(i, j)| 1 + i / 3 + 2 * (j / 2)).eq(data));

    let mut data = vec![0; 6 * 8];
    mark(Tensor::new(&mut data, layout).unwrap().ragged_tiles_mut(shape!(4, 5)).unwrap());
    assert!(grid(6, 8).map(|(i, j)| 1 + i / 4 + 2 * (j / 5)).eq(data));
}

#[test]
fn interleaved_shares_go_to_threads() {
    let layout = layout!(Sw<2,1,3> o 0 o (16, 8):(8, 1));
    let check = |data: Vec<i64>, owner: fn(i64, i64) -> i64| {
        assert!(grid(16, 8).all(|(i, j)| data[layout.at((i, j)) as usize] == 1 + owner(i, j)));
    };

    let mut data = vec![0; 128];
    mark(Tensor::new(&mut data, layout).unwrap().local_partitions_mut(layout!((2, 4):(4, 1))).unwrap());
    check(data, |i, j| i % 2 * 4 + j % 4);

    let (mut data, threads) = (vec![0; 128], layout!(make_tiled_copy(2, (4, 2):(1, 4), (1, 2))));
    mark(Tensor::new(&mut data, layout).unwrap().partitions_D_mut(threads).unwrap());
    check(data, |i, j| i % 4 + j / 2 % 2 * 4);

    // The figure for m16n8k16 in the PTX ISA.
    let (mut data, mma) = (vec![0; 128], layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN)));
    mark(Tensor::new(&mut data, layout).unwrap().partitions_C_mut(mma).unwrap());
    check(data, |i, j| i % 8 * 4 + j / 2);
}

#[test]
fn references_from_all_parts_live_together() {
    let mut data = [0; 12];
    let tensor = Tensor::starting_at(&mut data, 8, layout!((3, 4):(-4, 1))).unwrap();
    let mut shares: Vec<_> = tensor.local_partitions_mut(layout!((1, 2))).unwrap().collect();
    let references: Vec<_> = shares.iter_mut().flat_map(|share| share.iter_mut().unwrap()).collect();
    references.into_iter().zip(1..).for_each(|(element, number)| *element += number);
    assert_eq!(data, [3, 9, 6, 12, 2, 8, 5, 11, 1, 7, 4, 10]);
}

#[test]
fn a_layout_splits_exactly_if_it_is_injective() {
    let mut data = [0; 32];
    for (down, across) in sampled(grid(6, 6)) {
        let layout = layout!((4, 2):(down, across));
        let mut offsets: Vec<_> = layout.offsets().collect();
        offsets.sort();
        let expected = offsets.windows(2).any(|pair| pair[0] == pair[1]).then_some(Why::Collides);

        let mut tensor = Tensor::new(&mut data, layout).unwrap();
        let why = |error: layout_dsl::Error| error.why();
        assert_eq!(tensor.iter_mut().err().map(why), expected, "{layout}");
        assert_eq!(tensor.view_mut().tiles_mut(shape!(2, 1)).err().map(why), expected, "{layout}");
        assert_eq!(tensor.view_mut().ragged_tiles_mut(shape!(3, 1)).err().map(why), expected, "{layout}");
        assert_eq!(tensor.local_partitions_mut(layout!((2, 2))).is_err(), expected.is_some(), "{layout}");
    }
}

#[test]
fn shares_that_threads_have_in_common_are_refused() {
    let (mut data, rows) = ([0u16; 128], 16u32);
    let mut tensor = Tensor::new(&mut data, layout!((rows, 8):(8, 1))).unwrap();
    let along_k = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (1, 1, 2)));
    assert_eq!(refusal(tensor.view_mut().partitions_C_mut(along_k)), Why::SharedParts);
    assert_eq!(refusal(tensor.view_mut().local_partitions_mut(layout!((2, 2):(1, 0)))), Why::NoSuchThread);
    assert_eq!(refusal(tensor.view_mut().tiles_mut(shape!(3, 8))), Why::Remainder);

    // The upper half of the warp repeats the rows of the lower.
    let stmatrix = layout!(make_tiled_copy_C(
        copy_atom(SM90_U32x2_STSM_N, 16),
        make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN)
    ));
    assert_eq!(refusal(tensor.partitions_D_mut(stmatrix)), Why::SharedParts);
}

#[test]
fn storages_cross_threads_as_their_references_do() {
    use layout_dsl::tensor::{Cells, Ref};
    use std::{cell::Cell, marker::PhantomData, rc::Rc};

    /// An inherent constant hides that of a trait, where its bound holds.
    struct Probe<T>(PhantomData<T>);
    trait Neither {
        const SEND: bool = false;
        const SYNC: bool = false;
        const CLONE: bool = false;
    }
    impl<T> Neither for Probe<T> {}
    impl<T: Send> Probe<T> {
        const SEND: bool = true;
    }
    impl<T: Sync> Probe<T> {
        const SYNC: bool = true;
    }
    impl<T: Clone> Probe<T> {
        const CLONE: bool = true;
    }
    macro_rules! traits {
        ($storage:ty) => {{
    type Probed<'a> = Probe<Tensor<$storage, Layout!(4:1)>>;
            [Probed::SEND, Probed::SYNC, Probed::CLONE]
        }};
    }
    assert_eq!(traits!(Ref<'a, u8>), [true, true, true]);
    assert_eq!(traits!(Mut<'a, u8>), [true, true, false]);
    assert_eq!(traits!(Cells<'a, u8>), [false, false, true]);
    assert_eq!(traits!(Ref<'a, &'a Cell<u8>>), [false, false, true]);
    assert_eq!(traits!(Mut<'a, &'a Rc<u8>>), [false, false, false]);
}

#[test]
fn a_ragged_tile_splits_exactly_if_its_elements_are_distinct() {
    for ((rows, columns), pitch) in
        sampled(grid(5, 4).flat_map(|size| (0..5i64).map(move |pitch| (size, pitch))))
    {
        let (rows, columns) = (rows + 1, columns + 1);
        let layout = layout!((rows, columns):(1, pitch));
        let inside = || grid(rows.min(4), columns);
        let mut expected = vec![0; layout.cosize().to_usize()];
        inside().for_each(|(i, j)| expected[(i + j * pitch) as usize] += 1 + i % 2 + 2 * (j % 2));
        let is_distinct = expected.iter().filter(|&&mark| mark > 0).count() == inside().count();

        let mut data = vec![0; expected.len()];
        let mut tile = Tensor::new(&mut data, layout).unwrap().ragged_tile(shape!(4, 4), (0, 0));
        assert_eq!(tile.iter_mut().is_ok(), is_distinct, "{layout}");
        assert!(tile.view_mut().local_partitions_mut(layout!((2, 2):(1, 0))).is_err(), "{layout}");
        let shares = tile.local_partitions_mut(layout!((2, 2)));
        assert_eq!(shares.map(mark).is_ok(), is_distinct, "{layout}");
        assert!(!is_distinct || data == expected, "{layout}");
    }
}

#[test]
fn an_accumulator_of_one_row_goes_to_its_lanes() {
    let (mut data, rows) = (vec![0; 5], 1u32);
    let tile = Tensor::new(&mut data, layout!((rows, 5):(1, rows))).unwrap().ragged_tile(shape!(16, 8), 0);
    mark(tile.partitions_C_mut(layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN))).unwrap());
    assert_eq!(data, [1, 1, 2, 2, 3]);
}
