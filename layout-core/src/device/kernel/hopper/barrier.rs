//! `mbarrier`.

use crate::device::kernel::parameter::{Carved, SharedParameter};
use crate::device::ptx::note_caller;

/// `N` of [`Barrier`], as a `#[shared]` parameter. A [`Pipeline`](super::Pipeline) keeps the counts for you.
#[derive(Clone, Copy)]
pub struct Barriers<const N: usize>(u32);

#[diagnostic::do_not_recommend]
impl<const N: usize> SharedParameter for Barriers<N> {
    const ROOM: [usize; 2] = [8 * N, 8];

    #[inline(always)]
    fn take(memory: &mut Carved) -> Self {
        Barriers(memory.next(Self::ROOM))
    }
}

impl<const N: usize> Barriers<N> {
    /// One of them.
    ///
    /// # Panics
    /// Unless `index` is below `N`.
    #[inline(always)]
    #[track_caller]
    pub fn at(self, index: u32) -> Barrier {
        assert!((index as usize) < N, "there is no such barrier");
        Barrier(self.0 + 8 * index)
    }
}

/// A barrier in shared memory. A phase of it is over once all its arrivals, and all the bytes that those
/// expect, have come.
#[doc = concat!("It needs ", needs!(hopper), ".")]
#[doc(alias("mbarrier", "ClusterTransactionBarrier"))]
#[derive(Clone, Copy)]
pub struct Barrier(pub(super) u32);

impl Barrier {
    /// Sets it up for so many `arrivals` in each phase. One thread does that, before the block or the cluster syncs.
    ///
    /// # Panics
    /// Unless `arrivals` is from 1 to 2²⁰ − 1.
    #[inline(always)]
    #[track_caller]
    pub fn init(self, arrivals: u32) {
        self.set_up(arrivals);
        publish_barriers();
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn set_up(self, arrivals: u32) {
        assert!((1..1 << 20).contains(&arrivals), "a barrier counts 1 to 2^20 - 1 arrivals");
        note_caller();
        on_cpu!(cpu::signals::init(self.0, arrivals));
        // SAFETY: the address is a barrier's.
        unsafe {
            ptx!(needs!(mbarrier), "mbarrier.init.shared::cta.b64 [{}], {};", in(reg32) self.0, in(reg32) arrivals, options(nostack))
        }
    }

    /// Arrives. What this thread has done is ordered before what follows a wait for this phase.
    #[inline(always)]
    #[track_caller]
    pub fn arrive(self) {
        note_caller();
        on_cpu!(cpu::signals::arrive(self.0, None, 0));
        // SAFETY: the address is a barrier's.
        unsafe {
            ptx!(needs!(mbarrier), "mbarrier.arrive.shared::cta.b64 _, [{}];", in(reg32) self.0, options(nostack))
        }
    }

    /// Arrives, and has this phase wait for so many `bytes` from TMA too.
    ///
    /// # Panics
    /// Unless `bytes` is below 2²⁰.
    #[doc(alias("expect_tx", "arrive_and_expect_tx"))]
    #[inline(always)]
    #[track_caller]
    pub fn arrive_expecting(self, bytes: u32) {
        assert!(bytes < 1 << 20, "a barrier counts fewer than 2^20 bytes");
        note_caller();
        on_cpu!(cpu::signals::arrive(self.0, None, bytes));
        // SAFETY: the address is a barrier's.
        unsafe {
            ptx!(needs!(hopper), "mbarrier.arrive.expect_tx.shared::cta.b64 _, [{}], {};", in(reg32) self.0, in(reg32) bytes, options(nostack))
        }
    }

    /// Arrives at this barrier's twin in the cluster's block of that `rank`, which must exist. It tells that block
    /// that this one has finished reading, and on a GPU does not publish this one's writes.
    #[inline(always)]
    #[track_caller]
    pub fn arrive_in(self, rank: u32) {
        note_caller();
        on_cpu!(cpu::signals::arrive(self.0, Some(rank), 0));
        // SAFETY: the address is a barrier's, and the launch's promise.
        unsafe {
            ptx!(needs!(hopper), "{{ .reg .b32 twin; mapa.shared::cluster.u32 twin, {}, {};\nmbarrier.arrive.shared::cluster.b64 _, [twin]; }}", in(reg32) self.0, in(reg32) rank, options(nostack))
        }
    }

    /// Waits until the latest phase whose number has this `parity` is over. The first is number 0, and on a new
    /// barrier an odd one counts as over.
    #[inline(always)]
    #[track_caller]
    #[allow(named_asm_labels)] // in PTX, braces give a label its scope
    pub fn wait(self, parity: u32) {
        note_caller();
        on_cpu!(cpu::signals::wait(self.0, parity));
        // SAFETY: the address is a barrier's. The loop is in PTX, where the optimiser cannot peel or copy it.
        unsafe {
            ptx!(needs!(mbarrier_wait), "{{ .reg .pred p;\nAGAIN: mbarrier.try_wait.parity.shared::cta.b64 p, [{}], {};\n@!p bra AGAIN; }}", in(reg32) self.0, in(reg32) parity % 2, options(nostack))
        }
    }
}

/// Shows the barriers that this thread has set up to the cluster, and to TMA.
#[inline(always)]
pub(super) fn publish_barriers() {
    on_cpu!();
    // SAFETY: it only orders.
    unsafe {
        ptx!(
            needs!(hopper),
            "fence.mbarrier_init.release.cluster; fence.proxy.async.shared::cta;",
            options(nostack)
        )
    }
}
