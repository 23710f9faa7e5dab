//! Tensors, by enumeration against their layouts' offsets. Buffers are as short as they may be, so
//! that `tests/memcheck.sh` sees any access past them.
//!
//! Each layout type takes a second or so to compile, so the less telling ones need `ALL_VECTORS=1`.

mod atoms;
mod copies;
mod elements;
mod fragments;
#[cfg(not(layout_dsl_gpu))]
mod large;
mod launch;
mod mma;
mod packed;
mod places;
mod ragged;
mod ragged_views;
mod scale;
mod split;
mod steps;
mod tiled;
mod vectors;
mod views;

use layout_dsl::prelude::*;
use layout_dsl::{Error, Why};

/// A buffer in which each element is its own offset.
fn numbered(length: usize) -> Vec<i64> {
    (0..length as i64).collect()
}

#[track_caller]
fn refusal<T>(result: Result<T, Error>) -> Why {
    result.err().expect("this must be refused").why()
}

#[track_caller]
fn panic_message<T>(run: impl FnOnce() -> T) -> String {
    let payload = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).err().expect("this must panic");
    *payload.downcast().unwrap()
}

/// Every way to read `tensor` gives `expected`, in which `None` lies past the edge.
#[track_caller]
fn assert_places(
    tensor: &Tensor<impl Storage<Element = i64>, impl Layout, impl Edge>,
    expected: &[Option<i64>],
) {
    let layout = tensor.layout();
    let by_index: Vec<_> = (0..tensor.size().get()).map(|index| tensor.try_get(index).ok()).collect();
    assert_eq!(by_index, expected, "{layout}");
    assert!(tensor.try_get(-1i64).is_err() && tensor.try_get(tensor.size().get()).is_err(), "{layout}");

    let present: Vec<_> = expected.iter().flatten().copied().collect();
    let mut visited = Vec::new();
    tensor.for_each(|element| visited.push(element));
    assert_eq!(visited, present, "{layout}");
    assert_eq!(tensor.iter().collect::<Vec<_>>(), present, "{layout}");
}

#[track_caller]
fn assert_elements(
    tensor: &Tensor<impl Storage<Element = i64>, impl Layout, impl Edge>,
    expected: impl IntoIterator<Item = i64>,
) {
    assert_places(tensor, &expected.into_iter().map(Some).collect::<Vec<_>>());
}

/// All of `cases`, or under Miri, where an offset takes milliseconds, two of them.
fn sampled<T>(cases: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut cases: Vec<_> = cases.into_iter().collect();
    if cfg!(miri) && cases.len() > 2 {
        cases = vec![cases.swap_remove(cases.len() - 1), cases.swap_remove(cases.len() / 3)];
    }
    cases
}

/// The coordinates of a matrix in 1-D order.
fn grid(rows: i64, columns: i64) -> impl Iterator<Item = (i64, i64)> + Clone {
    (0..columns).flat_map(move |column| (0..rows).map(move |row| (row, column)))
}

/// A buffer for `layout` with no element to spare, and the element that has offset 0.
fn buffer_for<T>(layout: impl Layout, element: impl FnMut(i64) -> T) -> (Vec<T>, usize) {
    let range = layout.offset_range();
    let lowest = range.start.min(0);
    ((lowest..range.end).map(element).collect(), -lowest as usize)
}
