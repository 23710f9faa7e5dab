//! An offset costs what hand-written arithmetic costs, and a layout stores only its run-time leaves.

use layout_dsl::prelude::*;
use layout_tests::codegen::Release;

#[allow(unused_attributes, missing_docs)]
#[path = "../codegen/offsets.rs"]
mod twins;
use twins::*;

#[test]
fn no_offset_takes_more_instructions_than_by_hand() {
    Release::build(env!("CARGO_TARGET_TMPDIR")).compare_twins("offsets", 9);
}

#[test]
fn the_twins_compute_the_same_offsets() {
    let (rows, columns, pitch) = (1000u32, 512u32, 520u32);
    let (matrix, split) = (layout!((rows, columns):(pitch, 1)), layout!((rows, columns):(1, pitch)));
    let tiles = layout!(zipped_divide(matrix, <128,64>));
    assert_eq!(offsets_constant_library(), offsets_constant_hand());
    for i in 0..4096 {
        let (a, b) = (i % 4, i / 4 % 16);
        assert_eq!(offsets_static_library(a, b), offsets_static_hand(a, b));
        assert_eq!(offsets_unranked_library(i * 7), offsets_unranked_hand(i * 7));
        assert_eq!(offsets_mixed_library(&matrix, i / 8, b), offsets_mixed_hand(&pitch, i / 8, b));
        assert_eq!(offsets_divided_library(&split, i), offsets_divided_hand(&[rows, pitch], i));
        assert_eq!(
            offsets_tiled_library(&tiles, i / 32, b, a, i % 7),
            offsets_tiled_hand(&Pitches(pitch, 128 * i64::from(pitch)), i / 32, b, a, i % 7)
        );
        assert_eq!(offsets_swizzled_library(i / 64, i % 64), offsets_swizzled_hand(i / 64, i % 64));
        assert_eq!(offsets_partitioned_library(i), offsets_partitioned_hand(i));
        assert_eq!(offsets_staged_library(i), offsets_staged_hand(i));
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
