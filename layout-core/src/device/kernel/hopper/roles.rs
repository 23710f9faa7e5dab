//! Warps, warpgroups and blocks that do different work.

use crate::device::kernel::{block_size, shuffle, warp};
use crate::device::ptx::note_caller;
use crate::typed::engine::ensure;

/// The thread's warpgroup: its run of 128 threads in the block. The whole warp must call it.
///
/// It goes through a shuffle, by which the assembler knows that the lanes agree.
#[doc(alias = "canonical_warp_group_idx")]
#[inline(always)]
#[track_caller]
pub fn warpgroup() -> u32 {
    let (agreed, [x, y, z]) = (shuffle(warp() / 4, 0), block_size());
    // SAFETY: it is the warpgroup of one of the block's threads.
    unsafe { core::hint::assert_unchecked(agreed < (x * y * z).div_ceil(128)) };
    agreed
}

/// True in one lane of the warp, which is always the same. The whole warp must call it.
#[doc = concat!("It needs ", needs!(hopper), ".")]
#[doc(alias("elect.sync", "elect_one_sync", "elect_one"))]
#[inline(always)]
#[track_caller]
pub fn elect() -> bool {
    on_cpu!({
        cpu::across_warp("elect", ());
        crate::device::kernel::lane() == 0
    });
    let elected: u32;
    // SAFETY: the launch's promise; it touches only registers.
    unsafe {
        ptx!(needs!(hopper), "{{ .reg .pred p; elect.sync _|p, -1; selp.u32 {}, 1, 0, p; }}", out(reg32) elected, options(nostack))
    };
    elected != 0
}

macro_rules! registers {
    ($($(#[$doc:meta])* $name:ident = $change:literal;)*) => {$(
        $(#[$doc])*
        ///
        #[doc = concat!("The whole warpgroup must call it. `N` is a multiple of 8 from 24 to 256. It needs ", needs!(wgmma), ".")]
        #[doc(alias = "setmaxnreg")]
        #[inline(always)]
        #[track_caller]
        pub fn $name<const N: u32>() {
            const { ensure(N % 8 == 0 && 24 <= N && N <= 256, "a thread's registers must be a multiple of 8 from 24 to 256") };
            note_caller();
            on_cpu!(cpu::signals::set_registers(N));
            // SAFETY: the launch's promise.
            unsafe { ptx!(needs!(wgmma), concat!("setmaxnreg.", $change, ".sync.aligned.u32 {};"), const N, options(nostack)) }
        }
    )*};
}
registers! {
    /// Lowers the registers of each thread of this warpgroup to `N`, for others to take.
    #[doc(alias = "warpgroup_reg_dealloc")]
    give_registers = "dec";
    /// Waits until each thread of this warpgroup can have `N` registers. A block's warpgroups share those that it
    /// started with: 504 among three.
    #[doc(alias = "warpgroup_reg_alloc")]
    take_registers = "inc";
}

macro_rules! numbered_barriers {
    ($($(#[$doc:meta])* $name:ident = $instruction:literal, $waits:literal;)*) => {$(
        $(#[$doc])*
        ///
        /// # Panics
        /// Unless `number` is from 1 to 15, and `threads` is whole warps.
        #[inline(always)]
        #[track_caller]
        pub fn $name(number: u32, threads: u32) {
            assert!((1..16).contains(&number), "a barrier's number must be from 1 to 15");
            assert!(threads > 0 && threads.is_multiple_of(32), "a barrier counts whole warps");
            note_caller();
            on_cpu!(cpu::signals::pass_gate(Some((number, threads)), $waits));
            // SAFETY: the launch's promise.
            unsafe { ptx!(needs!(anything), concat!($instruction, " {}, {};"), in(reg32) number, in(reg32) threads, options(nostack)) }
        }
    )*};
}
numbered_barriers! {
    /// Waits until so many `threads` of the block have come to the barrier of this `number`.
    #[doc(alias = "NamedBarrier")]
    sync_group = "bar.sync", true;
    /// Counts among the `threads` of a [`sync_group`], and goes on without waiting.
    #[doc(alias = "bar.arrive")]
    arrive_group = "bar.arrive", false;
}

/// The block's number in its cluster, which is 0 if the kernel has none.
#[doc = concat!("It needs ", needs!(clusters), ".")]
#[doc(alias("block_rank_in_cluster", "cluster_ctarank"))]
#[inline(always)]
pub fn rank_in_cluster() -> u32 {
    on_cpu!({
        let (_, [x, ..], launch) = cpu::place();
        x % launch.cluster
    });
    let rank;
    // SAFETY: it reads a special register.
    unsafe {
        ptx!(needs!(clusters), "mov.u32 {}, %cluster_ctarank;", out(reg32) rank, options(pure, nomem, nostack))
    };
    rank
}

/// The blocks of a cluster, which are neighbours along x.
#[doc = concat!("It needs ", needs!(clusters), ".")]
#[inline(always)]
pub fn cluster_size() -> u32 {
    on_cpu!(cpu::place().2.cluster);
    let size;
    // SAFETY: it reads a special register.
    unsafe {
        ptx!(needs!(clusters), "mov.u32 {}, %cluster_nctarank;", out(reg32) size, options(pure, nomem, nostack))
    };
    size
}

/// [`sync_threads`](crate::kernel::sync_threads) for the whole cluster.
#[doc = concat!("It needs ", needs!(clusters), ".")]
#[doc(alias("cluster_sync", "barrier.cluster"))]
#[inline(always)]
#[track_caller]
pub fn sync_cluster() {
    note_caller();
    on_cpu!(cpu::signals::pass_gate(None, true));
    // SAFETY: the launch's promise.
    unsafe {
        ptx!(
            needs!(clusters),
            "barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned;",
            options(nostack)
        )
    }
}
