//! A tensor as a table.

use layout_dsl::prelude::*;

/// Each element is its own offset.
fn table(layout: impl Layout) -> String {
    let offsets: Vec<_> = (0..layout.offset_range().end).collect();
    Tensor::new(&offsets, layout).unwrap().to_string()
}

#[test]
fn each_entry_is_the_element_at_its_row_column_and_table() {
    let data: Vec<i64> = (0..200).collect();
    let sizes = (1..4u32).flat_map(|m| (1..4u32).flat_map(move |n| (1..4u32).map(move |k| (m, n, k))));
    for (m, n, k) in sizes {
        let tensor = Tensor::new(&data, layout!(((2, m), n, k):((50, 1), 3, 20))).unwrap();
        let text = tensor.to_string();
        let tables: Vec<Vec<_>> = text.split("\n\n").map(|table| table.lines().collect()).collect();
        assert_eq!(tables.len(), k as usize);
        for (depth, lines) in tables.iter().enumerate() {
            assert_eq!((lines[0], lines.len()), (&*format!("(_,_,{depth})"), 1 + 2 * m as usize));
            for (row, line) in lines[1..].iter().enumerate() {
                let entries = line.split_whitespace().map(|entry| entry.parse::<i64>().unwrap());
                assert!(entries.eq((0..n).map(|column| tensor.get((row, column, depth)))), "{text}");
                assert_eq!(line.len(), 3 * n as usize - 1, "{text}");
            }
        }
    }
}

#[test]
fn every_rank_has_a_table() {
    assert_eq!(table(layout!(():())), "0");
    assert_eq!(table(layout!(3:5)), " 0  5 10");
    assert_eq!(table(layout!(((2, 2),):((2, 1),))), "0 2 1 3");
    assert_eq!(table(layout!(Sw<1,0,1> o (2, 2):(2, 1))), "0 1\n3 2");
    assert_eq!(
        table(layout!((1, 2, 2, 2):(0, 1, 2, 4))),
        "(_,_,0,0)\n0 1\n\n(_,_,1,0)\n2 3\n\n(_,_,0,1)\n4 5\n\n(_,_,1,1)\n6 7"
    );
}

#[test]
fn an_empty_tensor_prints_nothing() {
    for (m, n, k) in [(0, 2, 2), (2, 0, 2), (2, 2, 0), (u32::MAX, 0, 2)] {
        assert_eq!(table(layout!((m, n, k):(1, 1, 1))), "");
    }
}

#[test]
fn places_past_the_edge_are_not_read() {
    let matrix = Tensor::new(&[1, 2, 3, 4, 5, 6, 7, 8, 9], layout!((3, 3):(3, 1))).unwrap();
    assert_eq!(matrix.ragged_tile(shape!(2, 2), (1, 1)).to_string(), "9 -\n- -");
    assert_eq!(matrix.ragged_tile(shape!(2, 2), (1, 0)).to_string(), "7 8\n- -");
}

#[test]
fn columns_line_up() {
    let numbers = Tensor::new(&[0.25, -10.0, f32::NAN, 3.0], layout!((2, 2):(2, 1))).unwrap();
    assert_eq!(numbers.to_string(), "0.25  -10\n NaN    3");
    assert_eq!(format!("{numbers:.2}"), "  0.25 -10.00\n   NaN   3.00");
    assert_eq!(format!("{numbers:5.0}"), "    0   -10\n  NaN     3");
    assert_eq!(Tensor::new(&["αβ", "c"], layout!((2, 1))).unwrap().to_string(), "αβ\n c");
}
