//! Tiles that hang over an edge.

use crate::{assert_places, grid, numbered, panic_message, refusal, sampled};
use layout_dsl::prelude::*;
use layout_dsl::{Multiple, Why};

#[test]
fn a_tile_masks_exactly_what_hangs_over() {
    for (rows, columns) in sampled([(1, 1), (7, 5), (8, 6), (9, 2)]) {
        let data = numbered((rows * columns) as usize);
        let matrix = Tensor::new(&data, layout!((rows, columns):(columns, 1))).unwrap();
        let element = |i: i64, j: i64| (i < rows && j < columns).then_some(i * columns + j);
        let (down, across) = ((rows + 3) / 4, (columns + 2) / 3);
        for (m, n) in sampled(grid(down, across)) {
            let tile = matrix.ragged_tile(shape!(4, 3), (m, n));
            let expected: Vec<_> = grid(4, 3).map(|(i, j)| element(4 * m + i, 3 * n + j)).collect();
            assert_places(&tile, &expected);
            assert_eq!(tile.exact().is_ok(), !expected.contains(&None));
            for (i, j) in grid(4, 3) {
                let element = element(4 * m + i, 3 * n + j);
                assert_eq!(tile.coordinate((i, j)), [4 * m + i, 3 * n + j]);
                assert_eq!(
                    (tile.contains((i, j)), tile.get_or((i, j), -1)),
                    (element.is_some(), element.unwrap_or(-1))
                );
            }
            for thread in 0..2 {
                let share = tile.select(coord!(1, 0)).local_partition(layout!((1, 2)), thread);
                let expected: Vec<_> =
                    grid(3, 2).map(|(j, i)| element(4 * m + 2 * i + thread, 3 * n + j)).collect();
                assert_places(&share, &expected);
            }
        }
        assert_eq!(refusal(matrix.try_ragged_tile(shape!(4, 3), (down, 0i64))), Why::OutOfBounds);

        let band = matrix.ragged_tile(shape!(4, 3), coord!(0, _));
        let last: Vec<_> = grid(4, 3).map(|(i, j)| element(i, 3 * (across - 1) + j)).collect();
        assert_places(&band.slice(coord!(_, _, across - 1)), &last);
    }
}

/// Each thread stages its share of each tile of 128 rows, and writes it out again.
fn check_tiled_copy(matrix: impl Layout) {
    let [rows, columns] = matrix.shape().to_array();
    let input: Vec<u16> = (1..=matrix.cosize().get() as u16).collect();
    let mut output = vec![0; input.len()];
    let (tile, threads) = (shape!(128, 16), layout!(make_tiled_copy(8, (2, 2):(2, 1), (1, 8):(8, 1))));

    let source = Tensor::new(&input, matrix).unwrap();
    for (index, mut target) in
        Tensor::new(&mut output, matrix).unwrap().ragged_tiles_mut(tile).unwrap().enumerate()
    {
        for thread in 0..4u32 {
            let mine = source.ragged_tile(tile, index).partition_S(threads, thread);
            let mut staged = fragment(mine.layout(), 0);
            copy_or(&mine, &mut staged, u16::MAX);
            for (place, found) in staged.iter().enumerate() {
                let [i, j] = mine.coordinate(place);
                assert_eq!(found, if i < rows && j < columns { source.get((i, j)) } else { u16::MAX });
            }
            copy(&staged, &mut target.view_mut().partition_D(threads, thread));
        }
    }
    let mut expected = vec![0; input.len()];
    matrix.offsets().for_each(|offset| expected[offset as usize] = input[offset as usize]);
    assert_eq!(output, expected, "{matrix}");
}

#[test]
#[cfg_attr(miri, ignore = "slow")]
fn masked_copies_of_a_thousand_rows_or_one() {
    let pitch = Multiple::<8>::new(24).unwrap();
    // With 13 or 3 columns the edge cuts a vector.
    for (rows, columns) in [(1000u32, 13u32), (1, 24), (1, 3), (128, 16), (129, 8)] {
        check_tiled_copy(layout!((rows, columns):(pitch, 1)));
    }
}

#[test]
fn operations_between_two_edges_keep_to_both() {
    for (reads, writes) in sampled(grid(9, 9).map(|(a, b)| (a as usize + 1, b as usize + 1))) {
        let (input, mut output) = ((1..=reads as u8).collect::<Vec<_>>(), vec![0; writes]);
        let source = Tensor::new(&input, layout!(reads:1)).unwrap().ragged_tile(shape!(8,), 0);
        let mut target = Tensor::new(&mut output, layout!(writes:1)).unwrap().ragged_tile(shape!(8,), 0);
        target.fill(50);
        copy(&source, &mut target);
        target.update_with(&source, |a, b| a + b);
        assert!(target.iter().eq((1..=writes.min(8)).map(|n| if n <= reads { 2 * n as u8 } else { 50 })));
        copy_or(&source, &mut target, 99);
        assert!((1..).zip(output).all(|(n, found)| found
            == if n > 8 {
                0
            } else if n > reads {
                99
            } else {
                n as u8
            }));
    }
}

/// With no vectors, a CPU takes such tiles line by line.
#[test]
fn two_edges_may_cut_each_line_at_different_places() {
    let extents = [(8, 3), (5, 3), (8, 1), (1, 2)];
    for ((rows, columns), (height, width)) in
        sampled(extents.into_iter().flat_map(|a| extents.map(|b| (a, b))))
    {
        let (input, mut output) = (numbered((rows * columns) as usize), vec![-1; (height * width) as usize]);
        let (from, to) = (layout!((rows, columns):(columns, 1)), layout!((height, width):(1, height)));
        let source = Tensor::new(&input, from).unwrap().ragged_tile(shape!(8, 3), (0i64, 0i64));
        let mut target = Tensor::new(&mut output, to).unwrap().ragged_tile(shape!(8, 3), (0i64, 0i64));
        copy_or(&source, &mut target, 99);
        target.update_with(&source, |a, b| a + b);
        assert!(
            grid(height, width).map(|place| from.try_at(place).map_or(99, |offset| 2 * offset)).eq(output)
        );
    }
}

#[test]
fn a_line_may_be_longer_than_the_one_before() {
    let places = |m, n, k| (0..k).flat_map(move |z| grid(m, n).map(move |(x, y)| (x, y, z)));
    for (m, n, k) in places(8, 3, 2).map(|(x, y, z)| (x + 1, y + 1, z + 1)) {
        let (input, layout) = (numbered((m * n * k) as usize), layout!((m, n, k):(n * k, k, 1)));
        let tile = Tensor::new(&input, layout).unwrap().ragged_tile(shape!(8, 3, 2), (0i64, 0i64, 0i64));
        let mut registers = fragment(shape!(48), -1);
        copy_or(&tile, &mut registers, 99);
        let expected = places(8, 3, 2).map(|place| layout.try_at(place).unwrap_or(99));
        assert!(expected.eq(registers.to_array::<i64, 48>()), "{layout}");
    }
}

#[test]
fn padding_past_the_origin_is_masked() {
    let (data, rows) = (numbered(64), 5u32);
    let padded = Tensor::new(&data, layout!(with_origin((8, 8):(8, 1), (rows, 7)))).unwrap();
    for (m, n) in grid(2, 2) {
        let places = grid(4, 4).map(|(i, j)| (4 * m + i, 4 * n + j));
        let expected: Vec<_> = places.map(|(i, j)| (i < 5 && j < 7).then_some(8 * i + j)).collect();
        assert_places(&padded.ragged_tile(shape!(4, 4), (m, n)), &expected);
    }
}

#[test]
fn a_swizzled_tile_may_hang_over() {
    let layout = layout!(Sw<2,1,2> o 0 o (6, 5):(8, 1));
    let data = numbered(layout.offset_range().end as usize);
    for (m, n) in grid(2, 2) {
        let tile = Tensor::new(&data, layout).unwrap().ragged_tile(shape!(4, 4), (m, n));
        let mut staged = fragment(shape!(4, 4), 0);
        copy_or(&tile, &mut staged.view_mut().select(coord!(0, 1)), -1);
        let places = grid(4, 4).map(|(i, j)| (4 * m + i, 4 * n + j));
        assert!(staged.iter().eq(places.map(|place| layout.try_at(place).unwrap_or(-1))));
    }
}

/// Twelve neighbouring offsets are here three rows by four columns, and the third row is masked.
#[test]
fn offsets_that_run_on_where_coordinates_wrap() {
    let mut data = [0u8; 11];
    let tile = Tensor::new(&mut data, layout!((2, 4):(1, 3))).unwrap().ragged_tile(shape!(3, 4), (0, 0));
    let mut line = tile.partition_D(layout!(make_tiled_copy(12, (1, 1), (3, 4))), 0);
    let four = 4u32;
    assert_eq!(refusal(line.view().slice(coord!(_, 0, 0)).try_local_tile((four,), 1)), Why::Straddles);
    copy(&fragment(shape!(12), 1), &mut line);
    assert_eq!(data, [1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1]);
}

#[test]
fn refusals_at_the_edge() {
    let mut data = numbered(12);
    let mut tile = Tensor::new(&mut data, layout!((3, 4))).unwrap().ragged_tile(shape!(4, 4), (0, 0));
    assert_eq!(refusal(tile.try_get((3, 0))), Why::PastEdge);
    assert_eq!(refusal(tile.try_set((3, 0), -1)), Why::PastEdge);
    assert!(panic_message(|| tile[(3, 0)] = -1).contains("element 3 of this tile lies past the edge"));
    assert_eq!(refusal(tile.view().try_local_tile(shape!((2,), 2), (0, 0))), Why::NestedOnRagged);
    assert_eq!(data, numbered(12));
}

#[test]
fn a_tile_whose_overhang_is_no_layout_is_refused() {
    let (rows, data) = (1i64 << 61, [1u8, 2, 3, 4, 5, 6]);
    let broadcast = Tensor::new(&data, layout!((rows, 3):(0, 1))).unwrap();
    assert_eq!(refusal(broadcast.try_ragged_tile(shape!(1, 8), (Wild, 0))), Why::Overflow);

    let backwards = Tensor::new(&data, layout!(Sw<1,3,1> o 5 o 6:-1)).unwrap();
    assert!(backwards.try_ragged_tile(shape!(4,), 0u32).is_ok());
    assert_eq!(refusal(backwards.try_ragged_tile(shape!(4,), 1u32)), Why::SwizzleOfNegative);
}

#[test]
fn a_projection_picks_an_operands_tile() {
    use layout_dsl::X;
    let (m, data) = (3i64, numbered(15));
    let a = Tensor::new(&data, layout!((m, 5):(5, 1))).unwrap();
    let tile = a.ragged_tile_by(shape!(2, 8, 4), (1, 7, 1), (Const::<1>, X, Const::<1>));
    assert_places(&tile, &[Some(14), None, None, None, None, None, None, None]);
}
