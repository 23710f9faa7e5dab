//! Bank conflicts and coalescing, counted for each line.

use super::Line;
use super::clock::Use;
use core::fmt;
use std::{format, vec::Vec};

/// Where an access goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Space {
    /// The buffers of the launch.
    Global,
    /// The block's shared memory.
    Shared,
}

/// The accesses of one kind and width that one line of a kernel made, over a whole launch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// The file.
    pub file: &'static str,
    /// The line.
    pub line: u32,
    /// The memory.
    pub space: Space,
    /// Whether they change it.
    pub writes: bool,
    /// What a lane moves in one access.
    pub bytes: usize,
    /// How often a warp made such an access.
    pub requests: u64,
    /// In shared memory, the passes over its 32 banks. In global memory, the sectors of 32 bytes.
    pub transactions: u64,
    /// The transactions that the same lanes would take with no bank conflict, or fully coalesced.
    pub ideal: u64,
}

/// How a launch on the CPU used memory. It prints as a table. That of a GPU is empty.
///
/// The `n`th access that each lane of a warp makes on a line, since the warp last waited, counts as one
/// request. Where a mask leaves out accesses in the middle of a lane's sequence, a GPU groups them otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// By file and line.
    pub traffic: Vec<Traffic>,
}

impl Report {
    /// The passes over shared memory that bank conflicts added.
    pub fn bank_conflicts(&self) -> u64 {
        self.excess(Space::Shared)
    }

    /// The sectors of global memory that coalesced accesses would not have touched.
    pub fn uncoalesced_sectors(&self) -> u64 {
        self.excess(Space::Global)
    }

    fn excess(&self, space: Space) -> u64 {
        self.traffic.iter().filter(|row| row.space == space).map(|row| row.transactions - row.ideal).sum()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "access        bytes  requests  transactions     ideal  line")?;
        self.traffic.iter().try_for_each(
            |Traffic { file, line, space, writes, bytes, requests, transactions, ideal }| {
                let access = format!("{space:?} {}", if *writes { "write" } else { "read" }).to_lowercase();
                write!(f, "\n{access:12} {bytes:6} {requests:9} {transactions:13} {ideal:9}  {file}:{line}")
            },
        )
    }
}

/// The address of each lane that takes part.
pub type Request = [Option<usize>; 32];

struct Site {
    call: Line,
    total: Traffic,
    /// Those of the running warp.
    open: Vec<Request>,
    made_by_lane: [usize; 32],
}

#[derive(Default)]
pub struct Meter(Vec<Site>);

impl Meter {
    fn site(&mut self, call: Line, space: Space, did: Use, bytes: usize) -> &mut Site {
        let writes = did != Use::Read;
        let is_this = |Site { call: its, total, .. }: &Site| {
            total.line == call.line()
                && (total.space, total.writes, total.bytes) == (space, writes, bytes)
                && (core::ptr::eq(*its, call) || *its == call)
        };
        let index = self.0.iter().position(is_this).unwrap_or_else(|| {
            let (file, line) = (call.file(), call.line());
            let total = Traffic { file, line, space, writes, bytes, requests: 0, transactions: 0, ideal: 0 };
            self.0.push(Site { call, total, open: Vec::new(), made_by_lane: [0; 32] });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    pub fn count(&mut self, call: Line, space: Space, did: Use, bytes: usize, lane: usize, address: usize) {
        let site = self.site(call, space, did, bytes);
        if site.made_by_lane[lane] == site.open.len() {
            site.open.push([None; 32]);
        }
        site.open[site.made_by_lane[lane]][lane] = Some(address);
        site.made_by_lane[lane] += 1;
    }

    /// Closes the requests of the warp that has just run.
    pub fn settle(&mut self) {
        for Site { total, open, made_by_lane, .. } in self.0.iter_mut().filter(|site| !site.open.is_empty()) {
            for request in open.drain(..) {
                let [transactions, ideal] = match total.space {
                    Space::Shared => passes(&request, total.bytes),
                    Space::Global => sectors(&request, total.bytes),
                };
                total.requests += 1;
                total.transactions += transactions as u64;
                total.ideal += ideal as u64;
            }
            *made_by_lane = [0; 32];
        }
    }

    pub fn report(self) -> Report {
        let key = |row: &Traffic| (row.file, row.line, row.space, row.writes, row.bytes);
        let mut traffic: Vec<_> = self.0.into_iter().map(|site| site.total).collect();
        traffic.sort_by_key(key);
        traffic.dedup_by(|later, first| {
            let is_same = key(later) == key(first);
            if is_same {
                first.requests += later.requests;
                first.transactions += later.transactions;
                first.ideal += later.ideal;
            }
            is_same
        });
        Report { traffic }
    }
}

/// The units of `unit` bytes that the accesses touch.
fn distinct(addresses: &[Option<usize>], bytes: usize, unit: usize) -> Vec<usize> {
    let mut units: Vec<_> =
        addresses.iter().flatten().flat_map(|at| at / unit..(at + bytes).div_ceil(unit)).collect();
    units.sort_unstable();
    units.dedup();
    units
}

/// Lanes go in phases of 128 bytes, and each takes as many passes as its fullest bank has different words.
fn passes(request: &Request, bytes: usize) -> [usize; 2] {
    let unit = bytes.max(4);
    request.chunks(128 / unit).fold([0; 2], |[passes, phases], phase| {
        let mut banks = [0; 32];
        distinct(phase, bytes, unit).iter().for_each(|at| banks[at % (128 / unit)] += 1);
        let fullest = banks.into_iter().max().unwrap_or(0);
        [passes + fullest, phases + fullest.min(1)]
    })
}

fn sectors(request: &Request, bytes: usize) -> [usize; 2] {
    let unit = 1 << bytes.trailing_zeros().min(4);
    let needed = distinct(request, bytes, unit).len() * unit;
    [distinct(request, bytes, 32).len(), needed.div_ceil(32)]
}
