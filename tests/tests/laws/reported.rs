//! Inputs for which some layout library has given a wrong answer, through the typed operations and
//! through text.

use crate::cases::*;
use layout_dsl::{Why, eval, prelude::*};

fn refusal(text: &str) -> Why {
    eval(text).unwrap_err().why()
}

#[test]
fn offsets_that_no_layout_gives() {
    assert_eq!(refusal("composition((4,6,8):(2,3,5), 6:3)"), Why::Straddles);
    assert_eq!(refusal("composition((6,2):(1,7), (3,2):(2,3))"), Why::Carries);
    assert!(layout!((4,6,8):(2,3,5)).try_compose(layout!(6:3)).is_err());
    assert!(layout!((6,2):(1,7)).try_compose(layout!((3,2):(2,3))).is_err());
}

#[test]
fn run_time_leaves_never_shrink_a_result() {
    let composed = layout!(({2},{3}):({1},{2})).try_compose(layout!((2,3):(3,1)));
    assert!(composed.ok().is_none_or(|result| result.offsets().eq([0, 3, 1, 4, 2, 5])));
    let divided = layout!(({12},{32}):(1,{12})).try_logical_divide(layout!((4,8):(1,4)));
    assert!(divided.ok().is_none_or(|result| result.offsets().eq(0..384)));
    assert_eq!(refusal("composition(({3},4):(1,100), 4:2)"), Why::UnevenSteps);
    assert!(layout!(({3},4):(1,100)).try_compose(layout!(4:2)).is_err());
}

#[test]
fn a_straddling_tile_is_named() {
    let error = layout!(((64,3),32):((1,2048),64)).try_zipped_divide(tiler!(96, 16)).unwrap_err();
    assert!(error.to_string().contains("in mode 0, a tile of 96 straddles a mode of 64"), "{error}");
    assert_eq!(refusal("zipped_divide(((64,3),32):((1,2048),64), <96,16>)"), Why::Straddles);
}

#[test]
fn empty_tiles_and_negative_strides() {
    assert_eq!(refusal("logical_divide(8:1, 0)"), Why::EmptyTile);
    assert_eq!(layout!(8:1).try_logical_divide(0).unwrap_err().why(), Why::EmptyTile);
    assert_eq!(layout!({4}:{-1}).try_complement(Const::<8>).unwrap_err().why(), Why::StrideNotPositive);
    let divided = layout!(({0},4):(1,0)).try_logical_divide(layout!(2:1));
    assert!(divided.ok().is_none_or(|result| result.size() == 0));
    holds!(ask!("logical_divide(({{0}},4):(1,0), 2:1)").is_none_or(|result| result.size() == 0));
}

#[test]
fn a_run_time_extent_of_1_is_no_mode() {
    assert_eq!(refusal("left_inverse((4,8,{1}):(8,1,1))"), Why::UnitAmongOthers);
    assert_eq!(layout!((4,8,{1}):(8,1,1)).try_left_inverse().unwrap_err().why(), Why::UnitAmongOthers);
    assert_eq!(layout!((4,8,{1}):(8,1,32)).left_inverse().at(5), 20);
    assert_eq!(refusal("logical_divide(6:1, {1}:4)"), Why::UnitInTile);
    assert_eq!(layout!(6:1).try_logical_divide(layout!({1}:4)).unwrap_err().why(), Why::UnitInTile);
    assert_eq!(layout!(8:1).logical_divide(layout!({1}:4)).size(), 8);
}

#[test]
fn a_full_inverse_of_run_time_strides() {
    let (rows, columns) = (4u32, 8u32);
    for (down, across) in [(columns, 1), (1, rows)] {
        let matrix = layout!((rows,columns):(down,across));
        assert!((0..32).all(|index| matrix.full_inverse().at(matrix.at(index)) == index));
    }
    let error = layout!((rows,columns):(columns,2u32)).try_full_inverse().unwrap_err();
    assert_eq!((error.why(), error.numbers()), (Why::NotBijective, [1, 32]));
}

/// Both of these have an answer, which composition does not find.
#[test]
fn no_refusal_claims_that_no_layout_exists() {
    for text in ["logical_divide(({6},4):(1,{6}), 4)", "composition((2,2,2):(1,3,5), 3:3)"] {
        assert!(!eval(text).unwrap_err().to_string().contains("no layout"), "{text}");
    }
}

#[test]
fn a_recast_names_a_backward_stride() {
    assert_eq!(refusal("hidden_recast(8:-1, 16, 32)"), Why::BackwardUnitStride);
    assert_eq!(refusal("hidden_recast((2,8):(8,-1), 32, 16)"), Why::BackwardUnitStride);
    assert_eq!(refusal("downcast(8:2, 2)"), Why::NoUnitStride);
}

#[test]
fn shapes_round_up_mode_by_mode() {
    let rows = 1000u32;
    assert_eq!(layout!(round_up((rows, (70, 3), 5), (128, (64, 2)))).to_string(), "(1024,(_128,_4),_5)");
    assert_eq!(refusal("round_up((8,8), (2,2,2))"), Why::TooManyModes);
}

#[test]
fn a_run_time_unit_stride_does_not_become_zero() {
    assert_eq!(refusal("upcast({16}:{1}, 2)"), Why::RunTimeStrideSplits);
    assert!(layout!({16}:{1}).try_upcast(Const::<2>).is_err());
}

#[test]
fn offsets_are_widened_before_the_multiplication() {
    assert_eq!(layout!(({536870913},4):(4,1)).at((536870912, 0)), 2147483648);
    assert_eq!(layout!(({536870913},4):(4,1)).at((536870912u32, 0u32)), 2147483648);
}

#[test]
fn byte_and_element_swizzles_cannot_be_mixed_up() {
    assert_eq!(layout!(in_elements(ByteSw<1,4,3>, 16) o (8,16):(16,1)).at((4, 0)), 72);
    assert_eq!(refusal("ByteSw<1,4,3> o (8,16):(16,1)"), Why::SwizzleInBytes);
    assert_eq!(refusal("in_elements(Sw<1,4,3>, 16)"), Why::NotAByteSwizzle);
}

/// Else the size of some of its modes would wrap.
#[test]
fn an_empty_mode_does_not_hide_an_overflow() {
    assert_eq!(refusal("(4611686018427387904,4,0):(0,0,0)"), Why::Overflow);
    assert!(try_make_layout((1i64 << 62, 4, 0), (0, 0, 0)).is_err());
}

/// Found by the fuzzer: overlapping modes lead back to indices far past the size.
#[test]
fn a_left_inverse_whose_indices_would_overflow() {
    assert_eq!(refusal("left_inverse((2305843009213693952,2):(1,4))"), Why::Overflow);
    assert_eq!(refusal("left_inverse(({4611686018427387904},{1}):(1,6))"), Why::Overflow);
    assert!(eval("left_inverse(9223372036854775807:1)").is_ok());
}

/// As CuTe nests them.
#[test]
fn a_tuple_of_one_mode_stays_whole_beside_a_leaf() {
    assert_eq!(eval("raked_product((2):(2), 2:1)").unwrap().to_string(), "((_2,(_2))):((_1,(_2)))");
    assert_eq!(eval("blocked_product(6:2, (2):(2))").unwrap().to_string(), "((_6,(_2))):((_2,(_12)))");
}
