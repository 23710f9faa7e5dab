//! A compile-fail test, which builds this file again with a mistake switched on.
#![allow(unexpected_cfgs)]

use layout_dsl::{prelude::*, validate::assert_injective};

#[test]
fn rows_must_not_overlap() {
    assert_injective(layout!((64, 64):(64, 1)));
    #[cfg(overlap)]
    assert_injective(layout!((64, 64):(56, 1)));
    assert_refused("overlap", "both have the offset");
}

/// The short format quotes no source, which would hold `message`.
fn assert_refused(case: &str, message: &str) {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["rustc", "--message-format=short", "--test", env!("CARGO_CRATE_NAME")]);
    let output = cargo.args(["--", "--cfg", case]).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success(), "`{case}` was not refused");
    assert!(errors.contains(message), "`{case}` was refused with another message:\n{errors}");
}
