//! A swizzle on the right of a composition, and a swizzled layout's two portions.

use crate::cases::*;
use layout_dsl::{Why, eval};
use layout_tests::naive::Naive;

fn composes(outer: &Naive, inner: &Naive) -> Option<()> {
    let result = ask!("composition({outer}, {inner})")?;
    holds!(result.offsets(), outer.at_each(inner.offsets()));
    Some(())
}

fn outers() -> Vec<Naive> {
    let layouts = [
        every(1, &[0, 4, 24, 32], &[-1, 0, 1, 2, 3]),
        every(2, &[2, 4, 6], &[0, 1, 2, 4, 8, 12]),
        every(3, &[2], &[1, 2, 4, 8]),
    ];
    both_extents(&layouts.concat())
}

const SWIZZLES: [[i64; 3]; 5] = [[1, 0, 1], [1, 1, 2], [2, 0, 2], [1, 0, -2], [2, 0, -2]];

#[test]
fn a_layout_after_a_swizzle() {
    for_all(pairs(&outers(), &SWIZZLES), 19, |(outer, &[bits, base, shift])| {
        let result = ask!("composition({outer}, Sw<{bits},{base},{shift}>)")?;
        let indices =
            Naive { swizzle: Some(([bits, base, shift], 0)), ..Naive::read(&format!("{}:1", outer.size())) };
        holds!((result.offsets(), result.sizes()), (outer.at_each(indices.offsets()), outer.sizes()));
        Some(())
    });
}

#[test]
fn a_layout_after_a_swizzled_one() {
    let bodies = [("(4,4):(4,1)", 0), ("{6}:2", 0), ("(2,2):(1,8)", 4), ("(2,4):(-1,4)", 3)];
    let under = |(&(body, offset), &swizzle)| Naive { swizzle: Some((swizzle, offset)), ..Naive::read(body) };
    let inners: Vec<_> = pairs(&bodies, &SWIZZLES).map(under).collect();
    for_all(pairs(&outers(), &inners), 11, |(outer, inner)| composes(outer, inner));
    for_random((plain(3), maybe_swizzled(3)), 30, |(outer, inner)| composes(&outer, &inner));
}

#[test]
fn the_portions_make_the_layout_again() {
    for_random(maybe_swizzled(4), 100, |layout| {
        let offset = layout.swizzle.map_or(0, |(_, offset)| offset);
        holds!(ask!("get_nonswizzle_portion({layout})")?, layout.body());
        holds!(ask!("get_swizzle_portion({layout}) o {offset} o get_nonswizzle_portion({layout})")?, layout);
        Some(())
    });
}

#[test]
fn refusals_give_their_true_reasons() {
    for (text, why) in [
        ("composition(32:3, Sw<1,0,1>)", Why::SwizzleScattered),
        ("right_inverse(Sw<1,0,-2> o 4:1)", Why::SwizzleEscapes),
        ("left_inverse(Sw<1,0,1> o 2 o 4:1)", Why::OffsetNotZero),
        ("8:1 o 2 o 4:1", Why::OffsetNotZero),
        ("composition(Sw<3,0,3>, Sw<1,2,1> o 64:1)", Why::TwoSwizzles),
        ("composition(Sw<3,0,3> o 64:1, Sw<1,2,1>)", Why::TwoSwizzles),
        ("composition(64:1, ByteSw<1,4,3>)", Why::SwizzleInBytes),
    ] {
        assert_eq!(eval(text).unwrap_err().why(), why, "{text}");
    }
}

#[test]
fn their_advice_can_be_followed() {
    let both =
        "compose(to_linear(Sw<1,2,1> o 64:1), reshape_ins(to_linear(Sw<3,0,3> o 64:1), (offset), (64)))";
    assert!(eval(both).unwrap().as_linear().is_some());
    assert_eq!(eval("complement(Sw<1,0,1> o 4:1, 8)").unwrap_err().why(), Why::Swizzled);
    assert!(eval("complement(get_nonswizzle_portion(Sw<1,0,1> o 4:1), 8)").is_ok());
}
