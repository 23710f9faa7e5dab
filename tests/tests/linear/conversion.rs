//! Conversion plans against a search of what each thread, warp and block holds.

use crate::random::{from_packed, index, inputs, invertible, seeded};
use layout_dsl::Why;
use layout_dsl::linear::{Conversion, DynLinear, Movement};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

const BITS: usize = 10;
/// The first columns of `lane`, `warp` and `block`, and the end.
const STARTS: [usize; 4] = [3, 8, 9, BITS];

fn registers(packed: &[i64]) -> DynLinear {
    from_packed(&[("register", 8), ("lane", 32), ("warp", 2), ("block", 2)], &[("x", 32), ("y", 32)], packed)
}

/// A layout with perhaps a broadcast, and another that mixes its first columns. It moves
/// nothing further than those reach, unless a later column takes one of them in.
fn pair() -> impl Strategy<Value = (DynLinear, DynLinear)> {
    let mixing = proptest::sample::select(&[1, 3, 8, 9, 9, 9, BITS][..]).prop_flat_map(invertible);
    (invertible(BITS), 0..2 * BITS, mixing, 0..3usize, vec((0..BITS, 0..9usize), 0..2)).prop_map(
        |(mut from, broadcast, mixing, kept, leaks)| {
            if broadcast < BITS {
                from[broadcast] = 0;
            }
            let mut to = from.clone();
            for (column, mask) in mixing.into_iter().enumerate().skip(kept) {
                to[column] =
                    (0..BITS).filter(|bit| (mask >> bit) & 1 == 1).fold(0, |sum, bit| sum ^ from[bit]);
            }
            leaks.into_iter().for_each(|(column, other)| to[column] ^= from[other]);
            (registers(&from), registers(&to))
        },
    )
}

fn elements(layout: &DynLinear) -> Vec<i64> {
    inputs(layout).iter().map(|input| index(layout, input)).collect()
}

fn least_movement(from: &[i64], to: &[i64]) -> Option<Movement> {
    let suffices = |bits: usize| {
        let mut groups = from.chunks(1 << bits).zip(to.chunks(1 << bits));
        groups.all(|(from, to)| BTreeSet::from_iter(to).is_subset(&from.iter().collect()))
    };
    let movements =
        [Movement::Nothing, Movement::WithinThread, Movement::LaneShuffles, Movement::SharedMemory];
    movements
        .into_iter()
        .zip([0].into_iter().chain(STARTS))
        .find(|&(_, bits)| suffices(bits))
        .map(|(movement, _)| movement)
}

fn has_conflict(offsets: &DynLinear, element_bytes: i64, vector: i64) -> bool {
    let (access, mut words) = (element_bytes * vector, BTreeMap::new());
    inputs(offsets).iter().any(|input| {
        let start = offsets.apply(input)[0] / vector * access;
        let together = (input[0], input[1] / (128 / access), input[2], input[3]);
        (start / 4..=(start + access - 1) / 4)
            .any(|word| *words.entry((together, word % 32)).or_insert(word) != word)
    })
}

fn check(from: &DynLinear, to: &DynLinear, element_bytes: i64) -> Result<Option<Conversion>, TestCaseError> {
    let (before, expected) = (elements(from), elements(to));
    let plan = Conversion::try_new(from, to, element_bytes).ok();
    prop_assert_eq!(plan.map(|plan| plan.movement()), least_movement(&before, &expected));
    let Some(plan) = plan else { return Ok(None) };

    let mut after = vec![-1; expected.len()];
    plan.run(&before, &mut after).unwrap();
    prop_assert_eq!(after, expected);
    prop_assert_eq!(&plan.source().compose(from), to);
    prop_assert_eq!(plan.staging().is_some(), plan.movement() == Movement::SharedMemory);
    if let Some(staging) = plan.staging() {
        for (offsets, layout) in [(&staging.store, from), (&staging.load, to)] {
            prop_assert!(!has_conflict(offsets, element_bytes, staging.vector));
            for input in inputs(layout) {
                prop_assert_eq!(
                    staging.shared.apply(&[offsets.apply(&input)[0], input[3]]),
                    layout.apply(&input)
                );
            }
            // A thread has each offset of a vector, in the same registers as every other thread.
            for bit in 0..staging.vector.ilog2() {
                prop_assert!(offsets.bases("register").unwrap().any(|basis| basis == [1 << bit]));
            }
            for name in ["lane", "warp", "block"] {
                prop_assert!(offsets.bases(name).unwrap().all(|basis| basis[0] % staging.vector == 0));
            }
        }
    }
    Ok(Some(plan))
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_plan_is_the_least_and_right_and_free_of_conflicts((from, to) in pair(), size in 0..5u32) {
        check(&from, &to, 1 << size)?;
    }
}

#[test]
fn registers_that_both_sides_share_move_as_vectors() {
    let from = registers(&[32, 64, 1, 128, 256, 512, 2, 4, 8, 16]);
    let to = registers(&[64, 512, 32, 1, 2, 4, 8, 128, 256, 16]);
    for (element_bytes, vector) in [(1, 4), (2, 4), (4, 4), (8, 2), (16, 1)] {
        let plan = check(&from, &to, element_bytes).unwrap().unwrap();
        assert_eq!(plan.staging().unwrap().vector, vector);
    }
}

#[test]
fn what_no_plan_can_do_is_refused() {
    let why = |from: &str, to: &str, bytes| {
        let [from, to] = [from, to].map(|dims| format!("linear({dims})").parse().unwrap());
        Conversion::try_new(&from, &to, bytes).unwrap_err().why()
    };
    let plain = "register(1),lane(2),block(4)";
    assert_eq!(why(plain, "register(4),lane(2),block(1)", 4), Why::CrossesBlocks);
    assert_eq!(why("register(0),lane(2),block(4),out(dim0(8))", plain, 4), Why::NotHeld);
    assert_eq!(why(plain, "register(1,4),lane(2)", 4), Why::SizesDiffer);
    assert_eq!(why(plain, "register(1,8),lane(2),block(4)", 4), Why::SizesDiffer);
    assert_eq!(why(plain, "register(1),lane(2),block(4),out(x(8))", 4), Why::UnmatchedName);
    assert_eq!(why(plain, "offset(1,2,4)", 4), Why::NotHardwareDims);
    assert_eq!(why(plain, plain, 3), Why::ElementBytes);

    let tile = DynLinear::block_io_tile(2, 2, 2);
    let error = Conversion::new(&tile, &tile, 4).run(&[0; 4], &mut [0; 3]).unwrap_err();
    assert_eq!(error.to_string(), "convert_layout(to): expected 4 entries, not 3");
}
