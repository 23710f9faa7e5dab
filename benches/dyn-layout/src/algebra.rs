//! Composition and division. Operands are built beforehand, and the time includes dropping the result.

use crate::timing::compare;
use layout_dsl::{DynLayout, DynValue};
use std::hint::black_box;
use weaverbird::{HTuple, IntTuple, Layout, StrideScalar, Tiler};

const COMPOSITIONS: &[(&str, &str)] = &[
    ("20:2", "(5,4):(4,1)"),
    ("(6,2):(8,2)", "(4,3):(3,1)"),
    ("(128,64):(64,1)", "((4,32),8):((1024,1),128)"),
    ("(12,(4,8)):(59,(13,1))", "<3:4,8:2>"),
    ("((8,16),(32,2)):((32,256),(1,4096))", "((4,8,4),(2,2,2)):((256,1,16),(128,8,1024))"),
];

const DIVISIONS: &[(&str, &str)] = &[
    ("1024:1", "128"),
    ("(4,2,3):(2,1,8)", "4:2"),
    ("(4096,4096):(4096,1)", "<128,64>"),
    ("(9,(4,8)):(59,(13,1))", "<3:3,(2,4):(1,8)>"),
    ("((8,16),(32,2),3):((32,256),(1,4096),8192)", "<32,16,1>"),
];

pub fn run(wanted: &dyn Fn(&str) -> bool) {
    println!("| operation | `DynLayout`, ns | `weaverbird`, ns | times as fast |\n|---|---|---|---|");
    for (name, cases) in [("composition", COMPOSITIONS), ("logical_divide", DIVISIONS)] {
        for (layout, tiler) in cases {
            let label = format!("{name}({layout}, {tiler})");
            if !wanted(&label) {
                continue;
            }
            let (layout, tiler): (DynLayout, DynValue) = (layout.parse().unwrap(), tiler.parse().unwrap());
            let (peer, peer_tiler) = (peer_layout(&layout), peer_tiler(&tiler));
            let ours = || match name {
                "composition" => black_box(&layout).try_compose(black_box(&tiler)).unwrap(),
                _ => black_box(&layout).try_logical_divide(black_box(&tiler)).unwrap(),
            };
            let theirs = || match name {
                "composition" => black_box(&peer).compose(black_box(&peer_tiler)).unwrap(),
                _ => black_box(&peer).logical_divide(black_box(&peer_tiler)).unwrap(),
            };
            check(&ours(), &theirs());
            let (ours, theirs) = compare(100, ours, theirs);
            println!("| `{label}` | {ours:.0} | {theirs:.0} | {:.1} |", theirs / ours);
        }
    }
}

fn check(ours: &DynLayout, theirs: &Layout) {
    assert_eq!(ours.size(), theirs.shape.size());
    for index in (0..ours.size()).step_by(ours.size() as usize / 1000 * 2 + 1) {
        assert_eq!(theirs.eval(&HTuple::Leaf(index)).unwrap().as_int(), Some(ours.at(index)));
    }
}

fn peer_tuple(value: &DynValue) -> IntTuple {
    match value.as_tuple() {
        Some(items) => items.iter().map(peer_tuple).collect(),
        None => HTuple::Leaf(value.as_integer().unwrap()),
    }
}

fn peer_layout(layout: &DynLayout) -> Layout {
    let stride = peer_tuple(&layout.stride().unwrap()).transform_leaf(&|&n| StrideScalar::Int(n));
    Layout::new(peer_tuple(&layout.shape()), stride).unwrap()
}

fn peer_tiler(tiler: &DynValue) -> Tiler {
    match (tiler.as_layout(), tiler.as_tuple()) {
        (Some(layout), _) => peer_layout(&layout).into(),
        (_, Some(items)) => Tiler::ByMode(items.iter().map(peer_tiler).collect()),
        _ => tiler.as_integer().unwrap().into(),
    }
}
