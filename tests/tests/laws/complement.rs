use crate::cases::*;
use layout_tests::naive::{Naive, Offset, distinct, sums};
use proptest::prelude::*;

/// R increases, and its copies of L never meet. If L leaves no odd hole, they cover the target.
fn complements(layout: &Naive, target: &str, size: i64) -> Option<()> {
    let starts = ask!("complement({layout}{target})")?.offsets();
    let own = distinct(layout.offsets());
    holds!(starts.is_sorted_by(|a, b| a < b));
    let together = distinct(sums([own.clone(), starts.clone()]));
    holds!(together.len(), own.len() * starts.len());

    let mut moving: Vec<_> = layout.leaves().into_iter().filter(|&(_, stride)| stride != 0).collect();
    moving.sort_by_key(|&(_, stride)| stride);
    if moving.windows(2).all(|pair| pair[1].1 % (Offset::from(pair[0].0) * pair[0].1) == 0) {
        holds!(together.iter().copied().eq(0..together.len() as Offset));
        holds!(together.len() as i64 >= size);
    }
    Some(())
}

#[test]
fn small_layouts() {
    let targets = [("", 1), (", 12", 12), (", {7}", 7), (", (3,{4})", 12)];
    for_all(pairs(&small(), &targets), 15, |(layout, (target, size))| complements(layout, target, *size));
}

#[test]
fn larger_layouts() {
    for_random((plain(4), 0..400i64, any::<bool>()), 45, |(layout, size, run_time)| {
        complements(&layout, &if run_time { format!(", {{{size}}}") } else { format!(", {size}") }, size)
    });
}
