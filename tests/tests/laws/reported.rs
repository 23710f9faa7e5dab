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
