//! Kernels, launched on the CPU. `gpu/` compares the same instructions with a GPU's.
#![allow(clippy::undocumented_unsafe_blocks)]

mod findings;
mod hopper;
mod launches;
mod layer;
mod traffic;

use layout_dsl::launch::{Cause, Error};
use layout_dsl::prelude::*;

type Line = Layout!(u32:1);

fn line(length: u32) -> Line {
    layout!(length:1)
}

/// Checks the kind of an error and some of its words, and gives it.
#[track_caller]
fn refused<T: std::fmt::Debug>(outcome: Result<T, Error>, cause: Cause, words: &str) -> Error {
    let error = outcome.unwrap_err();
    assert!(error.cause() == cause && error.to_string().contains(words), "{:?}: {error}", error.cause());
    error
}

#[test]
fn the_manuals_kernel_is_the_starters() {
    let starter = include_str!("../../../examples/starter/src/kernels.rs");
    assert!(include_str!("../../../docs/gpu.md").contains(starter.split_once("\n\n").unwrap().1));
}
