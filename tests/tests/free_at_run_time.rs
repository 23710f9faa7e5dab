//! An offset costs what hand-written 64-bit arithmetic costs, and a layout stores only its run-time leaves.

use layout_dsl::prelude::*;
use layout_tests::codegen::Release;

#[allow(unused_attributes, missing_docs)]
#[path = "../codegen/offsets.rs"]
mod twins;
use twins::*;

#[test]
fn offsets_take_the_instructions_of_hand_code() {
    // To divide by an extent, ours loads it along with its neighbour, and must part the two.
    Release::build(env!("CARGO_TARGET_TMPDIR")).compare_twins_sparing("offsets", 9, &["offsets_divided"]);
}

#[track_caller]
fn assert_agree(library: i64, hand: i64, in_u32: u32) {
    assert_eq!((library, library), (hand, in_u32.into()));
}

#[test]
fn the_twins_compute_the_same_offsets() {
    let (rows, columns, pitch) = (1000u32, 512u32, 520u32);
    let (matrix, split) = (layout!((rows, columns):(pitch, 1)), layout!((rows, columns):(1, pitch)));
    let tiles = layout!(zipped_divide(matrix, <128,64>));
    let pitches = Pitches(pitch, 128 * i64::from(pitch));
    assert_agree(offsets_constant_library(), offsets_constant_hand(), offsets_constant_u32());
    for i in 0..4096 {
        let (a, b) = (i % 4, i / 4 % 16);
        assert_agree(offsets_static_library(a, b), offsets_static_hand(a, b), offsets_static_u32(a, b));
        assert_agree(
            offsets_unranked_library(i * 7),
            offsets_unranked_hand(i * 7),
            offsets_unranked_u32(i * 7),
        );
        assert_agree(
            offsets_mixed_library(&matrix, i / 8, b),
            offsets_mixed_hand(&pitch, i / 8, b),
            offsets_mixed_u32(pitch, i / 8, b),
        );
        assert_agree(
            offsets_divided_library(&split, i),
            offsets_divided_hand(&[rows, pitch], i),
            offsets_divided_u32(rows.try_into().unwrap(), pitch, i),
        );
        assert_agree(
            offsets_tiled_library(&tiles, i / 32, b, a, i % 7),
            offsets_tiled_hand(&pitches, i / 32, b, a, i % 7),
            offsets_tiled_u32(pitch, i / 32, b, a, i % 7),
        );
        let (row, column) = (i / 64, i % 64);
        assert_agree(
            offsets_swizzled_library(row, column),
            offsets_swizzled_hand(row, column),
            offsets_swizzled_u32(row, column),
        );
        assert_agree(offsets_partitioned_library(i), offsets_partitioned_hand(i), offsets_partitioned_u32(i));
        assert_agree(offsets_staged_library(i), offsets_staged_hand(i), offsets_staged_u32(i));
    }
}

#[test]
fn a_layout_stores_its_run_time_leaves_only() {
    let (narrow, wide) = (100u32, 100usize);
    assert_eq!(size_of_val(&layout!(tile_to_shape(Sw<3,3,3> o 0 o (8,32):(32,1), (128,64)))), 0);
    assert_eq!(size_of_val(&layout!((narrow, (2, 8)):(16, (1, 2)))), 4);
    assert_eq!(size_of_val(&layout!((narrow, 8):(wide, 1))), 12);
    assert_eq!(size_of_val(&layout!(zipped_divide((narrow, 64):(64, 1), <4,8>))), 4);
}
