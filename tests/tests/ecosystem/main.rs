//! The integrations with other crates: `cargo test -p layout-tests --features ecosystem --test ecosystem`.

mod arrays;
mod launch;
mod modes;
mod stored;
mod strategies;

use layout_dsl::DynLayout;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

fn parse(text: &str) -> DynLayout {
    text.parse().unwrap()
}

/// The same values in every run.
fn sample<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}
