//! The state of the running block, and the ways in which its threads wait for each other.

use super::Line;
use super::memory::Memory;
use super::shadow::Clock;
use super::traffic::Meter;
use crate::device::failure::{Cause, Error};
use core::any::TypeId;
use core::cell::RefCell;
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
    pub shared_bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Ready,
    AtBarrier,
    /// At the instruction of this name, with operands of this type.
    InWarp(&'static str, TypeId),
    Ended,
}

pub struct Thread {
    pub state: State,
    /// Of the operation that the kernel called last.
    pub line: Line,
    pub yielder: *const Yielder<(), Option<Error>>,
    /// What it has brought to a warp-wide instruction.
    operands: *mut (),
    /// The address and size of each `cp.async` in flight, by group. The last group is open.
    pub copies: VecDeque<Vec<(u32, usize)>>,
    /// The addresses that it used last. A thread that keeps to these is waiting for something.
    pub recent: [usize; 4],
}

impl Thread {
    pub fn new(line: Line) -> Self {
        let (yielder, operands) = (core::ptr::null(), core::ptr::null_mut());
        Thread { state: State::Ready, line, yielder, operands, copies: [Vec::new()].into(), recent: [0; 4] }
    }
}

pub struct Machine {
    pub shape: Shape,
    pub clock: Clock,
    pub threads: Vec<Thread>,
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

fn suspend(error: Option<Error>) {
    let yielder = with(|machine| machine.threads[machine.running].yielder);
    // SAFETY: it is the running coroutine's own.
    unsafe { (*yielder).suspend(error) }
}

/// The index on three axes of the `n`th of `extents`, with x fastest.
pub fn on_axes(n: u64, extents: [u32; 3]) -> [u32; 3] {
    let [x, y, _] = extents.map(u64::from);
    [n % x, n / x % y, n / x / y].map(|index| index as u32)
}

impl Machine {
    pub fn block(&self) -> [u32; 3] {
        on_axes(self.clock.block, self.shape.grid)
    }

    /// An error at the line that `thread` has reached.
    pub fn error(&self, cause: Cause, thread: usize, message: fmt::Arguments) -> Error {
        let (name, block, line) = (self.shape.name, self.block(), self.threads[thread].line);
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
    with(|machine| (on_axes(machine.running as u64, machine.shape.threads), machine.block(), machine.shape))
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
                machine.running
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
        if machine.have_met(&machine.threads) {
            machine.threads.iter_mut().for_each(|thread| thread.state = State::Ready);
            machine.clock.pass_barrier();
        }
    });
    suspend(None);
}

/// Waits for the warp. The last lane to come calls `work` with the operands of all.
pub fn warp_wide<T: 'static>(
    name: &'static str,
    operands: &mut T,
    work: impl FnOnce(&mut Machine, [&mut T; 32]) -> Result<(), Error>,
) {
    step(|machine| {
        let (me, first) = (&mut machine.threads[machine.running], machine.running / 32 * 32);
        (me.state, me.operands) = (State::InWarp(name, TypeId::of::<T>()), (&raw mut *operands).cast());
        if !machine.threads.get(first..first + 32).is_some_and(|lanes| machine.have_met(lanes)) {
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
    warp_wide("sync_warp", &mut (), |machine, _| {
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
    warp_wide(name, &mut values, |_, lanes| {
        let all = array::from_fn(|lane| lanes[lane][0]);
        lanes.into_iter().for_each(|values| *values = all);
        Ok(())
    });
    values
}
