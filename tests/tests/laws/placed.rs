//! Operations on `offset + layout`, and the questions about all offsets.

use crate::cases::*;
use layout_dsl::{Placed, Why, eval, prelude::*};
use layout_tests::naive::{Naive, distinct};

const CALLS: &[&str] = &[
    "get(L, 0)",
    "select(L, 1, 0)",
    "take(L, 0, 1)",
    "group(L, 0, 2)",
    "flatten(L)",
    "append(L, 2:64)",
    "prepend(L, 2:64)",
    "replace(L, 2:64, 0)",
    "coalesce(L)",
    "filter(L)",
    "filter_zeros(L)",
    "composition(L, 2:1)",
    "logical_divide(L, 2)",
    "zipped_divide(L, <2>)",
    "tiled_divide(L, <2>)",
    "flat_divide(L, <2>)",
    "logical_product(L, 2)",
    "zipped_product(L, <2>)",
    "tiled_product(L, <2>)",
    "flat_product(L, <2>)",
    "blocked_product(L, 2:1)",
    "raked_product(L, 2:1)",
    "tile_to_shape(L, (12,12))",
    "with_origin(L, _)",
    "batched(L, 2, 64)",
    "tidfrg_S(make_tiled_copy(1, 2:1, 1:1), L)",
    "slice_and_offset((_,1), L)",
];

#[test]
fn the_offset_is_carried_along() {
    let layouts = both_extents(&every(2, &[2, 3], &[0, 1, 3]));
    for call in CALLS {
        for_all(&layouts, 10, |layout| {
            let bare = ask!("{}", call.replace('L', &layout.to_string()));
            let placed = ask!("{}", call.replace('L', &format!("placed(5, {layout})")));
            holds!(placed, bare.clone().map(|bare| Naive { start: bare.start + 5, ..bare }));
            bare.map(drop)
        });
    }
    holds!(ask!("slice((_,1), placed(5, (2,3):(1,2)))"), ask!("placed(7, (2):(1))"));
    holds!(answer("crd2idx((1,2), placed(5, (2,3):(1,2)))".into()).unwrap(), "10");
    assert_eq!(
        eval("offset_range(logical_product(placed(9223372036854775806, 2:1), 2))").unwrap_err().why(),
        Why::Overflow
    );
    assert_eq!(eval("right_inverse(placed(5, 2:1))").unwrap_err().why(), Why::HasOffset);
}

#[test]
fn the_macro_and_the_methods_carry_it_too() {
    const SIDE: usize = 8;
    const TILES: Layout!(flat_divide(local_tile((SIDE,8):(8,1), (4,4), (1,1)), (2,2))) =
        layout!(flat_divide(local_tile((SIDE,8):(8,1), (4,4), (1,1)), (2,2)));
    let (part, pitch) = (1u32, 8u32);
    let tile = local_tile(layout!((8,8):(pitch,1)), shape!(4, 4), (part, part));
    assert!(tile.flat_divide(shape!(2, 2)).offsets().eq(TILES.offsets()));
    assert!(tile.try_group(Const::<0>, Const::<3>).is_err());
    assert_eq!(tile.slice(coord!(_, 2)).to_string(), "38 + (_4):(8)");
    let all: Layout!(tidfrg_S(make_tiled_copy(1, 2:1, 1:1), placed(u32, 4:1))) =
        layout!(tidfrg_S(make_tiled_copy(1, 2:1, 1:1), placed(part, 4:1)));
    assert!(all.offsets().eq(1..5));
    assert_eq!(
        layout!(coalesce(slice((_, part), local_tile((8,8):(pitch,1), (4,4), (1,1))))).to_string(),
        "37 + _4:8"
    );
    assert_eq!(tile.offset_range(), 36..64);
    assert!(Placed { offset: tile.offset, layout: layout!(0:1) }.offset_range().is_empty());
}

#[test]
fn the_range_and_injectivity_in_the_notation() {
    for_random(maybe_swizzled(4), 100, |layout| {
        let layout = Naive { start: if layout.swizzle.is_some() { 0 } else { -3 }, ..layout };
        let text = format!("placed({}, {})", layout.start, Naive { start: 0, ..layout.clone() });
        let offsets = distinct(layout.offsets());
        let range = offsets.first().map_or(0..0, |&lowest| lowest..offsets[offsets.len() - 1] + 1);
        holds!(answer(format!("offset_range({text})"))?, format!("{range:?}"));
        holds!(answer(format!("is_injective({text})"))?, (offsets.len() as i64 == layout.size()).to_string());
        Some(())
    });
    assert_eq!(eval("offset_range((4,3):(-1,8))").unwrap().to_integers(), Some(vec![-3, 17]));
    assert_eq!(eval("offset_range(4:1@0)").unwrap_err().why(), Why::CoordinateStrides);
}
