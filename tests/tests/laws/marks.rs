//! Making a leaf a run-time value may bring a refusal, but never another function.

use crate::cases::*;
use layout_tests::naive::Naive;

/// `A` and `B` stand for layouts. The manual lists the operations that are left out, and why.
const CALLS: &[&str] = &[
    "coalesce(A)",
    "flatten(A)",
    "left_inverse(A) o A",
    "full_inverse(A)",
    "upcast(A, 2)",
    "composition(A, B)",
    "composition(B, A)",
    "logical_divide(A, B)",
    "logical_divide(B, A)",
    "zipped_divide(A, <B>)",
    "local_tile(B, A, 0)",
    "local_partition(A, B, 0)",
    "local_partition(make_layout(B, B), A, 1)",
    "append(A, B)",
];

#[test]
fn run_time_extents_of_0_and_1() {
    let firsts = [every(2, &[0, 1, 2], &[0, 1, 4]), every(3, &[1, 2], &[1, 2])].concat();
    let seconds = ["1:4", "2:1", "6:1", "(2,1):(1,4)", "(1,2):(3,1)"].map(Naive::read);
    for call in CALLS {
        let seconds = if call.contains('B') { &seconds[..] } else { &seconds[..1] };
        for_all(pairs(&firsts, seconds), 5, |(a, b)| {
            let ask = |a: &Naive, b: &Naive| {
                ask!("{}", call.replace('A', &a.to_string()).replace('B', &b.to_string()))
            };
            let expected = ask(a, b)?.offsets();
            let marked = |layout: &Naive| {
                (0..1 << layout.leaves().len()).map(|mask| mixed(layout, mask)).collect::<Vec<_>>()
            };
            for result in pairs(&marked(a), &marked(b)).filter_map(|(a, b)| ask(a, b)) {
                holds!(result.offsets(), expected);
            }
            Some(())
        });
    }
}
