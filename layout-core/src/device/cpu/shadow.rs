//! Who has used each byte, and whether that is known to have happened before now.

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
}

/// A thread, or a whole warp in `ldmatrix` or `stmatrix`.
#[derive(Clone, Copy, PartialEq)]
pub struct Agent {
    pub warp: u8,
    pub lane: Option<u8>,
}

impl Agent {
    pub fn thread(thread: usize) -> Self {
        Agent { warp: (thread / 32) as u8, lane: Some((thread % 32) as u8) }
    }
}

#[derive(Clone, Copy)]
pub struct Stamp {
    pub block: u64,
    pub agent: Agent,
    pub did: Use,
    pub line: Line,
    time: u64,
}

/// Time moves on at each barrier, of the block or of a warp.
pub struct Clock {
    pub block: u64,
    now: u64,
    /// When each warp's lanes last met.
    warps_met: [u64; 32],
    block_met: u64,
}

impl Clock {
    pub fn at_start(block: u64) -> Self {
        Clock { block, now: 0, warps_met: [0; 32], block_met: 0 }
    }

    pub fn pass_barrier(&mut self) {
        self.now += 1;
        self.block_met = self.now;
    }

    pub fn sync_warp(&mut self, warp: usize) {
        self.now += 1;
        self.warps_met[warp] = self.now;
    }

    pub fn stamp(&self, agent: Agent, did: Use, line: Line) -> Stamp {
        Stamp { block: self.block, agent, did, line, time: self.now }
    }

    /// 0 if `earlier` is ordered before what `agent` does now. Otherwise, the further apart they are, the more.
    fn distance(&self, earlier: &Stamp, agent: Agent) -> u8 {
        if earlier.block != self.block {
            3
        } else if earlier.time < self.block_met || earlier.agent == agent {
            0
        } else if earlier.agent.warp != agent.warp {
            2
        } else {
            (earlier.time >= self.warps_met[usize::from(agent.warp)]).into()
        }
    }
}

/// What is remembered of some bytes that have always been used together.
#[derive(Clone, Copy, Default)]
pub struct History {
    /// The last use that every later one must be ordered after.
    pub exclusive: Option<Stamp>,
    /// The reads since then, or the atomics: the latest, and the one furthest from it. Whatever races
    /// with any of them races with one of these two.
    sharers: [Option<Stamp>; 2],
}

impl History {
    /// Adds a use, or gives an earlier one that it clashes with.
    pub fn add(&mut self, new: Stamp, clock: &Clock) -> Result<(), Stamp> {
        let distance = |old: &Stamp| clock.distance(old, new.agent);
        if let Some(old) = self.exclusive.filter(|old| old.did == Use::InFlight || distance(old) > 0) {
            return Err(old);
        }
        let furthest =
            self.sharers.into_iter().flatten().max_by_key(distance).filter(|old| distance(old) > 0);
        match (furthest, self.sharers[0]) {
            (Some(old), _) if old.did != new.did => return Err(old),
            _ if matches!(new.did, Use::Write | Use::InFlight) => {
                *self = History { exclusive: Some(new), sharers: [None; 2] }
            }
            (_, Some(latest)) if latest.did != new.did => {
                *self = History { exclusive: Some(latest), sharers: [Some(new), None] }
            }
            _ => self.sharers = [Some(new), furthest],
        }
        Ok(())
    }
}

const PAGE_BYTES: usize = 256;

/// A page is made when it is first used, and has a history for each unit of the narrowest access to it.
#[derive(Default)]
pub struct Shadow(Vec<Vec<History>>);

impl Shadow {
    /// Calls `visit` with the history of each part of `bytes`.
    pub fn each<E>(
        &mut self,
        bytes: Range<usize>,
        mut visit: impl FnMut(&mut History) -> Result<(), E>,
    ) -> Result<(), E> {
        let units = PAGE_BYTES >> (bytes.start | bytes.end | 16).trailing_zeros();
        self.0.resize(self.0.len().max(bytes.end.div_ceil(PAGE_BYTES)), Vec::new());
        let mut at = bytes.start;
        while at < bytes.end {
            let page = &mut self.0[at / PAGE_BYTES];
            if page.is_empty() {
                *page = vec![History::default(); units];
            } else if page.len() < units {
                *page = (0..units).map(|unit| page[unit * page.len() / units]).collect();
            }
            let unit = PAGE_BYTES / page.len();
            visit(&mut page[at % PAGE_BYTES / unit])?;
            at += unit;
        }
        Ok(())
    }
}
