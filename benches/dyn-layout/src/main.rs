//! `cargo run --release`: `DynLayout` beside `weaverbird` and beside hand-written loops.
//!
//! Each pair is first checked to give the same offsets. An operand names one case to run alone,
//! for a profiler.

mod algebra;
mod growth;
mod timing;
mod walk;

fn main() {
    let only = std::env::args().nth(1);
    let wanted = |name: &str| only.as_deref().is_none_or(|only| name.contains(only));
    algebra::run(&wanted);
    walk::run(&wanted);
    growth::run(&wanted);
}
