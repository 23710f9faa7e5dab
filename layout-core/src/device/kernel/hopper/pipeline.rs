//! A ring of stages between one thread that loads them and the warps that use them.

use super::barrier::publish_barriers;
use super::maps::{Corner, TmaIn};
use super::place::Stages;
use super::{Barrier, Barriers, cluster_size, sync_cluster};
use crate::device::kernel::parameter::{Carved, SharedParameter};
use crate::device::kernel::{Smem, lane, sync_threads, sync_warp, thread};
use crate::element::Plain;
use crate::typed::Layout;
use crate::typed::engine::ensure;

/// The barriers of a ring of `STAGES`, as a `#[shared]` parameter. It keeps their phases and byte counts.
///
/// With a `CLUSTER` above 1, which must be the kernel's, a stage is refilled only when all blocks have released
/// it, so that they can load into each other's.
#[doc(alias("PipelineTmaAsync", "PipelineState"))]
pub struct Pipeline<const STAGES: usize, const CLUSTER: usize = 1> {
    full: Barriers<STAGES>,
    empty: Barriers<STAGES>,
}

#[diagnostic::do_not_recommend]
impl<const STAGES: usize, const CLUSTER: usize> SharedParameter for Pipeline<STAGES, CLUSTER> {
    const ROOM: [usize; 2] = [16 * STAGES, 8];

    #[inline(always)]
    fn take(memory: &mut Carved) -> Self {
        const { ensure(STAGES > 0 && CLUSTER > 0, "a pipeline has at least one stage, and one block") };
        Pipeline { full: Barriers::take(memory), empty: Barriers::take(memory) }
    }
}

impl<const STAGES: usize, const CLUSTER: usize> Pipeline<STAGES, CLUSTER> {
    /// Sets it up for so many `consumer_warps` in each block, and gives its two ends. The whole block, or cluster,
    /// must call this, and waits here.
    #[inline(always)]
    #[track_caller]
    pub fn split(self, consumer_warps: u32) -> (Producer<STAGES, CLUSTER>, Consumer<STAGES, CLUSTER>) {
        assert!(
            CLUSTER == 1 || cluster_size() == CLUSTER as u32,
            "a pipeline's `CLUSTER` must be 1, or the kernel's"
        );
        if thread() == 0 {
            for stage in 0..STAGES as u32 {
                self.full.at(stage).set_up(1);
                self.empty.at(stage).set_up(consumer_warps.saturating_mul(CLUSTER as u32));
            }
            publish_barriers();
        }
        if CLUSTER == 1 {
            sync_threads()
        } else {
            sync_cluster()
        }
        // On a new barrier the odd phase is over, so the producer's first round does not wait.
        let end = |parity| End { full: self.full, empty: self.empty, stage: 0, parity };
        (Producer(end(1)), Consumer(end(0)))
    }
}

struct End<const STAGES: usize> {
    full: Barriers<STAGES>,
    empty: Barriers<STAGES>,
    stage: u32,
    parity: u32,
}

impl<const STAGES: usize> End<STAGES> {
    /// Gives the stage and the parity that it leaves.
    #[inline(always)]
    fn advance(&mut self) -> (u32, u32) {
        let (stage, parity) = (below::<STAGES>(self.stage), self.parity);
        (self.stage, self.parity) =
            if stage + 1 == STAGES as u32 { (0, parity ^ 1) } else { (stage + 1, parity) };
        (stage, parity)
    }
}

/// Lets the optimiser drop the checks of a stage's number.
#[inline(always)]
fn below<const STAGES: usize>(stage: u32) -> u32 {
    // SAFETY: only `advance` counts stages, and it wraps.
    unsafe { core::hint::assert_unchecked((stage as usize) < STAGES) };
    stage
}

/// The end of a [`Pipeline`] that fills stages. One thread of each block uses it.
pub struct Producer<const STAGES: usize, const CLUSTER: usize = 1>(End<STAGES>);

impl<const STAGES: usize, const CLUSTER: usize> Producer<STAGES, CLUSTER> {
    /// Waits until the next stage is free. Its consumers get it once all that is loaded through the result has landed.
    #[doc(alias = "producer_acquire")]
    #[inline(always)]
    #[track_caller]
    pub fn fill(&mut self) -> Filling<STAGES, CLUSTER> {
        let (stage, parity) = self.0.advance();
        self.0.empty.at(stage).wait(parity);
        Filling { stage, full: self.0.full.at(stage), bytes: 0 }
    }

    /// Waits until every stage has been released. In a cluster it must, or other blocks would signal one that has ended.
    #[doc(alias = "producer_tail")]
    #[inline(always)]
    #[track_caller]
    pub fn finish(mut self) {
        for _ in 0..STAGES {
            let (stage, parity) = self.0.advance();
            self.0.empty.at(stage).wait(parity);
        }
    }
}

/// A stage that is being filled. It adds up the bytes of its loads.
#[must_use = "the consumers wait for its `commit`"]
pub struct Filling<const STAGES: usize, const CLUSTER: usize> {
    stage: u32,
    full: Barrier,
    bytes: u32,
}

impl<const STAGES: usize, const CLUSTER: usize> Filling<STAGES, CLUSTER> {
    /// Starts to load a tile into this stage of `ring`.
    ///
    /// The build fails unless `ring` has the tile's layout and then a mode of `STAGES`, and the tile is shared by one
    /// block or by the pipeline's `CLUSTER`.
    #[inline(always)]
    #[track_caller]
    pub fn load<T: Plain, G: Layout, Tile: Layout, Ring: Layout, const BLOCKS: usize>(
        mut self,
        tile: Corner<TmaIn<T, G, Tile, BLOCKS>>,
        ring: Smem<T, Ring>,
    ) -> Self {
        const {
            ensure(
                BLOCKS == 1 || BLOCKS == CLUSTER,
                "a tile is shared by one block, or by the pipeline's `CLUSTER`",
            )
        };
        let step = const { Stages::<T, Tile, Ring>::step(STAGES) };
        tile.load_at(Stages::<T, Tile, Ring>::start(&ring) + self.stage * step, self.full);
        self.bytes += TmaIn::<T, G, Tile, BLOCKS>::BYTES;
        self
    }

    /// Says that these are all of its loads.
    #[doc(alias = "producer_commit")]
    #[inline(always)]
    #[track_caller]
    pub fn commit(self) {
        self.full.arrive_expecting(self.bytes);
    }
}

/// The end of a [`Pipeline`] that uses stages. Each thread of the consumers' warps has one.
pub struct Consumer<const STAGES: usize, const CLUSTER: usize = 1>(End<STAGES>);

impl<const STAGES: usize, const CLUSTER: usize> Consumer<STAGES, CLUSTER> {
    /// Waits until the next stage is full.
    #[doc(alias = "consumer_wait")]
    #[inline(always)]
    #[track_caller]
    pub fn take(&mut self) -> Full<STAGES> {
        let (stage, parity) = self.0.advance();
        self.0.full.at(stage).wait(parity);
        Full { stage, empty: self.0.empty.at(stage) }
    }

    /// Gives back a stage that this warp has finished reading. The whole warp must call it.
    #[doc(alias = "consumer_release")]
    #[inline(always)]
    #[track_caller]
    pub fn release(&self, full: Full<STAGES>) {
        sync_warp();
        if lane() < CLUSTER as u32 {
            if CLUSTER == 1 { full.empty.arrive() } else { full.empty.arrive_in(lane()) }
        }
    }
}

/// A stage that a warp may read, until it gives this to [`Consumer::release`].
#[must_use = "the producer waits for its `release`"]
pub struct Full<const STAGES: usize> {
    stage: u32,
    empty: Barrier,
}

impl<const STAGES: usize> Full<STAGES> {
    /// Its place in the ring. The optimiser knows that to be below `STAGES`, so a check of it costs nothing.
    #[inline(always)]
    pub fn stage(&self) -> u32 {
        below::<STAGES>(self.stage)
    }
}
