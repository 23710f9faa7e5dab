use crate::cases::*;
use layout_tests::naive::{Naive, Offset, distinct, sorted};
use proptest::collection::vec;
use proptest::prelude::*;

fn counts(layout: &Naive) -> Vec<Offset> {
    (0..layout.size().into()).collect()
}

fn is_static_bijection(layout: &Naive) -> bool {
    is_static(layout) && layout.swizzle.is_none() && is_bijection(layout)
}

fn is_bijection(layout: &Naive) -> bool {
    layout.size() > 0 && sorted(layout.offsets()) == counts(layout)
}

fn inverts_on_the_right(layout: &Naive) -> Option<()> {
    let inverse = ask!("right_inverse({layout})")?;
    holds!(inverse.offsets().iter().all(|index| (0..layout.size().into()).contains(index)));
    holds!(layout.at_each(inverse.offsets()), counts(&inverse));
    holds!(inverse.size() == layout.size() || !is_static_bijection(layout));
    Some(())
}

fn inverts_on_the_left(layout: &Naive) -> Option<()> {
    let inverse = ask!("left_inverse({layout})");
    holds!(inverse.is_some() || !is_static_bijection(layout));
    let indices = inverse?.at_each(layout.offsets());
    holds!(indices == counts(layout) || distinct(layout.offsets()).len() < indices.len());
    holds!(layout.at_each(indices), layout.offsets());
    Some(())
}

/// Without a swizzle it answers for every bijection, whatever is static.
fn inverts_in_full(layout: &Naive) -> Option<()> {
    let inverse = ask!("full_inverse({layout})");
    holds!(inverse.is_some() == is_bijection(layout) || inverse.is_none() && layout.swizzle.is_some());
    holds!(layout.at_each(inverse?.offsets()), counts(layout));
    Some(())
}

#[test]
fn full_inverse() {
    for_all(&small(), 10, inverts_in_full);
    for_all(&every_mix(&every(3, &[1, 2], &[1, 2, 4])), 20, inverts_in_full);
    for_random(plain(5), 40, |layout| inverts_in_full(&layout));
    holds!(ask!("full_inverse(({{4}},8):(8,1))"), ask!("right_inverse(({{4}},8):(8,1))"));
}

#[test]
fn inverses_under_a_swizzle() {
    let bodies = [every(2, &[2, 3, 4, 8], &[1, 2, 4, 8]), every(3, &[2], &[1, 2, 4, 16])].concat();
    let swizzles = [[1, 0, 1], [1, 1, 2], [2, 0, 2], [2, 1, 3], [1, 0, -2], [2, 0, -2]];
    let under = |(body, swizzle): (&Naive, &[i64; 3])| Naive { swizzle: Some((*swizzle, 0)), ..body.clone() };
    let layouts: Vec<_> = pairs(&both_extents(&bodies), &swizzles).map(under).collect();
    for_all(&layouts, 50, inverts_on_the_right);
    for_all(&layouts, 10, inverts_on_the_left);
    for_all(&layouts, 2, inverts_in_full);
    for major in ["K", "MN"] {
        for name in ["INTER", "SW32", "SW64", "SW128"] {
            let tile = ask!("tile_to_shape(atom(Layout_{major}_{name}_Atom, 16), (64,64))").unwrap();
            holds!(
                [inverts_on_the_right, inverts_on_the_left, inverts_in_full].map(|law| law(&tile)),
                [Some(()); 3]
            );
        }
    }
}

#[test]
fn right_inverse() {
    for_all(&small(), 60, inverts_on_the_right);
    for_random(plain(5), 80, |layout| inverts_on_the_right(&layout));
}

#[test]
fn left_inverse() {
    for_all(&small(), 20, inverts_on_the_left);
    for_all(&every(3, &[2, 3], &[0, 1, 2, 4, 8]), 30, inverts_on_the_left);
    let unit_last = ["(3,2,1):(2,2,0)", "(3,2,1):(2,2,2)", "(3,2,1):(2,2,4)", "(3,1,2):(2,2,2)"];
    for_all(&both_extents(&every(3, &[1, 2, 4], &[1, 2, 8])), 30, inverts_on_the_left);
    for_all(&every_mix(&unit_last.map(Naive::read)), 1, inverts_on_the_left);
    for_random(plain(5), 40, |layout| inverts_on_the_left(&layout));
}

/// The run is contiguous in both. Under a swizzle it starts wherever that puts it.
fn has_a_common_run(a: &Naive, b: &Naive) -> Option<()> {
    let run = ask!("max_common_layout({a}, {b})")?;
    for layout in [a, b].into_iter().filter(|layout| layout.size() > 0) {
        holds!(run.offsets().iter().all(|&index| index < layout.size().into()) || b.size() == 0);
        let offsets: Vec<_> = layout.at_each(run.offsets()).iter().map(|at| at - layout.finish(0)).collect();
        holds!(offsets, counts(&run));
    }
    holds!(a != b || !is_static_bijection(a) || a.swizzle.is_some() || run.size() == a.size());
    holds!(ask_value!("max_common_vector({a}, {b})")?.size(), run.size());
    Some(())
}

#[test]
fn max_common_layout() {
    let firsts = every(2, &[2, 3, 5], &[1, 2, 3]);
    let seconds =
        ["8:1", "(2,2,2):(1,4,2)", "(2,3):(3,1)", "(3,{2}):(1,3)", "(2,2,2):(2,1,4)"].map(Naive::read);
    for_all(pairs(&firsts, &seconds), 100, |(a, b)| has_a_common_run(a, b));
    let width = |a, b| ask_value!("max_common_vector({a}, {b})").map(|width| width.size());
    holds!([width("2:1", "8:1"), width("8:1", "2:1"), width("{2}:1", "8:1")], [Some(2), Some(2), None]);
    // The second piece of the run shares a mode of A with the first, and must not carry out of it.
    has_a_common_run(&Naive::read("(5,4,2):(1,9,2)"), &Naive::read("(2,2,5,2):(1,99,4,2)")).unwrap();
    for_random((maybe_swizzled(4), maybe_swizzled(4)), 95, |(a, b)| has_a_common_run(&a, &b));
    for_random(maybe_swizzled(4), 100, |a| has_a_common_run(&a, &a));
    let alike =
        vec(1..5i64, 1..5).prop_flat_map(|extents| [0, 5].map(|odd| with_extents(extents.clone(), odd)));
    for_random(alike, 100, |[a, b]| has_a_common_run(&a, &b));
}
