//! Ranges, other layouts, and the views that a ragged tile keeps its edge through.

use crate::*;

/// What a row-major matrix of `rows` by `columns` has at a coordinate.
fn element((rows, columns): (u32, u32), (row, column): (i64, i64)) -> Option<i64> {
    (row < rows.into() && column < columns.into()).then_some(row * i64::from(columns) + column)
}

#[test]
fn a_range_may_be_empty() {
    let (rows, data) = (3u32, numbered(12));
    let matrix = Tensor::new(&data, layout!((rows, 4):(4, 1))).unwrap();
    for (start, end) in sampled(grid(4, 4).filter(|(start, end)| start <= end)) {
        assert_elements(
            &matrix.slice((start..end, Wild)),
            grid(end - start, 4).map(|(i, j)| 4 * (start + i) + j),
        );
        assert!(matrix.slice((1, start..)).iter().eq(4 + start..8));
        assert_eq!(matrix.domain_offset((start, 0)).size(), 4 * (3 - start));
    }
    assert_eq!(matrix.slice((.., ..2)).layout().to_string(), "(3,2):(_4,_1)");
    let (start, end) = (2i64, 1i64);
    assert_eq!(refusal(matrix.try_slice((start..end, Wild))), Why::RangeBackwards);
    assert_eq!(refusal(matrix.try_slice((start..4, Wild))), Why::RangePastEnd);
    assert_eq!(refusal(matrix.try_slice((-1..end, Wild))), Why::OutOfBounds);
}

#[test]
fn another_layout_starts_at_the_lowest_element() {
    let data = numbered(32);
    let stages = Tensor::new(&data, layout!(Sw<2,0,2> o (4,4,2):(4,1,16))).unwrap();
    let second = stages.slice((Wild, Wild, 1u32));
    assert_elements(&second.with_layout(layout!(8:2)), (16..32).step_by(2));
    assert!(
        second.with_layout(layout!(Sw<2,0,2> o (4,4):(1,4))).iter().eq(second.select(coord!(1, 0)).iter())
    );
    assert_eq!(refusal(second.try_with_layout(layout!({17}:1))), Why::OutOfBounds);
    let pitch = 5u32;
    let padded = Tensor::new(&data, layout!((4, 4):(pitch, 1))).unwrap();
    assert_eq!(refusal(padded.try_with_layout(layout!(4:1))), Why::HasGaps);
}

#[test]
fn a_ragged_tile_is_divided_grouped_and_tiled_again() {
    for size in sampled([(5u32, 3u32), (6, 4), (8, 6), (12, 4)]) {
        let ((rows, columns), data) = (size, numbered((size.0 * size.1) as usize));
        let matrix = Tensor::new(&data, layout!((rows, columns):(columns, 1))).unwrap();
        let tile = matrix.ragged_tile(shape!(4, 4), (1u32, 0u32));
        let at = |(i, j)| element(size, (4 + i, j));

        let blocks = grid(2, 2).flat_map(|(m, n)| grid(2, 2).map(move |(i, j)| (2 * m + i, 2 * n + j)));
        let divided = tile.flat_divide(shape!(2, 2)).group(Const::<0>, Const::<2>);
        assert_places(&divided, &blocks.map(at).collect::<Vec<_>>());

        for (m, n) in grid(2, 2) {
            let places = grid(3, 3).map(|(i, j)| (3 * m + i, 3 * n + j));
            let expected: Vec<_> = places.map(|(i, j)| at((i, j)).filter(|_| i < 4 && j < 4)).collect();
            assert_places(&tile.ragged_tile(shape!(3, 3), (m, n)), &expected);
        }
        let folded = tile.group(Const::<0>, Const::<2>);
        assert_eq!(refusal(folded.try_ragged_tile(shape!(2,), (0,))), Why::NotABox);
    }
}

#[test]
fn a_ragged_tile_is_recast_unless_its_edge_cuts_an_element() {
    let data = [0x0101_0101u32; 6];
    let halves = Tensor::new(&data, layout!((3, 2):(2, 1))).unwrap().recast::<u16>();
    let tile = |columns: u32| halves.slice((.., ..columns)).ragged_tile(shape!(4, 4), (0, 0));
    assert_eq!(tile(3).recast::<u8>().iter().count(), 3 * 6);
    assert!(tile(2).recast::<u32>().iter().eq([0x0101_0101; 3]));
    assert_eq!(refusal(tile(3).try_recast::<u32>()), Why::EdgeSplitsElement);
}

#[test]
fn a_broadcast_is_filtered_with_its_edge() {
    let (columns, data) = (3u32, numbered(3));
    let bias = Tensor::new(&data, layout!((6, columns):(0, 1))).unwrap();
    assert_places(&bias.ragged_tile(shape!(4, 4), (1, 0)).filter_zeros(), &[Some(0), Some(1), Some(2), None]);
    let none = Tensor::new(&data[..0], layout!(({0}, 3):(0, 1))).unwrap();
    assert_eq!(refusal(none.try_filter_zeros()), Why::Empty);
}

#[test]
fn generic_code_asks_about_any_edge() {
    fn corner(tile: Tensor<impl View, impl Layout, impl Edge>) -> ([i64; 2], bool) {
        (tile.coordinate(0), tile.exact().is_ok())
    }
    let data = numbered(12);
    let matrix = Tensor::new(&data, layout!((3, 4):(4, 1))).unwrap();
    assert_eq!(
        [0, 1].map(|m| corner(matrix.ragged_tile(shape!(2, 2), (m, 1)))),
        [([0, 2], true), ([2, 2], false)]
    );
}
