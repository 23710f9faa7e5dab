//! The state of the running block or cluster, and the ways in which its threads wait for each other.

use super::Line;
use super::clock::Clock;
use super::memory::Memory;
use super::signals::Signals;
use super::traffic::Meter;
use crate::device::failure::{Cause, Error};
use core::any::TypeId;
use core::cell::RefCell;
use core::ops::Range;
use core::panic::Location;
use core::{array, fmt};
use corosensei::Yielder;
use std::collections::VecDeque;
use std::vec::Vec;

/// What is the same for all threads of a launch.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Shape {
    pub name: &'static str,
    pub grid: [u32; 3],
    pub threads: [u32; 3],
    /// Its blocks, which are neighbours along x.
    pub cluster: u32,
    pub shared_bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Ready,
    AtBarrier,
    /// At the instruction of this name, with operands of this type, which so many threads issue together.
    Together(&'static str, TypeId, usize),
    /// At this one of the `Signals`' gates.
    AtGate(usize),
    /// At this one of their `mbarrier`s.
    AtPhase(usize),
    Ended,
}

/// The address and size of what is in flight in shared memory, in the groups by which it is waited for.
#[derive(Default)]
pub struct Groups {
    pub open: Vec<(u32, usize)>,
    closed: VecDeque<Vec<(u32, usize)>>,
    pub finished: usize,
}

impl Groups {
    /// Gives the group's number.
    pub fn commit(&mut self) -> usize {
        self.closed.push_back(core::mem::take(&mut self.open));
        self.finished + self.closed.len() - 1
    }

    /// Takes out all but the last `pending` groups.
    pub fn finish(&mut self, pending: usize) -> Vec<(u32, usize)> {
        let count = self.closed.len().saturating_sub(pending);
        self.finished += count;
        self.closed.drain(..count).flatten().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.closed.iter().all(Vec::is_empty)
    }
}

pub struct Thread {
    pub state: State,
    /// Of the operation that the kernel called last.
    pub line: Line,
    pub yielder: *const Yielder<(), Option<Error>>,
    /// What it has brought to a warp-wide instruction.
    operands: *mut (),
    /// What `cp.async` is writing, what TMA is reading, and in a warp's first lane what `wgmma` is reading.
    pub copies: Groups,
    pub stores: Groups,
    pub batches: Groups,
    /// The addresses that it used last. A thread that keeps to these is waiting for something.
    pub recent: [usize; 4],
}

impl Thread {
    pub fn new(line: Line) -> Self {
        let (yielder, operands) = (core::ptr::null(), core::ptr::null_mut());
        let [copies, stores, batches] = Default::default();
        Thread { state: State::Ready, line, yielder, operands, copies, stores, batches, recent: [0; 4] }
    }
}

pub struct Machine {
    pub shape: Shape,
    pub clock: Clock,
    /// Of all blocks of the cluster.
    pub threads: Vec<Thread>,
    pub signals: Signals,
    pub running: usize,
    pub memory: Memory,
    pub meter: Meter,
    /// The block's steps since one last changed memory, or used an address that was new to its thread.
    pub idle_steps: u32,
}

std::thread_local!(pub static MACHINE: RefCell<Option<Machine>> = const { RefCell::new(None) });

pub fn with<R>(work: impl FnOnce(&mut Machine) -> R) -> R {
    const ELSEWHERE: &str = "this runs only inside a `#[kernel]`, on a GPU or on `Device::cpu()`";
    MACHINE.with_borrow_mut(|machine| work(machine.as_mut().expect(ELSEWHERE)))
}

/// Does `work` for the running thread. An error ends the launch, and the thread is never resumed.
pub fn step<R>(work: impl FnOnce(&mut Machine) -> Result<R, Error>) -> R {
    with(work).unwrap_or_else(|error| {
        suspend(Some(error));
        unreachable!()
    })
}

pub fn suspend(error: Option<Error>) {
    let yielder = with(|machine| machine.threads[machine.running].yielder);
    // SAFETY: it is the running coroutine's own.
    unsafe { (*yielder).suspend(error) }
}

/// The index on three axes of the `n`th of `extents`, with x fastest.
fn on_axes(n: u64, extents: [u32; 3]) -> [u32; 3] {
    let [x, y, _] = extents.map(u64::from);
    [n % x, n / x % y, n / x / y].map(|index| index as u32)
}

impl Machine {
    pub fn block(&self, cluster: u64, rank: usize) -> [u32; 3] {
        on_axes(cluster * u64::from(self.shape.cluster) + rank as u64, self.shape.grid)
    }

    pub fn block_threads(&self) -> usize {
        self.shape.threads.iter().product::<u32>() as usize
    }

    /// Of the running block, in its cluster.
    pub fn rank(&self) -> usize {
        if self.shape.cluster == 1 { 0 } else { self.running / self.block_threads() }
    }

    /// The run of `count` threads of its block that `thread` is in. It may reach past the block's end.
    pub fn around(&self, thread: usize, count: usize) -> Range<usize> {
        let first = thread - thread % self.block_threads() % count;
        first..first + count
    }

    pub fn block_of(&self, thread: usize) -> Range<usize> {
        self.around(thread, self.block_threads())
    }

    /// An error at the line that `thread` has reached.
    pub fn error(&self, cause: Cause, thread: usize, message: fmt::Arguments) -> Error {
        let (name, line) = (self.shape.name, self.threads[thread].line);
        let block = self.block(self.clock.cluster, thread / self.block_threads());
        Error::new(cause, format_args!("in block {block:?} of `{name}`, {message}"))
            .at(line.file(), line.line())
    }

    /// Whether `threads` all wait at the call at which the running one does.
    fn have_met(&self, threads: &[Thread]) -> bool {
        let me = &self.threads[self.running];
        // Threads arrive in order, so the last is the one most likely to be missing.
        threads.iter().rev().all(|other| other.state == me.state)
            && threads.iter().all(|other| core::ptr::eq(other.line, me.line) || other.line == me.line)
    }
}

/// Outside a kernel it does nothing, so that an operation's own refusals come first.
pub fn note(line: Line) {
    MACHINE.with_borrow_mut(|machine| {
        machine.iter_mut().for_each(|machine| machine.threads[machine.running].line = line)
    });
}

/// The running thread's index, its block's, and the launch.
pub fn place() -> ([u32; 3], [u32; 3], Shape) {
    with(|machine| {
        let thread = on_axes((machine.running % machine.block_threads()) as u64, machine.shape.threads);
        (thread, machine.block(machine.clock.cluster, machine.rank()), machine.shape)
    })
}

/// Lets other threads run if this one seems to be polling, and gives up on a block that does nothing else.
pub fn pause_if_idle() {
    const PAUSE: u32 = 1 << 8;
    const LIMIT: u32 = 1 << 21;
    let steps = step(|machine| match machine.idle_steps {
        LIMIT.. => Err(machine.error(
            Cause::Deadlock,
            machine.running,
            format_args!(
                "thread {} waits in a loop, and nothing has changed in {LIMIT} accesses and barriers; \
                 a block must not wait for another, which may not have started",
                machine.running % machine.block_threads()
            ),
        )),
        steps => Ok(steps),
    });
    if steps % PAUSE == PAUSE - 1 {
        suspend(None);
    }
}

/// `bar.sync`.
pub fn barrier() {
    pause_if_idle();
    with(|machine| {
        machine.threads[machine.running].state = State::AtBarrier;
        machine.idle_steps += 1;
        let block = machine.block_of(machine.running);
        if machine.have_met(&machine.threads[block.clone()]) {
            machine.threads[block].iter_mut().for_each(|thread| thread.state = State::Ready);
            machine.clock.pass_barrier(machine.rank());
        }
    });
    suspend(None);
}

/// Waits for the warp or the warpgroup, which has `N` threads. The last to come calls `work` with the operands of all.
pub fn together<const N: usize, T: 'static>(
    name: &'static str,
    operands: &mut T,
    work: impl FnOnce(&mut Machine, [&mut T; N]) -> Result<(), Error>,
) {
    step(|machine| {
        let me = &mut machine.threads[machine.running];
        (me.state, me.operands) = (State::Together(name, TypeId::of::<T>(), N), (&raw mut *operands).cast());
        let (first, end) = (machine.around(machine.running, N).start, machine.block_of(machine.running).end);
        if first + N > end || !machine.have_met(&machine.threads[first..first + N]) {
            return Ok(());
        }
        let lanes = array::from_fn(|lane| {
            let thread = &mut machine.threads[first + lane];
            thread.state = State::Ready;
            // SAFETY: each lane waits in this function, which borrows its operands, and those are `T`s.
            unsafe { &mut *thread.operands.cast::<T>() }
        });
        work(machine, lanes)
    });
    suspend(None);
}

/// `bar.warp.sync`.
pub fn sync_warp() {
    together::<32, _>("sync_warp", &mut (), |machine, _| {
        machine.clock.sync_warp(machine.running / 32);
        Ok(())
    });
}

/// On a CPU, waits for the whole warp and gives the `value` of each lane.
///
/// It is for the meaning of a warp-wide instruction of your own: see [`ptx!`](crate::kernel::ptx). If some
/// lanes never come, the error calls the instruction `name`.
#[track_caller]
pub fn across_warp<T: Copy + 'static>(name: &'static str, value: T) -> [T; 32] {
    note(Location::caller());
    let mut values = [value; 32];
    together::<32, _>(name, &mut values, |_, lanes| {
        let all = array::from_fn(|lane| lanes[lane][0]);
        lanes.into_iter().for_each(|values| *values = all);
        Ok(())
    });
    values
}
