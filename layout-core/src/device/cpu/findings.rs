//! What is wrong with an access, in words.

use super::clock::{Stamp, Use};
use super::machine::Machine;
use super::memory::{Address, DYNAMIC_START};
use crate::device::failure::{Cause, Error};
use std::{format, string::String};

pub enum Fault {
    /// With the bytes that there are.
    OutOfRange(usize),
    Misaligned,
    Unwritten,
    Clash(Stamp),
    Unfenced(Stamp),
}

impl Machine {
    #[cold]
    pub fn explain(&self, fault: Fault, new: Stamp, address: Address, size: usize) -> Error {
        let (noun, owner, unit, start, reserved) = match address {
            Address::Shared(at) | Address::Remote(at, _) => (
                "byte",
                match address {
                    Address::Remote(_, rank) if rank != self.rank() => {
                        format!("the shared memory of block {:?}", self.block(self.clock.cluster, rank))
                    }
                    _ => "shared memory".into(),
                },
                1,
                at.wrapping_sub(DYNAMIC_START) as i32 as isize,
                DYNAMIC_START as usize,
            ),
            Address::Global(at, parameter) => {
                let region = self.memory.region(parameter);
                let start = at.wrapping_sub(region.bytes.addr()) as isize;
                ("element", format!("`{}`", region.name), region.element_bytes as isize, start, 0)
            }
        };
        let place = match (start.div_euclid(unit), start.wrapping_add(size as isize - 1).div_euclid(unit)) {
            (first, last) if first == last => format!("{noun} {first} of {owner}"),
            (first, last) => format!("{noun}s {first} to {last} of {owner}"),
        };
        let (cause, reason) = match fault {
            Fault::OutOfRange(bytes) => {
                (Cause::OutOfRange, format!("which has {} {noun}s", (bytes - reserved) / unit as usize))
            }
            Fault::Misaligned => {
                (Cause::Misaligned, format!("and {size} bytes must start at a multiple of {size}"))
            }
            Fault::Unwritten => (Cause::Unwritten, "to which nothing has been written".into()),
            Fault::Unfenced(write) => (
                Cause::Race,
                format!(
                    "which {} wrote at {}, with no `fence_async` since",
                    self.name(write, new),
                    write.line
                ),
            ),
            Fault::Clash(old) => {
                let (who, line) = (self.name(old, new), old.line);
                match old.did {
                    Use::InFlight => (
                        Cause::InFlight,
                        format!("before {who} has waited for the copy that it started at {line}"),
                    ),
                    Use::Delivered => {
                        (Cause::InFlight, format!("without a wait for the load that {who} started at {line}"))
                    }
                    Use::Fetching => (
                        Cause::InFlight,
                        format!("while it is being read for {who}, by what that started at {line}"),
                    ),
                    did => {
                        let did = ["read", "wrote", "updated"][did as usize];
                        let between =
                            if old.cluster == new.cluster { ", with no barrier between" } else { "" };
                        (Cause::Race, format!("which {who} {did} at {line}{between}"))
                    }
                }
            }
        };
        let does = ["reads", "writes", "updates", "starts a copy to", "starts a load to", "starts to read"]
            [new.did as usize];
        self.error(cause, self.running, format_args!("{} {does} {place}, {reason}", self.name(new, new)))
    }

    /// Who did `old`, with its block unless that is the one that did `new`.
    fn name(&self, old: Stamp, new: Stamp) -> String {
        let (rank, thread) =
            (self.clock.rank_of(old.agent), old.agent.threads().start % self.block_threads());
        let name = if old.agent.lane.is_some() {
            format!("thread {thread}")
        } else {
            format!("warp {}", thread / 32)
        };
        match (old.cluster, rank) == (new.cluster, self.clock.rank_of(new.agent)) {
            true => name,
            false => format!("{name} of block {:?}", self.block(old.cluster, rank)),
        }
    }
}
