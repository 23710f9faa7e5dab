//! Who has used each byte.

use super::clock::{Agent, Clock, Stamp, Use};
use core::ops::Range;
use std::{boxed::Box, vec, vec::Vec};

/// What is remembered of some bytes that have always been used together.
#[derive(Clone, Default)]
pub struct History {
    /// The last use that every later one must be ordered after.
    pub exclusive: Option<Stamp>,
    /// The reads since then, or the atomics: the latest, and the one furthest from it. Among threads that
    /// only meet, whatever races with any of them races with one of these two.
    sharers: [Option<Stamp>; 2],
    /// Once there are signals, every read that no later one is ordered after.
    #[allow(clippy::box_collection)] // most histories have none
    readers: Option<Box<Vec<Stamp>>>,
}

impl History {
    /// Adds a use, or gives an earlier one that it clashes with.
    pub fn add(&mut self, mut new: Stamp, clock: &Clock) -> Result<(), Stamp> {
        let agent = new.agent;
        let distance = |old: &Stamp| clock.distance(old, agent);
        if let Some(old) = self.exclusive.filter(|old| old.did == Use::InFlight || distance(old) > 0) {
            return Err(old);
        }
        let is_open = |old: &Stamp| old.did == Use::Fetching || distance(old) > 0;
        if new.did == Use::Fetching || new.did == Use::Read && clock.has_signals {
            let readers = self.readers.get_or_insert_default();
            readers.retain(is_open);
            readers.push(new);
            new.did = Use::Read;
        } else if let Some(old) = self
            .readers
            .iter()
            .flat_map(|readers| readers.iter())
            .find(|old| new.did != Use::Read && is_open(old))
        {
            return Err(*old);
        }
        let furthest =
            self.sharers.into_iter().flatten().max_by_key(distance).filter(|old| distance(old) > 0);
        match (furthest, self.sharers[0]) {
            (Some(old), _) if old.did != new.did => return Err(old),
            _ if !matches!(new.did, Use::Read | Use::Atomic) => {
                *self = History { exclusive: Some(new), ..History::default() }
            }
            (_, Some(latest)) if latest.did != new.did => {
                (self.exclusive, self.sharers) = (Some(latest), [Some(new), None])
            }
            _ => self.sharers = [Some(new), furthest],
        }
        Ok(())
    }

    /// Ends the oldest asynchronous read of `agent`, which counts as made only now: as late as the hardware may.
    pub fn finish_read(&mut self, agent: Agent, clock: &Clock) {
        let mut readers = self.readers.iter_mut().flat_map(|readers| readers.iter_mut());
        if let Some(read) = readers.find(|read| read.did == Use::Fetching && read.agent == agent) {
            *read = clock.stamp(agent, Use::Read, read.line);
        }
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
                *page = (0..units).map(|unit| page[unit * page.len() / units].clone()).collect();
            }
            let unit = PAGE_BYTES / page.len();
            visit(&mut page[at % PAGE_BYTES / unit])?;
            at += unit;
        }
        Ok(())
    }
}
