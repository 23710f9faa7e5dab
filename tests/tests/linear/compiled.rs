//! What a release build without `alloc` makes of static linear layouts.

use layout_tests::codegen::Release;
use std::sync::LazyLock;

static RELEASE: LazyLock<Release> = LazyLock::new(|| Release::build(env!("CARGO_TARGET_TMPDIR")));

#[test]
fn applying_takes_no_more_instructions_than_by_hand() {
    RELEASE.compare_twins("linear", 7);
}

#[allow(unused_attributes)]
#[path = "../../codegen/linear.rs"]
mod twins;

#[test]
fn the_hand_written_twins_compute_the_same() {
    use twins::*;
    for x in 0..1 << 15 {
        let (register, lane, warp) = (x % 64, x / 64 % 32, x / 2048);
        assert_eq!(linear_swizzle_library(x / 64 % 128, x % 64), linear_swizzle_hand(x / 64 % 128, x % 64));
        assert_eq!(
            linear_blocked_library(x % 32, lane, warp % 4),
            linear_blocked_hand(x % 32, lane, warp % 4)
        );
        assert_eq!(
            linear_block_load_library(register, warp, lane),
            linear_block_load_hand(register, warp, lane)
        );
        assert_eq!(linear_shared_library(x % 8, lane, warp % 4), linear_shared_hand(x % 8, lane, warp % 4));
        assert_eq!(linear_generic_checked_library(x, x / 8), linear_generic_checked_hand(x, x / 8));
        assert_eq!(linear_gray_library(u64::from(x % 256)), linear_gray_hand(u64::from(x % 256)));
        assert_eq!(linear_dense_library(x % 8), linear_dense_hand(x % 8));
    }
}
