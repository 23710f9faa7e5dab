//! The conformance vectors through `layout!`, as they are written.

use layout_dsl::layout;
use layout_tests::vectors::allows;

/// The expression, the reference's answer, and ours.
type Case = (&'static str, &'static str, fn() -> String);

fn check(cases: &[Case]) {
    for (expression, expected, case) in cases {
        let answer = case();
        assert!(allows(expected, &answer), "{expression} is {answer}, not {expected}");
    }
}

include!(concat!(env!("OUT_DIR"), "/literal.rs"));
