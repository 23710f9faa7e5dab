//! Which uses of memory are known to have happened before which.

use super::Line;
use core::ops::Range;
use std::{vec, vec::Vec};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Use {
    Read,
    Write,
    Atomic,
    /// A write by `cp.async` that has not been waited for.
    InFlight,
    /// A write by TMA, which only a wait at its `mbarrier` orders.
    Delivered,
    /// A read by `wgmma` or TMA that has not been waited for.
    Fetching,
}

/// A thread, or a whole warp in an instruction such as `ldmatrix`. They are counted through the cluster.
#[derive(Clone, Copy, PartialEq)]
pub struct Agent {
    pub warp: u8,
    pub lane: Option<u8>,
}

impl Agent {
    pub fn thread(thread: usize) -> Self {
        Agent { warp: (thread / 32) as u8, lane: Some((thread % 32) as u8) }
    }

    pub fn warp(warp: usize) -> Self {
        Agent { warp: warp as u8, lane: None }
    }

    pub fn threads(self) -> Range<usize> {
        let first = 32 * usize::from(self.warp) + usize::from(self.lane.unwrap_or(0));
        first..first + if self.lane.is_some() { 1 } else { 32 }
    }
}

#[derive(Clone, Copy)]
pub struct Stamp {
    pub cluster: u64,
    pub agent: Agent,
    pub did: Use,
    pub line: Line,
    /// For `Delivered`, the phase of its `barrier`.
    pub time: u64,
    pub barrier: u16,
}

/// A vector clock. For each thread, and then for each `mbarrier`, the time before which all that it did is known.
#[derive(Clone, Default)]
pub struct Knowledge(Vec<u64>);

impl Knowledge {
    pub fn join(&mut self, other: &Knowledge) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(mine, theirs)| *mine = (*mine).max(*theirs));
    }

    fn learn(&mut self, actors: Range<usize>, time: u64) {
        self.0.resize(self.0.len().max(actors.end), 0);
        self.0[actors].iter_mut().for_each(|known| *known = time.max(*known));
    }

    fn has(&self, actor: usize, time: u64) -> bool {
        self.0.get(actor).is_some_and(|&known| time < known)
    }
}

/// Time moves on whenever threads meet or signal. Most kernels only meet, which takes no vector clock.
pub struct Clock {
    pub cluster: u64,
    now: u64,
    /// The threads of a block, rounded up to whole warps.
    block_threads: usize,
    /// When each warp's lanes last met, and each block's threads.
    warps_met: Vec<u64>,
    blocks_met: Vec<u64>,
    /// What each thread has learnt from signals.
    seen: Vec<Knowledge>,
    pub has_signals: bool,
    /// When each thread last ordered its writes before reads by `wgmma` and TMA.
    fenced: Vec<u64>,
}

impl Clock {
    pub fn at_start(cluster: u64, blocks: usize, threads: usize) -> Self {
        let block_threads = threads.next_multiple_of(32);
        let all = blocks * block_threads;
        let (warps_met, blocks_met, seen) =
            (vec![0; all / 32], vec![0; blocks], vec![Knowledge::default(); all]);
        Clock {
            cluster,
            now: 0,
            block_threads,
            warps_met,
            blocks_met,
            seen,
            has_signals: false,
            fenced: vec![0; all],
        }
    }

    pub fn rank_of(&self, agent: Agent) -> usize {
        32 * usize::from(agent.warp) / self.block_threads
    }

    fn block(&self, rank: usize) -> Range<usize> {
        rank * self.block_threads..(rank + 1) * self.block_threads
    }

    pub fn pass_barrier(&mut self, rank: usize) {
        self.blocks_met[rank] = self.meet(self.block(rank));
    }

    pub fn sync_warp(&mut self, warp: usize) {
        self.warps_met[warp] = self.meet(Agent::warp(warp).threads());
    }

    fn meet(&mut self, threads: Range<usize>) -> u64 {
        if self.has_signals {
            let mut all = Knowledge::default();
            self.seen[threads.clone()].iter().for_each(|seen| all.join(seen));
            self.seen[threads].iter_mut().for_each(|seen| seen.0.clone_from(&all.0));
        }
        self.now += 1;
        self.now
    }

    /// Adds to a signal all that is ordered before what `thread` does now.
    pub fn release(&mut self, thread: usize, signal: &mut Knowledge) {
        let (rank, warp) = (thread / self.block_threads, thread / 32);
        (self.now, self.has_signals) = (self.now + 1, true);
        signal.join(&self.seen[thread]);
        signal.learn(self.block(rank), self.blocks_met[rank]);
        signal.learn(Agent::warp(warp).threads(), self.warps_met[warp]);
        signal.learn(thread..thread + 1, self.now);
    }

    /// Adds to a signal what has been delivered in the first `phases` of a barrier.
    pub fn deliver(&self, barrier: usize, phases: u64, signal: &mut Knowledge) {
        let actor = self.seen.len() + barrier;
        signal.learn(actor..actor + 1, phases);
    }

    pub fn acquire(&mut self, thread: usize, signal: &Knowledge) {
        self.has_signals = true;
        self.seen[thread].join(signal);
    }

    pub fn fence(&mut self, thread: usize) {
        self.now += 1;
        self.fenced[thread] = self.now;
    }

    /// Whether the writer, or the one who starts an asynchronous read, has fenced since an ordinary write.
    pub fn is_fenced(&self, write: &Stamp, reader: Agent) -> bool {
        write.did == Use::Delivered
            || write.agent.threads().chain(reader.threads()).any(|thread| write.time < self.fenced[thread])
    }

    pub fn stamp(&self, agent: Agent, did: Use, line: Line) -> Stamp {
        Stamp { cluster: self.cluster, agent, did, line, time: self.now, barrier: 0 }
    }

    /// 0 if `earlier` is ordered before what `agent` does now. Otherwise, the further apart they are, the more.
    pub fn distance(&self, earlier: &Stamp, agent: Agent) -> u8 {
        let rank = self.rank_of(agent);
        let distance = if earlier.cluster != self.cluster {
            return 3;
        } else if earlier.did == Use::Delivered {
            return 2 * u8::from(!self.has_seen(
                agent,
                self.seen.len() + usize::from(earlier.barrier),
                earlier.time,
            ));
        } else if earlier.agent == agent
            || earlier.time < self.blocks_met[rank] && self.rank_of(earlier.agent) == rank
        {
            0
        } else if earlier.agent.warp != agent.warp {
            2
        } else {
            (earlier.time >= self.warps_met[usize::from(agent.warp)]).into()
        };
        // A whole warp has done a thing once any of its lanes has.
        let is_signalled = || earlier.agent.threads().any(|actor| self.has_seen(agent, actor, earlier.time));
        if distance > 0 && self.has_signals && is_signalled() { 0 } else { distance }
    }

    fn has_seen(&self, agent: Agent, actor: usize, time: u64) -> bool {
        // The lanes of a warp-wide instruction have all waited, if the first has.
        self.seen[agent.threads().start].has(actor, time)
    }
}
