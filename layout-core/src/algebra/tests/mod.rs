//! The short ways through the algebra give what the general ones do. The laws are in `tests/`.

use super::*;
use alloc::vec::Vec;

/// Each value as a static and as a run-time integer.
fn both_ways(values: &[i64]) -> impl Iterator<Item = Int> + Clone {
    values.iter().flat_map(|&value| [int(value), Int::at_run_time(value)])
}

#[test]
fn short_divides_equal_the_general_one() {
    let strides = both_ways(&[-2, 0, 1, 4]).chain([along(ONE, ZERO)]);
    let leaves: Vec<_> =
        both_ways(&[0, 1, 2, 3, 4, 6]).flat_map(|n| strides.clone().map(move |d| Mode(n, d))).collect();
    let pairs = leaves.iter().flat_map(|a| leaves.iter().map(|b| pair(a.clone(), b.clone())));
    let mut answered = 0;
    for body in leaves.iter().cloned().chain(pairs).filter(|body| check_range(body).is_ok()) {
        for tile in both_ways(&[0, 1, 2, 3, 4]).map(|length| Mode(length, ONE)) {
            for exact in [false, true] {
                let short = divide(&body, &tile, exact);
                assert_eq!(short, divide_by_complement(&body, &tile, exact), "{body:?} by {tile:?}");
                answered += usize::from(short.is_ok());
            }
        }
    }
    assert!(answered > 10_000);
}
