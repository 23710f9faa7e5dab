use layout_dsl::ascend::{Ascend, nZ, zN};
use layout_tests::codegen::Release;

#[allow(unused_attributes)]
#[path = "../../codegen/ascend.rs"]
mod twins;

#[test]
fn an_offset_and_a_predicate_take_no_more_instructions_than_by_hand() {
    Release::build(env!("CARGO_TARGET_TMPDIR")).compare_twins("ascend", 2);
}

#[test]
fn the_hand_written_twins_compute_the_same() {
    use twins::*;
    let (a, b) = (Ascend::<i16>::matrix(zN, 100u32, 70u32), Ascend::<i8>::matrix(nZ, 100u32, 70u32));
    for (i, j) in (0..100).flat_map(|i| (0..70).map(move |j| (i, j))) {
        assert_eq!(ascend_offset_library(&a, i, j), ascend_offset_hand(&Stride(1792), i, j));
        assert_eq!(ascend_predicate_library(&b, i, j), ascend_predicate_hand(&0, i, j));
    }
}
