//! The origin shape: how it is stored and printed, and what each operation does with it.

use layout_dsl::{Why, eval, prelude::*};

const PADDED: &str = "with_origin((4,8,(4,3)):(96,12,(1,4)), (3,5,10))";

fn origin_of(expression: &str) -> String {
    let text = format!("origin_shape({})", expression.replace('$', PADDED));
    eval(&text).unwrap_or_else(|error| panic!("{error}")).to_string().replace('_', "")
}

#[test]
fn operations_that_keep_the_modes_keep_the_origin() {
    for (expression, origin) in [
        ("Sw<1,2,2> o $", "(3,5,10)"),
        ("make_layout_like($)", "(3,5,10)"),
        ("coalesce($, (1,1,1))", "(3,5,10)"),
        ("get($)", "(3,5,10)"),
        ("slice(_, $)", "(3,5,10)"),
        ("select($, 2, 0, 0)", "(10,3,3)"),
        ("take($, 1, 3)", "(5,10)"),
        ("flatten(take($, 0, 2))", "(3,5)"),
        ("batched($, 7, 1000)", "(7,3,5,10)"),
        ("slice((2,_,_), $)", "(5,10)"),
        ("slice(({3},_,_), $)", "(0,0)"),
        ("slice((_,_,10), Sw<1,2,2> o $)", "(0,0)"),
    ] {
        assert_eq!(origin_of(expression), origin, "{expression}");
    }
}

#[test]
fn operations_that_make_new_modes_drop_it() {
    for expression in [
        "coalesce($)",
        "flatten($)",
        "filter($)",
        "get($, 2)",
        "group($, 0, 2)",
        "append($, 2:1000)",
        "prepend($, 2:1000)",
        "replace($, 2:1000, 1)",
        "make_layout($, $)",
        "slice((_,_,(1,_)), $)",
        "composition($, <2,2,2>)",
        "logical_divide($, <2:2,2,2>)",
        "zipped_divide($, <2,2,2>)",
        "logical_product($, 2)",
        "blocked_product($, (2,2,2))",
        "tile_to_shape($, (8,8,12))",
        "upcast($, 2)",
        "downcast($, 2)",
        "right_inverse($)",
        "with_origin($, _)",
    ] {
        let plain = expression.replace('$', "(4,8,(4,3)):(96,12,(1,4))");
        assert_eq!(eval(&expression.replace('$', PADDED)), Ok(eval(&plain).unwrap()), "{expression}");
    }
}

#[test]
fn local_tile_crops_as_tile_layout_does() {
    let (rows, columns) = (13u32, 9u32);
    let matrix = layout!(with_origin((16,12):(12,1), (rows, columns)));
    for (i, j) in (0..5u32).flat_map(|i| (0..4u32).map(move |j| (i, j))) {
        let tile = local_tile(matrix, shape!(4, 4), (i, j)).layout;
        let expected = [rows.saturating_sub(4 * i).min(4), columns.saturating_sub(4 * j).min(4)];
        assert_eq!(tile.origin_shape().to_array(), expected.map(i64::from));
        assert_eq!(DynLayout::from(tile), matrix.tile_layout(shape!(4, 4), (4 * i, 4 * j)).into());
    }
}

#[test]
fn only_an_origin_that_says_something_is_stored() {
    let whole: Layout!((8,16):(16,1)) = layout!((8,16):(16,1)).with_origin(shape!(8, 16));
    let fixed: Layout!(with_origin((8,16):(16,1), (5,9))) = whole.with_origin(shape!(5, 9));
    let mixed: Layout!(with_origin((8,16):(16,1), (u32,9))) = whole.with_origin(shape!({ 5 }, 9));
    assert_eq!([size_of_val(&whole), size_of_val(&fixed), size_of_val(&mixed)], [0, 0, 4]);
    assert_eq!(fixed, Default::default());
    assert_eq!(mixed.with_origin(Wild), whole);
    assert_ne!(mixed, whole.with_origin(shape!({ 6 }, 9)));
}

#[test]
fn it_prints_only_in_input_notation_and_reads_back() {
    let (rows, pitch) = (5u32, 32u32);
    let typed = layout!(with_origin(Sw<1,2,2> o (8,16):(pitch,1), (rows,9)));
    let dynamic = DynLayout::from(typed);
    for (plain, input) in
        [(format!("{typed}"), format!("{typed:#}")), (format!("{dynamic}"), format!("{dynamic:#}"))]
    {
        assert_eq!(plain, "Sw<1,2,2> o _0 o (_8,_16):(32,_1)");
        assert_eq!(input, "with_origin(Sw<1,2,2> o 0 o (8,16):({32},1), ({5},9))");
        assert_eq!(input.parse().as_ref(), Ok(&dynamic));
    }
    assert!(typed.offsets().eq(dynamic.offsets()));
    assert!(typed.offsets().eq(typed.with_origin(Wild).offsets()));
    assert_eq!(dynamic.try_into(), Ok(typed));
}

#[test]
fn a_type_neither_loses_nor_invents_padding() {
    type Plain = Layout!((8,16):(16,1));
    type Padded = Layout!(with_origin((8,16):(16,1), (u32,u32)));
    let parse = |text: &str| text.parse::<DynLayout>().unwrap();
    let refusal = parse("with_origin((8,16):(16,1), (5,9))").to_typed::<Plain>().unwrap_err();
    assert_eq!(refusal.why(), Why::TypeMismatch);
    assert!(parse("with_origin((8,16):(16,1), ({8},16))").to_typed::<Plain>().is_ok());
    assert_eq!(parse("(8,16):(16,1)").to_typed::<Padded>().unwrap().origin_shape().to_array(), [8, 16]);
}

#[test]
fn what_reads_offsets_looks_through_the_origin() {
    let (rows, pitch) = (5u32, 32u32);
    let plain = layout!(Sw<1,2,2> o (8,16):(pitch,1));
    let padded = plain.with_origin(shape!(rows, 9));
    assert_eq!(padded.offset_range(), plain.offset_range());
    assert_eq!(DynLayout::from(padded).offset_range(), plain.offset_range());
    let linear = |layout: String| eval(&format!("to_linear({layout})")).unwrap();
    assert_eq!(linear(format!("{padded:#}")), linear(format!("{plain:#}")));
}
