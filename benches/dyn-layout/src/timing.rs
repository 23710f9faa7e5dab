//! Times two jobs side by side.

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 200;

/// The nanoseconds of one call of each. They take turns and the best round counts, so that other
/// work on the machine touches neither.
pub fn compare<A, B>(calls: usize, ours: impl Fn() -> A, theirs: impl Fn() -> B) -> (f64, f64) {
    (0..ROUNDS).fold((f64::MAX, f64::MAX), |best, _| {
        (best.0.min(time(calls, &ours)), best.1.min(time(calls, &theirs)))
    })
}

#[inline(never)]
fn time<T>(calls: usize, job: impl Fn() -> T) -> f64 {
    let start = Instant::now();
    for _ in 0..calls {
        black_box(job());
    }
    start.elapsed().as_nanos() as f64 / calls as f64
}
