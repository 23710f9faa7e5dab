//! Offsets within `offset + layout`.

use layout_dsl::{Placed, Why, prelude::*};

fn tiles_agree_with(matrix: impl Layout) {
    for (tile_row, tile_column) in (0..2).flat_map(|row| (0..4).map(move |column| (row, column))) {
        let tile = matrix.local_tile(shape!(4, 2), (tile_row, tile_column));
        for index in 0..8 {
            let (row, column) = (index % 4, index / 4);
            let expected = matrix.at((4 * tile_row + row, 2 * tile_column + column));
            assert_eq!([tile.at((row, column)), tile.at(index), tile.try_at(index).unwrap()], [expected; 3]);
        }
        assert_eq!(tile.try_at((4, 0)).unwrap_err().why(), Why::OutOfBounds);
    }
}

#[test]
fn a_tile_gives_the_offsets_of_its_matrix() {
    tiles_agree_with(layout!((8, 8):(-1, {9})));
    tiles_agree_with(layout!(Sw<3,0,3> o (8, 8):(8, 1)));
}

#[test]
fn an_offset_put_in_by_hand_is_checked() {
    let layout = layout!(4:1);
    let last = Placed { offset: i64::MAX, layout };
    assert_eq!(last.try_at(0), Ok(i64::MAX));
    assert_eq!(last.try_at(1).unwrap_err().why(), Why::Overflow);
    assert_eq!(Placed { offset: shape!(1, 2), layout }.try_at(0).unwrap_err().why(), Why::NotAnInteger);
}

#[test]
fn the_macro_asks_what_text_asks() {
    for pitch in -2..6 {
        let matrix = layout!((3, 4):(pitch, 1));
        let text = |question: &str| {
            layout_dsl::eval(&question.replace('M', &format!("{matrix:#}"))).unwrap().to_string()
        };
        let answers = [
            layout!(is_injective((3, 4):(pitch, 1))).to_string(),
            layout!(is_injective(local_tile(matrix, (3, 2), (0, 1)))).to_string(),
            format!("{:?}", layout!(offset_range(matrix))),
            format!("{:?}", layout!(offset_range(local_tile(matrix, (3, 2), (0, 1))))),
        ];
        let questions = [
            "is_injective(M)",
            "is_injective(local_tile(M, (3,2), (0,1)))",
            "offset_range(M)",
            "offset_range(local_tile(M, (3,2), (0,1)))",
        ];
        assert_eq!(answers, questions.map(text), "{matrix}");
    }
}
