//! Kernels on TMA and `wgmma`. In each, one thread loads tiles and two warpgroups multiply them.

pub mod attention;
pub mod blockwise;
pub mod gemm;
pub mod grouped;
pub mod instructions;
mod output;
mod tiles;

use layout_dsl::{kernel::hopper::*, kernel::*, prelude::*};

/// A row-major matrix.
pub type Rows = Layout!((u32, u32):(u32, 1));

/// The threads of a block: a warpgroup for the producer, and two of consumers.
const THREADS: u32 = 384;
const CONSUMER_WARPS: u32 = 8;

/// In warpgroup 0, which passes its registers on: whether this is the one thread that loads.
///
/// `ptxas` lets registers move only if the two roles never meet again, so that warpgroup must then return.
#[inline(always)]
fn is_producer() -> bool {
    give_registers::<24>();
    shuffle(warp(), 0) == 0 && elect()
}

/// In another warpgroup: the thread's number among the consumers.
#[inline(always)]
fn become_consumer(group: u32) -> u32 {
    take_registers::<240>();
    among_consumers(group)
}

#[inline(always)]
fn among_consumers(group: u32) -> u32 {
    128 * (group - 1) + thread() % 128
}
