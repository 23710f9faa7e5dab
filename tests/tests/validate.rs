//! The three forms of each check, on the tiles of a real GEMM.

use layout_dsl::validate::*;
use layout_dsl::{Error, Why, prelude::*};
use layout_tests::codegen::Release;

type Smem = Layout!(tile_to_shape(Sw<3,3,3> o 0 o (8,64):(64,1), (128,64,3)));
const SMEM: Smem = layout!(tile_to_shape(Sw<3,3,3> o 0 o (8,64):(64,1), (128,64,3)));

static_assert!(Smem::SPAN * 2 <= 48 << 10, "the stages must fit in shared memory");
static_assert! {
    Smem::SIZE == 24576;
    assert!(is_injective::<Smem>());
    assert_injective(SMEM);
    assert_compact(SMEM);
    assert_fits::<24576>(SMEM);
    assert_divides(SMEM, tiler!(16, 16));
    assert_vectors::<8, 1>(SMEM);
    assert_same_function(SMEM, layout!(Sw<3,3,3> o 0 o (128,64,3):(64,1,8192)));
    assert_covers(layout!(layout_tv(make_tiled_copy(8, (16,8):(8,1), (1,8)))), shape!(16, 64));
    assert_conflict_free::<16, 8>(layout!(tidfrg_D(make_tiled_copy(8, (16,8):(8,1), (1,8)), SMEM)));
    // One element at a time is the most work.
    assert_conflict_free::<16, 1>(layout!(Sw<3,3,3> o 0 o ((64,2),64,3):((1,64),128,8192)));

    assert!(Smem::SPAN == 24576 && !fits::<Smem, 24575>() && !has_vectors::<Smem, 16, 1>());
}

fn message(result: Result<(), Error>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn ldmatrix_needs_the_swizzle() {
    type Swizzled = Layout!(tidfrg_S(
        make_tiled_copy_A(copy_atom(SM75_U32x4_LDSM_N, 16), make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2), <32,32,16>)),
        tile_to_shape(Sw<3,3,3> o 0 o (8,64):(64,1), (128,64,3))
    ));
    const { assert!(is_conflict_free::<Swizzled, 16, 8>()) };

    let plain = layout!(tidfrg_S(
        make_tiled_copy_A(copy_atom(SM75_U32x4_LDSM_N, 16), make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2), <32,32,16>)),
        (128,64,3):(64,1,8192)
    ));
    assert_eq!(bank_conflicts(plain, 16, 8).unwrap().degree, 8);
    let settled = check_conflict_free(plain, Const::<16>, Const::<8>);
    assert_eq!(settled, check_conflict_free(DynLayout::from(plain), 16, 8));
    assert!(message(settled).ends_with("at the offsets 0 and 64; try Sw<3,3,3>"));
}

#[test]
fn the_access_of_a_copy_is_the_partition_of_each_thread() {
    let copy = "make_tiled_copy(copy_atom(SM75_U32x4_LDSM_N, 16), (16,4):(4,1), (1,8))";
    let tile = "Sw<3,3,3> o 0 o (32,64):(64,1)";
    for side in ["S", "D"] {
        let access: DynLayout = format!("tidfrg_{side}({copy}, {tile})").parse().unwrap();
        for thread in 0..64 {
            let share =
                layout_dsl::eval(&format!("offsets(partition_{side}({copy}, {tile}, {thread}))")).unwrap();
            assert!(access.offsets().skip(thread).step_by(64).eq(share.to_integers().unwrap()));
        }
    }
}

#[test]
fn generic_code_asserts_and_asks() {
    fn width<L: Layout>(layout: L) -> usize {
        assert_injective(layout);
        if const { has_vectors::<L, 8, 1>() } { 8 } else { 1 }
    }
    assert_eq!((width(SMEM), width(layout!((4, 8):(9, 1)))), (8, 1));
}

#[test]
fn every_form_of_a_layout_gets_the_same_verdict() {
    fn verdicts<L: TiledBy<(Const<4>, Const<4>)> + Copy>(layout: L) -> [Option<(Why, [i64; 2])>; 8] {
        let tile = (Const::<4>, Const::<4>);
        [
            check_injective(layout),
            check_compact(layout),
            check_same_function(layout, layout!((4, 4):(4, 1))),
            check_fits(layout, 16),
            check_divides(layout, tile),
            check_covers(layout, tile),
            check_vectors(layout, Const::<4>, Const::<1>),
            check_conflict_free(layout, Const::<32>, Const::<1>),
        ]
        .map(|result| result.err().map(|error| (error.why(), error.numbers())))
    }
    let mixed = |rows: u32, pitch: i32| layout!((rows, 4):(pitch, 1));
    assert_eq!(verdicts(layout!((4, 4):(4, 1))), [None; 8]);
    assert_eq!(verdicts(layout!((4, 4):(3, 1))), verdicts(mixed(4, 3)));
    assert_eq!(verdicts(layout!((6, 4):(32, 1))), verdicts(mixed(6, 32)));
    for layout in (0..9).flat_map(|rows| [-4, 0, 3, 4, 5, 32].map(|pitch| mixed(rows, pitch))) {
        assert_eq!(verdicts(layout), verdicts(&DynLayout::from(layout)), "{layout}");
    }
}

#[test]
fn bad_operands_are_refused() {
    let why = |result: Result<(), Error>| result.unwrap_err().why();
    let rows = layout!((4, 8):(8, 1));
    assert_eq!(why(check_vectors(rows, 0, 1)), Why::NotPositive);
    assert_eq!(why(check_vectors(rows, -4, 1)), Why::NotPositive);
    assert_eq!(why(check_vectors(rows, 3, 1)), Why::RaggedVectors);
    assert_eq!(why(check_vectors(rows, 4, 2)), Why::NoSuchMode);
    assert_eq!(why(check_vectors(rows, (2, 2), 1)), Why::NotAnInteger);
    assert_eq!(why(check_conflict_free(rows, 24, 1)), Why::AccessWidth);
    assert_eq!(why(check_conflict_free(rows, 32, 8)), Why::AccessWidth);
    assert_eq!(why(check_conflict_free(rows, u64::MAX, 0)), Why::AccessWidth);
    assert_eq!(why(check_covers(rows, (4, -8))), Why::NegativeExtent);
    assert_eq!(why(check_covers(rows, (i64::MAX, 8))), Why::Overflow);
    assert_eq!(why(check_covers(DynLayout::from(rows), (4, Wild))), Why::NotAShape);
    assert_eq!(why(check_covers(layout!(8:1), 8)), Why::NotThreadsAndValues);
    assert_eq!(why(check_compact(layout!((4, 8):(1@0, 1@1)))), Why::CoordinateStrides);
}

#[test]
fn a_witness_outlives_operands_that_are_cut_short() {
    let long =
        DynLayout::new((vec![2; 40], 2), ((0..40).map(|bit| 1i64 << bit).collect::<Vec<_>>(), 5)).unwrap();
    assert!(
        message(check_injective(long))
            .ends_with("...): the coordinates (6,0) and (1,1) both have the offset 6")
    );
}

#[test]
fn what_static_values_settle_leaves_no_code() {
    Release::build(env!("CARGO_TARGET_TMPDIR")).compare_twins("validate", 4);
}
