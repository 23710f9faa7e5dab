//! The conformance vectors through the typed operations: a seeded sample, or all of them with
//! `ALL_VECTORS=1`.

use layout_dsl::{Layout, coord, is_valid, layout};
use layout_tests::vectors::allows;
use std::panic::catch_unwind;

/// The expression, the reference's answer, and ours unless the types refuse it.
type Case = (&'static str, &'static str, Option<fn() -> String>);

macro_rules! typed_case {
    ({ $($ty:tt)* } $($expression:tt)*) => {{
        #[inline]
        fn case() -> String {
            layout!($($expression)*).to_string()
        }
        const { if is_valid::<$($ty)*>() { Some(case as fn() -> String) } else { None } }
    }};
}

fn check(cases: &[Case]) {
    assert!(!cases.is_empty());
    for (expression, expected, case) in cases {
        let answer = case.and_then(|case| catch_unwind(case).ok());
        let answer = answer.as_deref().unwrap_or("error");
        assert!(allows(expected, answer), "{expression} is {answer}, not {expected}");
    }
}

include!(concat!(env!("OUT_DIR"), "/typed.rs"));
