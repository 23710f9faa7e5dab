//! Typed layouts and `DynLayout` give the same results and the same errors, as values sweep through
//! run-time leaves of each width.

use layout_dsl::{DynValue, Error, FastDiv, Multiple, Why, eval, prelude::*};
use std::fmt::Display;

const SMALL: [u32; 6] = [0, 1, 2, 3, 4, 6];
const NARROW: [u32; 6] = [0, 1, 4, 1 << 16, 1 << 31, u32::MAX];
const SIGNED: [i32; 7] = [i32::MIN, -4, -1, 0, 1, 4, i32::MAX];
const WIDE: [i64; 8] = [-i64::MAX, -2, 0, 2, 1 << 32, (1 << 61) + 2, 1 << 62, i64::MAX];

fn triples<T: Copy>(values: &[T]) -> impl Iterator<Item = (T, T, T)> {
    values.iter().flat_map(move |&a| values.iter().flat_map(move |&b| values.iter().map(move |&c| (a, b, c))))
}

/// Counts the answers and the refusals, so that a sweep is known to have had both.
#[derive(Default)]
struct Tally([usize; 2]);

impl Tally {
    fn compare(&mut self, typed: Result<String, Error>, question: String) {
        let text = eval(&question).map(|value| format!("{value:#}"));
        // Only an error in text has a column.
        let message = |error: Error| error.to_string().split_once(error.operation()).unwrap().1.to_owned();
        self.0[usize::from(typed.is_err())] += 1;
        assert_eq!(typed.map_err(message), text.map_err(message), "{question}");
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        assert!(std::thread::panicking() || self.0.iter().all(|&count| count > 10), "{:?}", self.0);
    }
}

fn written(value: impl Display) -> String {
    format!("{value:#}")
}

/// Calls the typed function, and the notation's on the same operands as they print.
macro_rules! agree {
    ($tally:ident: $($function:ident($($operand:expr),*);)*) => {$({
        let operands = [$(written($operand)),*].join(", ");
        let question = format!("{}({operands})", &stringify!($function)["try_".len()..]);
        $tally.compare($function($($operand),*).map(written), question);
    })*};
}

#[test]
fn small_values_through_the_algebra() {
    let mut tally = Tally::default();
    for (a, b, c) in triples(&SMALL) {
        let (matrix, sized) = (layout!((a, b):(c, 1)), layout!((a, 4):(1, 8)));
        agree! { tally:
            try_composition(matrix, layout!((2, c):(b, 1)));
            try_logical_divide(sized, layout!(b:c));
            try_zipped_divide(matrix, shape!(2, c));
            try_complement(layout!(a:b), coord!(c));
            try_logical_product(sized, layout!(b:c));
            try_tile_to_shape(layout!((2, 2)), shape!(a, b));
            try_left_inverse(sized);
            try_upcast(matrix, coord!(2));
            try_local_partition(matrix, layout!((2, 2):(2, 1)), coord!(c));
            try_shape_div(shape!(a, b), coord!(c));
            try_idx2crd(coord!(a), shape!(b, c));
        }
    }
}

macro_rules! edges {
    ($($name:ident $values:ident)*) => {$(
        #[test]
        fn $name() {
            let mut tally = Tally::default();
            for (a, b, c) in triples(&$values) {
                agree!(tally: try_make_layout(coord!(a, b), coord!(c, 1)););
                let (Ok(layout), Ok(tile)) = (try_make_layout(coord!(a, 2), coord!(b, 1)), try_make_layout(c, Const::<2>)) else {
                    continue;
                };
                agree! { tally:
                    try_composition(layout, tile);
                    try_zipped_divide(layout, shape!(4));
                    try_crd2idx(coord!(c), layout);
                    try_downcast(layout, coord!(4));
                }
            }
        }
    )*};
}
edges!(edges_of_u32 NARROW edges_of_i32 SIGNED edges_of_i64 WIDE);

#[test]
fn swizzles_and_coordinate_strides() {
    let mut tally = Tally::default();
    for (a, b, c) in triples(&[-1, 0, 2, 5, 8]) {
        let Ok(plain) = try_make_layout(coord!(a, 8), coord!(8, 1)) else { continue };
        agree! { tally:
            try_slice_and_offset(coord!(b, _), layout!(Sw<2,1,2> o plain));
            try_crd2idx(coord!(b, c), layout!(Sw<2,1,2> o plain));
            try_local_tile(make_identity_layout(plain.shape()), coord!(2, c), coord!(b, _));
        }
    }
}

#[test]
fn integers_past_64_bits_are_refused() {
    assert_eq!(try_make_layout(u64::MAX, 1).unwrap_err().why(), Why::OperandRange);
    assert_eq!(try_make_layout(1, i64::MIN).unwrap_err().why(), Why::Overflow);
    assert_eq!(try_make_layout(1u128 << 64, 1).unwrap_err().why(), Why::OperandRange);
    assert_eq!(DynLayout::new(u64::MAX, 1).unwrap_err().why(), Why::OperandRange);
    assert_eq!(DynLayout::new(1, DynValue::run_time(i64::MIN)).unwrap_err().why(), Why::Overflow);
    assert!(std::panic::catch_unwind(|| layout!({ i64::MAX } + 1)).is_err());
}

#[test]
fn prepared_leaves_give_what_plain_ones_give() {
    let edges = [1, 2, 3, 7, 96, 641, 65_535, 65_537, (1 << 31) - 1, 1 << 31, (1 << 31) + 1, u32::MAX];
    for extent in edges {
        let (fast, pitch) = (FastDiv::new(extent).unwrap(), Multiple::<8>::new(extent & !7).unwrap());
        let (prepared, plain) = (layout!((fast, 2):(1, pitch)), layout!((extent, 2):(1, { extent & !7 })));
        assert_eq!(DynLayout::from(prepared), DynLayout::from(plain));
        assert_eq!(
            prepared.zipped_divide(shape!(4, 1)).to_string(),
            plain.zipped_divide(shape!(4, 1)).to_string()
        );
        for index in edges.into_iter().chain([0, extent - 1, u32::MAX / extent * extent - 1]) {
            let (row, column) = (i64::from(index % extent), i64::from(index / extent));
            assert_eq!(prepared.at(index), row + column * i64::from(extent & !7), "{index} in {prepared}");
            assert_eq!(prepared.at(i64::from(index) << 1), plain.at(i64::from(index) << 1));
        }
    }
    assert_eq!(FastDiv::new(0).unwrap_err().why(), Why::DivisionByZero);
    assert_eq!(Multiple::<8>::new(12).unwrap_err().why(), Why::NotAMultiple);
}

fn round_trip<L: Layout + PartialEq>(layout: L) {
    let untyped = DynLayout::from(layout);
    assert_eq!((untyped.to_string(), written(&untyped)), (layout.to_string(), written(layout)));
    assert_eq!(written(layout).parse().as_ref(), Ok(&untyped));
    assert!(untyped.to_typed() == Ok(layout));
}

#[test]
fn every_kind_of_layout_converts_and_parses_back() {
    let (n, d) = (3u32, -(1i64 << 40));
    round_trip(layout!(8:1));
    round_trip(layout!(((n,), (50257, n)):((d,), (0, -1))));
    round_trip(layout!(Sw<2,1,-3> o n o (n, 8):(8, 1)));
    round_trip(layout!(make_identity_layout((n, (2, 2)))));
    round_trip(layout!(starting_at((n, 4), (2, n):(1@0, n@1))));
    round_trip(layout!((4, 4):({ Multiple::<4>::new(8).unwrap() }, { FastDiv::new(3).unwrap() })));
}

#[test]
fn a_conversion_checks_structure_values_and_widths() {
    fn refusal<L: Layout>(text: &str) -> Option<Why> {
        text.parse::<DynLayout>().unwrap().to_typed::<L>().err().map(|error| error.why())
    }
    type Rows = Layout!((u32, 8):(8, 1));
    assert_eq!(refusal::<Rows>("(4294967295,{8}):(8,1)"), None);
    assert_eq!(refusal::<Rows>("(4294967296,8):(8,1)"), Some(Why::LeafDoesNotFit));
    for other in
        ["(4,8):(9,1)", "((4),8):((8),1)", "(4,8,1):(8,1,0)", "Sw<1,1,1> o (4,8):(8,1)", "(4,8):(8@0,1@1)"]
    {
        assert_eq!(refusal::<Rows>(other), Some(Why::TypeMismatch), "{other}");
    }
    assert_eq!(refusal::<Layout!(4:u32)>("4:-1"), Some(Why::LeafDoesNotFit));
    assert_eq!(refusal::<Layout!(4:Multiple<8>)>("4:12"), Some(Why::LeafDoesNotFit));
    assert_eq!(refusal::<Layout!(FastDiv:1)>("0:1"), Some(Why::LeafDoesNotFit));
}

#[test]
fn a_type_spelled_with_plain_integers_gets_their_values() {
    use layout_dsl::Strided;
    let parsed: DynLayout = "(300,8):(8,1)".parse().unwrap();
    let typed: Strided<(u32, u8), (usize, Const<1>)> = parsed.to_typed().unwrap();
    assert_eq!(typed.to_string(), "(300,8):(8,_1)");
    assert!(parsed.to_typed::<Strided<(u8, u8), (usize, Const<1>)>>().is_err());
}

#[test]
#[should_panic = "outside the range of `i64`"]
fn a_placed_offset_does_not_wrap() {
    let _ = layout_dsl::Placed { offset: u64::MAX, layout: layout!(2:1) }.offsets();
}
