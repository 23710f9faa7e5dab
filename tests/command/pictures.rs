//! What the cells say, and that no input makes a picture panic or grow.

use crate::json;
use layout_dsl::inspect::{Fill, Options, Picture, View, banks, explain, show};
use layout_dsl::{DynLayout, Why, eval, layout};
use serde_json::json;

fn cells(picture: &Picture) -> impl Iterator<Item = (i64, i64, &layout_dsl::inspect::Cell)> {
    let rows = picture.rows.iter().zip(&picture.cells);
    rows.flat_map(|(&row, cells)| {
        picture.columns.iter().zip(cells).map(move |(&column, cell)| (row, column, cell))
    })
}

#[test]
fn the_expression_chooses_the_view() {
    for (text, view) in [
        ("(4,8)", View::Offsets),
        ("composition((4,8):(8,1), <2,4>)", View::Offsets),
        ("flat_divide((4,8):(8,1), <2,4>)", View::Tiles),
        ("local_tile((8,8):(8,1), (4,4), (1,1))", View::Tiles),
        ("local_tile((512,512):(512,1), (64,64), (3,3))", View::Offsets),
        ("Sw<3,3,3> o (8,64):(64,1)", View::Banks),
        ("swizzled_shared(8,1,8,(1,0),(16,64))", View::Banks),
        ("make_tiled_copy(1, (4,8), (1,2))", View::Threads),
        ("layout_tv(make_tiled_copy(1, (4,8), (1,2)))", View::Threads),
        ("tidfrg_D(make_tiled_copy(1, (4,8), (1,2)), (8,16):(16,1))", View::Threads),
        ("block_io_tile(4,8,16)", View::Threads),
        ("linear(register((1,1)),lane((0,1),(0,2)))", View::Offsets),
    ] {
        assert_eq!(show(text, &Options::new()).map(|picture| picture.view), Ok(view), "{text}");
    }
    assert_eq!(show("size(4:1)", &Options::new()).unwrap_err().why(), Why::Expected);
    assert_eq!(show("(4,8)", &Options::new().view(View::Threads)).unwrap_err().why(), Why::Expected);
}

#[test]
fn a_huge_layout_is_cropped_with_a_note() {
    let rows = 1u64 << 40;
    let huge = layout!((rows, 1000):(1000, 1));
    let picture = show(huge, &Options::new().start(1 << 39, 998).crop(2, 9)).unwrap();
    assert_eq!(cells(&picture).count(), 4);
    assert!(cells(&picture).all(|(row, column, cell)| cell.text == (row * 1000 + column).to_string()));
    let note =
        "Cropped to rows 549755813888 to 549755813889 and columns 998 to 999, of 1099511627776×1000.\n";
    assert!(picture.to_string().ends_with(note));
    assert_eq!(show(huge, &Options::new().start(0, 1000)).unwrap_err().why(), Why::OutOfBounds);

    let narrow = show("(2,30)", &Options::new()).unwrap().narrowed(20);
    assert!(narrow.is_cropped() && narrow.to_string().contains("\n1 | 1 3 5 7 9\n"), "{narrow}");
}

#[test]
fn tiles_are_those_that_the_divide_makes() {
    for (layout, tiler) in [
        ("(6,8):(10,1)", "<4,2:2>"),
        ("(4,6):(1,4)", "6:1"),
        ("((2,3),4):((1,8),2)", "<(2,2),2>"),
        ("Sw<1,1,2> o (4,4):(4,1)", "(2,2)"),
    ] {
        let divided: DynLayout = format!("zipped_divide({layout}, {tiler})").parse().unwrap();
        let picture = show(format!("tiled_divide({layout}, {tiler})"), &Options::new()).unwrap();
        for (.., cell) in cells(&picture) {
            let tile: i64 = cell.detail[1..].parse().unwrap();
            let mut offsets = (0..divided.extent(0)).map(|index| divided.at((index, tile)));
            assert!(offsets.any(|offset| offset.to_string() == cell.text), "{picture}");
        }
    }
}

#[test]
fn a_selection_marks_exactly_the_results_elements() {
    for text in [
        "composition((6,8):(8,1), <3:2,2:4>)",
        "local_tile((6,8):(8,1), (3,2), (1,2))",
        "composition(20:2, 5:4)",
    ] {
        let picture = show(text, &Options::new().view(View::Tiles)).unwrap();
        let taken = cells(&picture).filter(|(.., cell)| cell.fill != Fill::Blank);
        let mut taken: Vec<_> = taken.map(|(.., cell)| (&cell.detail, cell.text.parse().unwrap())).collect();
        taken.sort_unstable();
        let offsets = taken.into_iter().map(|(_, offset)| offset).collect();
        assert_eq!(Some(offsets), eval(&format!("offsets({text})")).unwrap().to_integers(), "{picture}");
    }
}

#[test]
fn banks_follow_from_the_offset_and_the_width() {
    let layout: DynLayout = "Sw<2,2,3> o (32,8):(1,32)".parse().unwrap();
    let picture = show(&layout, &Options::new().element_bits(32)).unwrap();
    assert_eq!((picture.rows.len(), picture.rows[1], picture.is_cropped()), (8, 4, false));
    for (row, column, cell) in cells(&picture) {
        let bank = layout.at((row, column)) % 32;
        assert_eq!(cell.detail, format!("b{bank}-{}", bank + 3));
    }
    assert_eq!(show(&layout, &Options::new().element_bits(24)).unwrap_err().why(), Why::AccessWidth);
}

#[test]
fn padding_is_what_lies_outside_the_origin() {
    let picture = show("ascend(zN, 32, 18, 10)", &Options::new()).unwrap();
    assert_eq!(picture.size, [32, 16]);
    assert!(
        cells(&picture)
            .all(|(row, column, cell)| (cell.fill == Fill::Padding) == (row >= 18 || column >= 10))
    );
    let corner = json(&["show", "ascend(zN, 32, 18, 10)", "--start", "17,9", "--crop", "1,2"]);
    assert_eq!(
        corner["cells"][0][1],
        json!({ "text": "394", "detail": "", "marked": false, "padding": true })
    );
}

#[test]
fn svg_text_is_escaped() {
    let mut picture = show("Sw<1,1,1> o (2,2):(2,1)", &Options::new()).unwrap();
    picture.notes = vec!["<b>\"R&D\"\u{1}".into()];
    picture.cells[0][0].text = "</text>".into();
    let svg = picture.svg();
    for expected in ["<title>Sw&lt;1,1,1&gt; o", ">&lt;b&gt;&quot;R&amp;D&quot; <", ">&lt;/text&gt;<"] {
        assert!(svg.contains(expected), "{expected}\n{svg}");
    }
}

#[test]
fn extreme_input_gives_a_small_answer_or_an_error() {
    const BIG: i64 = i64::MAX;
    let copy = "make_tiled_copy(1, (2,2), (1,1))";
    let layouts = [
        "():()".into(),
        "((),4):((),1)".into(),
        "(0,4):(1,1)".into(),
        format!("(0,{BIG},{BIG}):(0,0,0)"),
        format!("{BIG}:0"),
        format!("{BIG}:-1"),
        format!("(2,2):({},-{})", BIG / 2, BIG / 2),
        "(3037000499,3037000499):(3037000499,1)".into(),
        "Sw<20,1,-40> o 5 o (1000000,3):(3,1)".into(),
        "(3,(2,2)):(1@1,(1@0,2@0))".into(),
        "make_identity_layout((4,(2,2)))".into(),
        "with_origin((4,4):(4,1), (0,2))".into(),
    ];
    let calls = [
        "#",
        "zipped_divide(#, <2>)",
        "logical_divide(#, 3)",
        "local_tile(#, (2,2), (1,0))",
        "composition(#, <2:-1>)",
    ];
    let partitions = ["local_partition(#, (2,2), 1)".into(), format!("partition_S({copy}, #, 3)")];
    let calls: Vec<_> = calls.map(String::from).into_iter().chain(partitions).collect();
    let others = [
        "linear()",
        "linear(offset())",
        "identity_1d(4611686018427387904, offset, x)",
        "local_partition(8:1, 4096, 0)",
    ];
    let texts = layouts.iter().flat_map(|layout| calls.iter().map(move |call| call.replace('#', layout)));
    let mut drawn = 0;
    for text in texts.chain(others.map(String::from)) {
        let small = Options::new().crop(3, 3);
        let views =
            [View::Offsets, View::Tiles, View::Threads, View::Banks].map(|view| small.clone().view(view));
        let tiles = [&[][..], &[0], &[-1], &[BIG, 2], &[BIG], &[2, 2]].map(|tile| small.clone().tile(tile));
        for picture in
            views.iter().chain(&tiles).chain([&small]).filter_map(|options| show(&text, options).ok())
        {
            assert!(picture.svg().len() + picture.ansi().len() < 10_000, "{text}");
            drawn += 1;
        }
        assert!(explain(&text, &small).to_string().len() < 10_000, "{text}");
        assert!(banks(&text, &small).map_or(true, |banks| banks.picture().rows.len() <= 32), "{text}");
    }
    assert!(drawn > 300, "{drawn}");
}

#[test]
fn a_tensor_map_is_drawn_as_its_boxes() {
    for (global, major, cell) in [("(512,512):(512,1)", "K", [1, 8]), ("(512,512):(1,512)", "MN", [8, 1])] {
        let shared = format!("shared_layout((128,128),16,{major})");
        let text = format!("tensor_map({global}, {shared}, (128,128), 16)");
        let picture = show(&text, &Options::new().crop(256, 256)).unwrap();
        assert_eq!((picture.view, [picture.rows[1], picture.columns[1]]), (View::Boxes, cell));
        let shared: layout_dsl::DynLayout = shared.parse().unwrap();
        for (&row, cells) in picture.rows.iter().zip(&picture.cells) {
            for (&column, cell) in picture.columns.iter().zip(cells) {
                // A line is 64 elements, so the tile is two boxes along its major mode.
                let number = if major == "K" { column } else { row } / 64;
                assert_eq!(cell.detail, format!("#{number}"));
                assert_eq!(cell.text, shared.at(row + 128 * column).to_string());
            }
        }
    }
}
