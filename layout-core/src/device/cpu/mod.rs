//! Runs a kernel's own source on a CPU: a block at a time, with a coroutine for each thread.
//!
//! `schedule` turns the threads, `machine` is what the running one sees, `memory` judges its accesses
//! by what `shadow` remembers, `traffic` counts them, and `instructions` gives PTX its meaning.

mod instructions;
mod machine;
mod memory;
mod schedule;
mod shadow;
mod traffic;

pub use instructions::*;
pub use machine::{Shape, across_warp, barrier, note, place, sync_warp};
pub use memory::{Address, DYNAMIC_START, Region, load, modify, store};
pub use schedule::run;
pub use traffic::{Report, Space, Traffic};

type Line = &'static core::panic::Location<'static>;
