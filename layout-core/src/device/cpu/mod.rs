//! Runs a kernel's own source on a CPU: a block or a cluster at a time, with a coroutine for each thread.
//!
//! `schedule` turns the threads, and `machine` is what the running one sees. `memory` judges its accesses by
//! what `shadow` remembers and `clock` orders, and `traffic` counts them. `findings` and `deadlock` say what
//! went wrong. `instructions`, `mma`, `signals`, `tma` and `wgmma` give PTX its meaning.

mod clock;
mod deadlock;
mod findings;
mod instructions;
mod machine;
mod memory;
pub mod mma;
mod schedule;
mod shadow;
pub mod signals;
pub mod tma;
mod traffic;
pub mod wgmma;

pub use instructions::*;
pub use machine::{Shape, across_warp, barrier, note, place, sync_warp};
pub use memory::{Address, DYNAMIC_START, Region, load, modify, store};
pub use schedule::run;
pub use traffic::{Report, Space, Traffic};

type Line = &'static core::panic::Location<'static>;
