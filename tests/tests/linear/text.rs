//! Triton's and Intel's text forms.

use layout_dsl::linear::{DynLinear, Subgroup2DBlock};
use layout_dsl::{Why, eval};

const ATTRIBUTE: &str = "#triton_intel_gpu.subgroup_2d_block<{warpsPerCTA = [8, 4], instrShape = [32, 16], \
                         numBlocks=2, order=[1, 0], kWidth=2, threadsPerWarp=16}>";
const TRITON: &str = "
 - register=1 -> (0, 1)
   register=2 -> (1, 0)
 - lane=1 -> (0, 2)
 - block is a size 1 dimension
where out dims are: [dim0 (size 2), dim1 (size 4)]";

fn linear(text: &str) -> DynLinear {
    text.parse().unwrap()
}

#[test]
fn tritons_form_both_ways() {
    for (notation, text) in [
        ("linear(register((0,1),(1,0)),lane((0,2)),block())", TRITON),
        ("linear()", "\n(empty layout)"),
        ("linear(out(x(2),y(4)))", "\n(empty layout with out-dims [x (size 2), y (size 4)])"),
        ("linear(a((),()))", "\n - a=1 -> ()\n   a=2 -> ()\nwhere out dims are: []"),
    ] {
        assert_eq!(linear(notation).triton_text().to_string(), text);
        assert_eq!(DynLinear::from_triton_text(text), Ok(linear(notation)));
    }
}

#[test]
fn the_hardware_view_aligns_to_the_digits_of_the_size() {
    let view = linear("linear(register((1,0)),lane((0,1),(0,8)),warp((8,0)),out(dim0(16),dim1(16)))")
        .hardware_view();
    let expected = "\
Warp0:
( 0, 0), ( 0, 1), ( 0, 8), ( 0, 9)
( 1, 0), ( 1, 1), ( 1, 8), ( 1, 9)
Warp1:
( 8, 0), ( 8, 1), ( 8, 8), ( 8, 9)
( 9, 0), ( 9, 1), ( 9, 8), ( 9, 9)
";
    assert_eq!(view.to_string(), expected);
    let blocks = linear("linear(block(2),lane(1),register())").hardware_view();
    assert_eq!(blocks.to_string(), "Block0:\nWarp0:\n(0), (1)\nBlock1:\nWarp0:\n(2), (3)\n");
}

#[test]
fn the_attribute_takes_any_order_and_spacing() {
    let terse = "#ttig.subgroup_2d_block<{kWidth=2,order=[1,0],numBlocks = 2,\n threadsPerWarp=16,\
                 instrShape=[32,16],warpsPerCTA=[8,4] }>";
    assert_eq!(terse.parse::<Subgroup2DBlock>().unwrap().to_string(), ATTRIBUTE);
}

#[test]
fn malformed_text_says_what_and_where() {
    let attribute =
        |old, new| ATTRIBUTE.replace(old, new).parse::<Subgroup2DBlock>().unwrap_err().to_string();
    assert_eq!(
        attribute(", kWidth=2", ""),
        "subgroup_2d_block(kWidth): this was expected at line 1, column 127"
    );
    assert_eq!(attribute("kWidth", "numBlocks"), "subgroup_2d_block(numBlocks): this name is given twice");
    assert_eq!(attribute("[8, 4]", "[8]"), "subgroup_2d_block(warpsPerCTA = (8)): expected 2 entries, not 1");
    assert_eq!(attribute("=16", "=32"), "subgroup_2d_block(threadsPerWarp = 32): it must be 16");

    let triton = |old, new| DynLinear::from_triton_text(&TRITON.replace(old, new)).unwrap_err();
    assert_eq!(triton("register=2", "register=4").numbers(), [3, 13]);
    assert_eq!(triton("(0, 2)", "(0, 4)").why(), Why::BasisOutOfRange);
    assert_eq!(triton("lane", "register").why(), Why::RepeatedName);
    assert_eq!(triton("size 4", "size 99999999999999999999").why(), Why::MalformedText);
}

#[test]
fn text_cut_short_is_refused() {
    for end in 0..TRITON.len() {
        assert!(DynLinear::from_triton_text(&TRITON[..end]).is_err());
    }
    for end in 0..ATTRIBUTE.len() {
        assert!(ATTRIBUTE[..end].parse::<Subgroup2DBlock>().is_err());
    }
}

#[test]
fn results_feed_the_rest_of_the_notation() {
    for (expression, expected) in [
        ("identity_1d(2,i,x) * zeros_1d(2,i,x) * identity_1d(2,j,x)", "linear(i(1,0),j(2),out(x(4)))"),
        ("coalesce(to_cute(to_linear((4,8):(1,4))))", "_32:_1"),
        ("crd2idx(apply(linear(i((1,1),(0,2)),out(x(2),y(4))),3), (2,4):(4,1))", "_7"),
        ("to_cute(linear(i(1,3)), find_swizzle(linear(i(1,3))))", "4:1"),
        ("to_linear(Sw<1,0,1> o 4:1)", "linear(mode0(1,3),out(offset(4)))"),
        ("apply(linear(i(1,3)),(3))", "2"),
        ("free_variables(linear(i(1,1)))", "(2)"),
        ("hw_view(linear(register(1),lane(2)),0)", "((0,2),(1,3))"),
        ("blocked(1,2,1,0,8,(1))", "linear(register(2),lane(1),warp(),block(4),out(dim0(8)))"),
    ] {
        assert_eq!(eval(expression).map(|value| value.to_string()).as_deref(), Ok(expected), "{expression}");
    }
}
