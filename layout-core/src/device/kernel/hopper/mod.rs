//! Hopper's instructions: TMA, `wgmma`, `mbarrier`s and clusters. One layout type fixes a tile's tensor map, its
//! boxes, its bytes and its descriptors, and the build fails for a layout that the hardware cannot read.
//!
//! | for | use |
//! |---|---|
//! | a tile's layout in shared memory | [`shared_layout`](fn@crate::typed::shared_layout) |
//! | tensors that TMA moves | [`TmaIn`], [`TmaOut`], [`commit_stores`], [`wait_for_stores`], [`fence_async`] |
//! | a ring of stages | [`Pipeline`], or by hand [`Barriers`] |
//! | `wgmma` | [`start_gemm`](super::ThreadSlice::start_gemm) |
//! | warps with roles | [`warpgroup`], [`elect`], [`give_registers`], [`take_registers`], [`sync_group`], [`arrive_group`] |
//! | clusters | the option `cluster` of `#[kernel]`, [`rank_in_cluster`], [`sync_cluster`] |
//!
//! A kernel that uses these is built for sm_90 or sm_90a, whatever `build.rs` names, and its launch on another
//! card is refused.
//!
//! # Safety
//! They are safe under the promises of a launch, which here also cover these:
//!
//! - What TMA loads is used only after a wait at its barrier. What TMA or `wgmma` reads is left alone until
//!   that has been waited for, and if threads wrote it, they have called [`fence_async`] since.
//! - A whole warpgroup reaches each `wgmma`, with the same operands in shared memory.
//! - A block does not end while its stores are in flight, or while another may still signal it.
//!
//! A launch on the CPU checks all three.

mod barrier;
mod maps;
mod multiply;
mod pipeline;
mod place;
mod roles;
mod transfer;
mod wgmma;

pub use barrier::{Barrier, Barriers};
pub use maps::{Corner, TmaIn, TmaOut};
pub use multiply::Pending;
pub use pipeline::{Consumer, Filling, Full, Pipeline, Producer};
pub use roles::*;
pub use transfer::{commit_stores, fence_async, wait_for_stores};

/// `asm!` takes only numbers from generic code. So a word goes in as `$spell(number)`, with its bytes from the
/// lowest, and `layout-build` writes it out.
#[cfg(target_arch = "nvptx64")]
const fn spelled(word: &str) -> u128 {
    let mut number = 0;
    each!(index, 0..word.len(), { number |= (word.as_bytes()[index] as u128) << (8 * index) });
    number
}
