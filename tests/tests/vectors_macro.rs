//! The conformance vectors through `layout!`, as they are written.

use layout_dsl::layout;

/// The expression, the reference's answer, and ours.
type Case = (&'static str, &'static str, fn() -> String);

fn check(cases: &[Case]) {
    for (expression, expected, case) in cases {
        assert_eq!(case(), *expected, "{expression}");
    }
}

include!(concat!(env!("OUT_DIR"), "/literal.rs"));
