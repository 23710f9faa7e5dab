use crate::{parse, sample};
use layout_dsl::proptest::{layouts, shapes};
use layout_dsl::{Multiple, Why, prelude::*};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{from_str, from_value, json, to_value};
use std::fmt::Debug;

/// Version 1 of the format, with each string's first offsets. These must always open: add rows, and
/// never change one.
const VERSION_1: &[(&str, &[i64])] = &[
    ("4:2", &[0, 2, 4, 6]),
    ("(4):(-1)", &[0, -1, -2, -3]),
    ("(0,4):(1,8)", &[]),
    ("(2,(2,2)):(4,(1,0))", &[0, 4, 1, 5, 0, 4, 1, 5]),
    ("({2},3):({4294967296},1)", &[0, 4294967296, 1, 4294967297, 2, 4294967298]),
    ("Sw<1,0,1> o 0 o 4:1", &[0, 1, 3, 2]),
    ("Sw<1,0,-2> o {1} o 4:1", &[5, 2, 7, 4]),
    ("with_origin((2,2):(2,1), (1,{2}))", &[0, 2, 1, 3]),
    ("with_origin(Sw<1,0,1> o 0 o (2,2):(2,1), (1,2))", &[0, 3, 1, 2]),
];

#[test]
fn version_1_opens_and_is_what_we_write() {
    for &(text, offsets) in VERSION_1 {
        let layout: DynLayout = from_value(json!(text)).unwrap();
        assert_eq!(layout.offsets().collect::<Vec<_>>(), offsets, "{text}");
        assert_eq!(to_value(&layout).unwrap(), text);
    }
    for (text, coordinate) in
        [("(4,8):(1@0,1@1)", [1, 2]), ("starting_at((32,8), (4,8):(1@0,1@1))", [33, 10])]
    {
        let layout: DynLayout = from_value(json!(text)).unwrap();
        assert_eq!(layout.crd2idx(9).unwrap().to_integers().unwrap(), coordinate);
        assert_eq!(to_value(&layout).unwrap(), text);
    }
    let text = "linear(thread((1,1),(2,2)),warp((0,1),(0,2)),out(dim0(4),dim1(4)))";
    let linear: DynLinear = from_value(json!(text)).unwrap();
    assert_eq!(
        linear,
        DynLinear::from_bases(&[("thread", &[&[1, 1], &[2, 2]]), ("warp", &[&[0, 1], &[0, 2]])])
    );
    assert_eq!(to_value(linear).unwrap(), text);
}

fn comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_reader::<_, T>(text.as_bytes()).unwrap(), value);
}

#[test]
fn every_kind_of_layout_comes_back() {
    sample(layouts(shapes(1..=4, 1 << 20)), 100).into_iter().for_each(comes_back);
    comes_back(parse("ascend(zN, 16, {20}, {40})"));
    let rows = 100u32;
    comes_back(layout!((rows, 8):(8, 1)));
    comes_back(layout!(Sw<3,3,3> o 0 o (8, 64):(64, 1)));
    comes_back(layout!(with_origin((128, 8):(8, 1), (rows, 8))));
    comes_back(layout!(starting_at((rows, 8), make_identity_layout((4, 4)))));
    comes_back(layout!(linear(lane(1, 3))));
}

#[test]
fn a_typed_layout_is_checked_on_the_way_in() {
    type Matrix = Layout!((u32, 8):(Multiple<8>, 1));
    let open = |text: &str| from_value::<Matrix>(json!(text)).map_err(|error| error.to_string());
    assert_eq!(open("(5,{8}):(16,1)").unwrap().at((2, 3)), 35);
    for (text, why) in [
        ("(5,4):(16,1)", Why::TypeMismatch),
        ("(5,(8)):(16,(1))", Why::TypeMismatch),
        ("Sw<1,0,1> o 0 o (5,8):(16,1)", Why::TypeMismatch),
        ("(5,8):(12,1)", Why::LeafDoesNotFit),
        ("(4294967296,8):(16,1)", Why::LeafDoesNotFit),
    ] {
        assert!(open(text).unwrap_err().ends_with(why.template()), "{text}");
    }
    assert!(open("(5,8):(16;1)").unwrap_err().starts_with("column 10: expected"));

    type Gray = Layout!(linear(lane(1, 3)));
    assert!(from_value::<Gray>(json!("linear(lane(1,2))")).is_err());
    assert!(from_value::<DynLinear>(json!("4:1")).is_err());
    assert!(from_str::<DynLayout>("[4,8]").unwrap_err().to_string().contains("a layout as a string"));
}
