//! What is left undone once no thread can run.

use super::machine::{Machine, State, Thread};
use crate::device::failure::{Cause, Error};
use std::{format, string::String};

pub fn unfinished(machine: &Machine) -> Option<Error> {
    // The narrowest wait is the likeliest cause of the others.
    let urgency = |thread: &Thread| match thread.state {
        State::AtPhase(barrier) if machine.signals.has_wrong_bytes(barrier) => 0,
        State::Together(..) => 1,
        State::AtPhase(_) => 2,
        State::AtGate(_) => 3,
        State::AtBarrier => 4,
        _ if !thread.stores.is_empty() => 5,
        _ => 6,
    };
    let (stuck, thread) = machine.threads.iter().enumerate().min_by_key(|(_, thread)| urgency(thread))?;
    let (cause, what) = match thread.state {
        State::AtPhase(barrier) => (Cause::Deadlock, machine.signals.why_phase_lasts(barrier)),
        State::AtGate(gate) => (Cause::Deadlock, machine.signals.why_gate_is_shut(gate)),
        State::Together(.., count) => (Cause::Deadlock, missing(machine, stuck, count)?),
        State::AtBarrier => (Cause::Deadlock, missing(machine, stuck, machine.block_threads())?),
        _ if thread.stores.is_empty() => return None,
        _ => (
            Cause::InFlight,
            "ends without `wait_for_stores`, while TMA may still read its shared memory".into(),
        ),
    };
    Some(machine.error(cause, stuck, format_args!("thread {} {what}", stuck % machine.block_threads())))
}

/// One of the `count` threads that `stuck` waits for in vain.
fn missing(machine: &Machine, stuck: usize, count: usize) -> Option<String> {
    let (Thread { state, line, .. }, block) = (&machine.threads[stuck], machine.block_of(stuck));
    let threads = &machine.threads[..block.end];
    let is_elsewhere =
        |other: &usize| threads.get(*other).is_none_or(|other| (other.state, other.line) != (*state, line));
    let missing = machine.around(stuck, count).find(is_elsewhere)?;
    let name = |state| match state {
        State::Together(name, ..) => name,
        State::AtPhase(_) => "mbarrier",
        State::AtGate(_) => "barrier",
        _ => "sync_threads",
    };
    let instead = match threads.get(missing) {
        None => format!(
            "does not exist, as the block's last {} is not whole",
            if count == 32 { "warp" } else { "warpgroup" }
        ),
        Some(Thread { state: State::Ended, .. }) => "has ended".into(),
        Some(other) => format!("waits at `{}` at {}", name(other.state), other.line),
    };
    Some(format!("waits at `{}` for thread {}, which {instead}", name(*state), missing - block.start))
}
