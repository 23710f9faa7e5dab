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

/// Tuples of up to three of `leaves`.
fn bodies(leaves: &[Tree]) -> impl Iterator<Item = Tree> {
    let pairs = || leaves.iter().flat_map(|a| leaves.iter().map(|b| pair(a.clone(), b.clone())));
    let triples = pairs().flat_map(|ab| leaves.iter().map(move |c| pair(ab.clone(), c.clone())));
    leaves.iter().cloned().chain(pairs()).chain(triples)
}

#[test]
fn composing_by_bits_equals_the_general_way() {
    let leaves = |extents: &[i64], strides: &[Int]| -> Vec<_> {
        extents.iter().flat_map(|&n| strides.iter().map(move |&d| Mode(int(n), d))).collect()
    };
    let outers = [
        leaves(&[2, 4], &[int(0), int(3), Int::at_run_time(5)]),
        leaves(&[1, 4], &[along(ONE, ZERO), along(int(2), ONE)]),
    ];
    let inners: Vec<_> = bodies(&leaves(&[1, 2, 8], &[0, 1, 2, 8].map(int))).collect();
    let mut compared = 0;
    for a in outers.iter().flat_map(|leaves| bodies(leaves)).map(|a| coalesced_open(&flat(&a))) {
        for b in inners.iter().step_by(3).filter(|b| has_several(&a) && has_own_bits(&flat(b))) {
            assert!(counts_in_bits(&a) && span_of(&flat(b)).value() <= bit_ceiling(&flat(b)).value());
            assert_eq!(Ok(compose_bits(&a, b)), compose_across(&a, b), "{a:?} with {b:?}");
            compared += 1;
        }
    }
    assert!(compared > 10_000);
}
