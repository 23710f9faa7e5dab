//! How cost grows when a job is ten times its usual size.

use crate::timing::compare;
use layout_dsl::{DynLayout, LayoutRight, eval};
use std::hint::black_box;

const LEAVES: [usize; 2] = [4, 40];

pub fn run(wanted: &dyn Fn(&str) -> bool) {
    println!("\n| job | 4 leaves, ns | 40 leaves, ns | growth |\n|---|---|---|---|");
    type Job = fn(&DynLayout, &str) -> bool;
    let jobs: [(&str, Job); 6] = [
        ("parse", |_, text| eval(text).is_ok()),
        ("at", |layout, _| layout.try_at(11).is_ok()),
        ("coalesce", |layout, _| layout.try_coalesce().is_ok()),
        ("logical_divide", |layout, _| layout.try_logical_divide(4).is_ok()),
        ("composition", |layout, _| layout.try_compose(layout).is_ok()),
        ("right_inverse", |layout, _| layout.try_right_inverse().is_ok()),
    ];
    // Row-major, so that nothing coalesces and the strides are in the worst order for sorting.
    let layouts = LEAVES.map(|leaves| DynLayout::new(vec![2; leaves], LayoutRight).unwrap());
    let texts = layouts.each_ref().map(|layout| format!("{layout:#}"));
    for (name, job) in jobs.into_iter().filter(|(name, _)| wanted(&format!("growth of {name}"))) {
        let run = |size: usize| assert!(job(black_box(&layouts[size]), black_box(&texts[size])));
        let (usual, large) = compare(5, || run(0), || run(1));
        println!("| `{name}` | {usual:.0} | {large:.0} | {:.1} |", large / usual);
    }
}
