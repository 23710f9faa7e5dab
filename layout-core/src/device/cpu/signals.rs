//! `mbarrier`s, numbered barriers, the cluster's barrier, and the registers that warpgroups pass on.

use super::clock::{Agent, Knowledge, Stamp, Use};
use super::machine::{Machine, State, step, suspend, together, with};
use super::memory::Address;
use crate::device::failure::{Cause, Error};
use std::collections::BTreeMap;
use std::{format, string::String, vec::Vec};

#[derive(Default)]
struct Mbarrier {
    rank: usize,
    address: u32,
    arrivals: u32,
    /// The phases that are over. The next three count the one that is not.
    phases: u64,
    arrived: u32,
    expected_bytes: u64,
    delivered_bytes: u64,
    gathered: Knowledge,
    published: Knowledge,
}

/// A barrier that counts threads.
#[derive(Default)]
struct Gate {
    /// A block's rank and a barrier's number, or none for the cluster's.
    name: Option<(usize, u32)>,
    count: usize,
    arrived: usize,
    gathered: Knowledge,
}

#[derive(Default)]
pub struct Signals {
    barriers: Vec<Mbarrier>,
    gates: Vec<Gate>,
    /// Of each thread of a warpgroup, by its first thread, once it has set them.
    registers: BTreeMap<usize, u32>,
}

impl Signals {
    pub(super) fn has_wrong_bytes(&self, barrier: usize) -> bool {
        self.barriers[barrier].expected_bytes != self.barriers[barrier].delivered_bytes
    }

    pub(super) fn why_phase_lasts(&self, barrier: usize) -> String {
        let Mbarrier { arrivals, phases, arrived, expected_bytes, delivered_bytes, .. } =
            self.barriers[barrier];
        format!(
            "waits for ever for phase {phases} of an `mbarrier`, of parity {}, which has {arrived} of its {arrivals} \
             arrivals, and {delivered_bytes} bytes where it expects {expected_bytes}",
            phases % 2
        )
    }

    pub(super) fn why_gate_is_shut(&self, gate: usize) -> String {
        let Gate { name, count, arrived, .. } = self.gates[gate];
        let name = name.map_or("`sync_cluster`".into(), |(_, number)| format!("barrier {number}"));
        format!("waits for ever at {name}, to which {arrived} of {count} threads have come")
    }
}

impl Machine {
    fn refuse<T>(&self, cause: Cause, what: core::fmt::Arguments) -> Result<T, Error> {
        Err(self.error(
            cause,
            self.running,
            format_args!("thread {} {what}", self.running % self.block_threads()),
        ))
    }

    /// The `mbarrier` of a block that must still be there, and must have set it up before now.
    fn barrier(&mut self, address: u32, rank: usize) -> Result<usize, Error> {
        let block = self.threads.get(self.block_of(rank * self.block_threads())).unwrap_or_default();
        if block.iter().all(|thread| thread.state == State::Ended) {
            let why = if block.is_empty() { "is not in its cluster" } else { "has ended" };
            return self
                .refuse(Cause::OutOfRange, format_args!("signals the block of rank {rank}, which {why}"));
        }
        self.touch(Agent::thread(self.running), Use::Atomic, Address::Remote(address, rank), [8; 2])?;
        match self.signals.barriers.iter().rposition(|known| (known.rank, known.address) == (rank, address)) {
            Some(index) => Ok(index),
            None => self.refuse(Cause::Unwritten, format_args!("uses an `mbarrier` before its `init`")),
        }
    }

    /// A phase ends only when someone looks, so that a surplus of bytes cannot end it early.
    fn settle(&mut self, index: usize) {
        let barrier = &mut self.signals.barriers[index];
        if barrier.arrived == barrier.arrivals && barrier.expected_bytes == barrier.delivered_bytes {
            barrier.phases += 1;
            self.clock.deliver(index, barrier.phases, &mut barrier.gathered);
            (barrier.arrived, barrier.expected_bytes, barrier.delivered_bytes) = (0, 0, 0);
            barrier.published.clone_from(&barrier.gathered);
        }
    }

    fn wake(&mut self, state: State) {
        self.threads
            .iter_mut()
            .filter(|thread| thread.state == state)
            .for_each(|thread| thread.state = State::Ready);
    }

    /// Counts the bytes of a load by TMA, and gives the stamp of its writes.
    pub(super) fn deliver(&mut self, address: u32, rank: usize, bytes: u64) -> Result<Stamp, Error> {
        let index = self.barrier(address, rank)?;
        self.signals.barriers[index].delivered_bytes += bytes;
        self.wake(State::AtPhase(index));
        let stamp =
            self.clock.stamp(Agent::thread(self.running), Use::Delivered, self.threads[self.running].line);
        Ok(Stamp { time: self.signals.barriers[index].phases, barrier: index as u16, ..stamp })
    }
}

pub fn init(address: u32, arrivals: u32) {
    step(|machine| {
        machine.touch(Agent::thread(machine.running), Use::Write, Address::Shared(address), [8; 2])?;
        let rank = machine.rank();
        machine.signals.barriers.push(Mbarrier { rank, address, arrivals, ..Mbarrier::default() });
        Ok(())
    });
}

/// Arrives in the block of this `rank`, or else in the thread's own.
pub fn arrive(address: u32, rank: Option<u32>, expected_bytes: u32) {
    step(|machine| {
        let index = machine.barrier(address, rank.map_or(machine.rank(), |rank| rank as usize))?;
        machine.settle(index);
        let barrier = &mut machine.signals.barriers[index];
        if barrier.arrived == barrier.arrivals {
            let why = machine.signals.why_phase_lasts(index);
            return machine
                .refuse(Cause::Deadlock, format_args!("arrives once too often, while another {why}"));
        }
        (barrier.arrived, barrier.expected_bytes) =
            (barrier.arrived + 1, barrier.expected_bytes + u64::from(expected_bytes));
        machine.clock.release(machine.running, &mut barrier.gathered);
        if barrier.arrived == barrier.arrivals {
            machine.wake(State::AtPhase(index));
        }
        machine.idle_steps = 0;
        Ok(())
    });
}

pub fn wait(address: u32, parity: u32) {
    let index = step(|machine| machine.barrier(address, machine.rank()));
    let is_over = |machine: &mut Machine| {
        machine.settle(index);
        let barrier = &machine.signals.barriers[index];
        let is_over = barrier.phases % 2 != u64::from(parity % 2);
        match is_over {
            true => machine.clock.acquire(machine.running, &barrier.published),
            false => machine.threads[machine.running].state = State::AtPhase(index),
        }
        is_over
    };
    while !with(is_over) {
        suspend(None);
    }
}

/// `bar.sync` or `bar.arrive`, with the barrier's number and its threads. With none, it is the cluster's barrier.
pub fn pass_gate(numbered: Option<(u32, u32)>, waits: bool) {
    step(|machine| {
        let name = numbered.map(|(number, _)| (machine.rank(), number));
        let count = numbered.map_or(machine.threads.len(), |(_, count)| count as usize);
        let gates = &mut machine.signals.gates;
        let index = gates.iter().position(|gate| gate.name == name).unwrap_or_else(|| {
            gates.push(Gate { name, ..Gate::default() });
            gates.len() - 1
        });
        let gate = &mut gates[index];
        if gate.arrived > 0 && gate.count != count {
            let other = gate.count;
            return machine.refuse(
                Cause::Deadlock,
                format_args!("counts {count} threads at a barrier where others count {other}"),
            );
        }
        (gate.count, gate.arrived) = (count, gate.arrived + 1);
        machine.clock.release(machine.running, &mut gate.gathered);
        if waits {
            machine.threads[machine.running].state = State::AtGate(index);
        }
        if gate.arrived == count {
            gate.arrived = 0;
            let waiting =
                machine.threads.iter().enumerate().filter(|(_, thread)| thread.state == State::AtGate(index));
            waiting.for_each(|(thread, _)| machine.clock.acquire(thread, &gate.gathered));
            machine.wake(State::AtGate(index));
        }
        Ok(())
    });
    suspend(None);
}

pub fn fence_async() {
    with(|machine| machine.clock.fence(machine.running));
}

/// `setmaxnreg`. A multiprocessor has 512 registers for each place in a warpgroup.
pub fn set_registers(count: u32) {
    together::<128, _>("setmaxnreg", &mut (), |machine, _| {
        let (first, block) = (machine.around(machine.running, 128).start, machine.block_of(machine.running));
        machine.signals.registers.insert(first, count);
        match machine.signals.registers.range(block).map(|(_, count)| count).sum::<u32>() {
            ..=512 => Ok(()),
            sum => machine.refuse(
                Cause::Deadlock,
                format_args!("waits for ever for registers: its block's warpgroups want {sum} of 512"),
            ),
        }
    });
}
