//! What `limits` promises: everything works up to each limit, and is refused just past it.

use layout_dsl::limits::*;
use layout_dsl::{Error, Why, eval, prelude::*};
use std::fmt::Display;

fn same(typed: Result<impl Display, Error>, untyped: Result<DynLayout, Error>) {
    let untyped = untyped.map(|layout| layout.to_string()).map_err(|error| error.why());
    assert_eq!(typed.map(|layout| layout.to_string()).map_err(|error| error.why()), untyped);
}

macro_rules! like_dyn_layout {
    ($layout:expr => $($method:ident($($operand:expr),*))*) => {
        let (typed, untyped) = ($layout, DynLayout::from($layout));
        $(same(typed.$method($($operand),*), untyped.$method($($operand),*));)*
        assert_eq!(typed.at(12345), untyped.at(12345));
    };
}

#[test]
fn sixteen_leaves_at_depth_eight_with_values_near_2_to_the_48() {
    const K: i64 = (1 << 32) - 5;
    // Nothing here coalesces.
    let layout = layout!(composition(65536:const { K }, make_layout(
        (2, (2, (2, (2, (2, (2, (2, (2, 2, 2, 2, 2, 2, 2, 2, 2)))))))),
        LayoutRight
    )));
    assert_eq!((layout.depth().get(), layout.cosize().get()), (8, 65535 * K + 1));
    past(layout.try_left_inverse(), Why::RankLimit, TYPED_RANK);
    like_dyn_layout!(layout => try_coalesce() try_logical_divide(Const::<4>) try_right_inverse()
        try_complement(Wild) try_compose(layout!((64, 4):(4, 1))) try_make_layout_like());
}

#[test]
fn sixteen_modes_divide_into_thirty_two_leaves() {
    let last = 6u32;
    let layout = layout!((2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, last));
    like_dyn_layout!(layout.zipped_divide(shape!(1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2))
        => try_coalesce_by(coord!(1, 1)) try_select(coord!(1, 0)));
}

macro_rules! hundred_operations {
    ($layout:expr) => { hundred_operations!($layout, x x x x x x x x x x) };
    ($layout:expr, $($x:ident)*) => {{
        let layout = $layout;
        $(
            let $x = coord!(1, 0);
            let layout = layout.zipped_divide(shape!(2, 2)).select($x).select($x).flatten().select(coord!(0, 2, 1, 3));
            let layout = layout.group(Const::<0>, Const::<2>).group(Const::<1>, Const::<3>);
            let layout = layout.coalesce_by(coord!(1, 1)).select($x).select($x);
        )*
        layout
    }};
}

#[test]
fn a_hundred_operations_in_a_row() {
    fn generic<L: Layout>(layout: L) -> String {
        hundred_operations!(layout).to_string()
    }
    let layout = layout!((6, 8):(8, 1));
    assert_eq!(hundred_operations!(layout), layout);
    assert_eq!(generic(layout), layout.to_string());
}

fn past(result: Result<impl Display, Error>, why: Why, limit: usize) {
    let error = result.map(|value| value.to_string()).unwrap_err();
    assert_eq!((error.why(), error.numbers()), (why, [limit as i64 + 1, limit as i64]), "{error}");
    assert!(error.to_string().len() < 300, "{error}");
}

#[test]
fn typed_results_are_refused_just_past_the_stated_limits() {
    let wide = layout!(append(2:1, 1:0, 16));
    past(wide.try_append(layout!(1:0)), Why::RankLimit, TYPED_RANK);
    past(make_layout(wide, wide).try_append(layout!(1:0)), Why::LeafLimit, TYPED_LEAVES);
    let deep = layout!((1, (1, (1, (1, (1, (1, (1, (1, (1, (1, 1)))))))))));
    past(deep.try_group(Const::<0>, Const::<2>), Why::DepthLimit, TYPED_DEPTH);
    let apart = layout!(make_layout(((2, 2, 2, 2, 2, 2, 2, 2), (2, 2, 2, 2, 2, 2, 2, 2, 2)), LayoutRight));
    past(apart.try_left_inverse(), Why::LeafLimit, TYPED_COALESCED_LEAVES);
    past(apart.try_logical_divide(Const::<2>), Why::LeafLimit, TYPED_COALESCED_LEAVES);
    past(try_make_layout(Const::<2>, layout!(1@16)), Why::RankLimit, TYPED_RANK);
}

fn list(item: &str, count: usize) -> String {
    format!("({})", vec![item; count].join(","))
}

fn nest(open: &str, inner: &str, close: &str, depth: usize) -> String {
    [open.repeat(depth), inner.into(), close.repeat(depth)].concat()
}

/// Frames are large without optimisation, and with it where a rare path is inlined. So run this in both.
fn on_a_small_stack(job: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(job).unwrap().join().unwrap();
}

#[test]
fn text_is_refused_just_past_the_stated_limits() {
    on_a_small_stack(|| {
        let row = list("1", DYN_RANK);
        let full = list(&row, DYN_LEAVES / DYN_RANK);
        assert!(eval(&full).is_ok() && eval(&nest("(", "1", ")", DYN_DEPTH)).is_ok());
        past(eval(&list("1", DYN_RANK + 1)), Why::RankLimit, DYN_RANK);
        past(eval(&format!("({full},1)")), Why::LeafLimit, DYN_LEAVES);
        past(eval(&nest("(", "1", ")", DYN_DEPTH + 1)), Why::DepthLimit, DYN_DEPTH);
        assert!(eval(&format!("{:TEXT_LENGTH$}", 1)).is_ok());
        past(eval(&format!("{:TEXT_LENGTH$} ", 1)), Why::TextLimit, TEXT_LENGTH);
        past(eval(&format!("offsets({}:1)", LISTED_ELEMENTS + 1)), Why::ElementLimit, LISTED_ELEMENTS);

        assert!(eval(&nest("coalesce(", "4:1", ")", TEXT_DEPTH - 1)).is_ok());
        assert!(eval(&nest("invert(", "linear(a(1))", ")", TEXT_DEPTH - 2)).is_ok());
        let shapes =
            [("coalesce(", ")"), ("(", ")"), ("<", ">"), ("-", ""), ("1+", ""), ("Sw<", ">"), ("", "@0")];
        for (open, close) in shapes {
            assert_eq!(eval(&nest(open, "1", close, 5000)).unwrap_err().why(), Why::NestingLimit, "{open}");
        }
    });
}

#[test]
fn each_family_of_calls_nests_to_the_limit_on_a_small_stack() {
    on_a_small_stack(|| {
        let calls = [
            ("size(", ")"),
            ("offsets(", ")"),
            ("is_injective(", ")"),
            ("invert(", ")"),
            ("zeros_1d(", ", a, b)"),
            ("descriptor_bits(", ", 0)"),
            ("wgmma_descriptor(", ", 16, K)"),
            ("tensor_map(1, ", ", 1, 16)"),
            ("tensor_map_coordinates(", ")"),
        ];
        for (open, close) in calls {
            // The innermost is reached first.
            let error = eval(&nest(open, "no_such_function(1)", close, TEXT_DEPTH - 3)).unwrap_err();
            assert!(error.to_string().contains("no_such_function"), "{open}: {error}");
        }
    });
}

/// Whether each has an answer or is past a limit, none may overflow the stack.
#[test]
fn the_largest_layouts_fit_a_small_stack() {
    on_a_small_stack(|| {
        let grid = |item: &str| list(&list(item, DYN_RANK), DYN_LEAVES / DYN_RANK);
        let large = format!("{}:{}", grid("{1}"), grid("1"));
        let deep = format!("make_layout({})", nest("(", &grid("{1}"), ")", DYN_DEPTH - 2));
        let axes: Vec<_> = (0..DYN_RANK).map(|axis| format!("1{}@{axis}", "@63".repeat(7))).collect();
        let far = format!("{}:({})", list("1", DYN_RANK), axes.join(","));
        assert_eq!(eval(&far).unwrap_err().why(), Why::LeafLimit);
        let questions = [
            "coalesce(#)",
            "complement(#)",
            "left_inverse(#)",
            "right_inverse(#)",
            "make_layout_like(#)",
            "composition(#, {1}:{1})",
            "composition(#, #)",
            "logical_divide(#, {1})",
            "logical_product(#, 2)",
            "raked_product(#, 2)",
            "max_common_vector(#, #)",
            "downcast(#, 2)",
            "crd2idx({0}, #)",
            "offsets(#)",
            "local_partition(#, #, 0)",
            "composition(#, make_identity_layout(shape(#)))",
            "tile_to_shape(#, shape(#))",
        ];
        let mut answers = 0;
        for (question, layout) in
            questions.iter().flat_map(|question| [(question, &large), (question, &deep)])
        {
            // The operation runs at the bottom of the deepest calls.
            let text = nest("depth(", &question.replace('#', layout), ")", TEXT_DEPTH - DYN_DEPTH - 8);
            let result = eval(&text);
            assert!(result.as_ref().err().is_none_or(|error| error.why() != Why::NestingLimit));
            answers += usize::from(result.is_ok());
        }
        assert!(answers >= 12, "{answers}");
    });
}
