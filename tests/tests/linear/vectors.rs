//! The vectors through `layout!`, with their integers as literals, constants and run-time values.

use layout_dsl::layout;

/// The expression, the reference's answer, and ours with no static marks.
type Case = (&'static str, &'static str, fn() -> String);

fn check(cases: &[Case]) {
    for (expression, expected, case) in cases {
        let answer = std::panic::catch_unwind(case).unwrap_or_else(|panic| {
            // A refusal reads `operation(operands): reason`, and a bug does not.
            let message = panic.downcast_ref::<String>().cloned().unwrap_or_default();
            if message.contains("): ") { "error".into() } else { message }
        });
        assert_eq!(answer, *expected, "{expression}");
    }
}

include!(concat!(env!("OUT_DIR"), "/linear.rs"));
