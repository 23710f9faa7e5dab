//! Checks and ranges beside what one would write, knowing their results.

#![no_std]

use layout_dsl::prelude::*;
use layout_dsl::validate::*;

type Smem = Layout!(tile_to_shape(Sw<3,3,3> o 0 o (8,64):(64,1), (128,64,3)));

#[unsafe(no_mangle)]
pub fn validate_checks_library() {
    let smem = Smem::default();
    assert_compact(smem);
    check_injective(smem).unwrap();
    check_compact(smem).unwrap();
    check_same_function(smem, smem.coalesce()).unwrap();
    check_fits(smem, 24576).unwrap();
    check_divides(smem, tiler!(16, 16)).unwrap();
    check_covers(layout!((32, 4):(4, 1)), shape!(16, 8)).unwrap();
    check_vectors(smem, Const::<8>, Const::<1>).unwrap();
    check_conflict_free(layout!(Sw<3,3,3> o (128, 64):(64, 1)), Const::<16>, Const::<8>).unwrap();
}

#[unsafe(no_mangle)]
pub fn validate_checks_hand() {}

#[unsafe(no_mangle)]
pub fn validate_range_library() -> i64 {
    Smem::default().offset_range().end
}

#[unsafe(no_mangle)]
pub fn validate_range_hand() -> i64 {
    24576
}

/// The branch that is not taken would fail the build, which optimisation must not bring back.
#[unsafe(no_mangle)]
pub fn validate_branch_library(row: u32) -> i64 {
    type Padded = Layout!((4, 8):(9, 1));
    static_if!(has_vectors::<Padded, 8, 1>(), {
        Padded::default().upcast(Const::<8>).at((row, 0u32))
    } else {
        Padded::default().at((row, 0u32))
    })
}

#[unsafe(no_mangle)]
pub fn validate_branch_hand(row: u32) -> i64 {
    i64::from(row) * 9
}

#[unsafe(no_mangle)]
pub fn validate_mixed_range_library(layout: Layout!((u32, 64):(u32, 1))) -> i64 {
    layout.offset_range().end
}

#[unsafe(no_mangle)]
pub fn validate_mixed_range_hand([rows, pitch]: [u32; 2]) -> i64 {
    if rows == 0 { 0 } else { (i64::from(rows) - 1) * i64::from(pitch) + 64 }
}
