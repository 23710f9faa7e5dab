//! Turns the threads, always in the same order: each warp's lanes in turn, until the warp must wait.

use super::Line;
use super::clock::Clock;
use super::deadlock::unfinished;
use super::machine::{MACHINE, Machine, Shape, State, Thread, with};
use super::memory::{Memory, Region};
use super::signals::Signals;
use super::traffic::{Meter, Report};
use crate::device::failure::{Cause, Error};
use core::any::Any;
use core::cell::Cell;
use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use std::panic::{self, AssertUnwindSafe};
use std::string::String;
use std::sync::Once;
use std::{boxed::Box, vec::Vec};

/// An unoptimised GEMM has large frames. Only the pages that are used cost memory.
const STACK_BYTES: usize = 8 << 20;

type Fibre = Coroutine<(), Option<Error>, (), DefaultStack>;

std::thread_local!(static PANICKED_AT: Cell<Option<(String, u32)>> = const { Cell::new(None) });

/// Runs `kernel` once for each thread of each block. `line` is that of the kernel itself.
///
/// # Safety
/// The regions must be valid, and used by nothing else, until this returns.
pub unsafe fn run(
    shape: Shape,
    regions: Vec<Region>,
    line: Line,
    kernel: &dyn Fn(),
) -> Result<Report, Error> {
    assert!(MACHINE.with_borrow(Option::is_none), "a kernel cannot launch another");
    watch_panics();
    let (blocks, threads) = (shape.cluster as usize, shape.threads.iter().product::<u32>() as usize);
    let stacks = (0..blocks * threads).map(|_| DefaultStack::new(STACK_BYTES));
    let mut stacks = stacks.collect::<Result<Vec<_>, _>>().map_err(|error| {
        Error::new(Cause::Limit, format_args!("there is no room for the threads' stacks: {error}"))
    })?;

    let (clock, memory, meter) = (Clock::at_start(0, 0, 0), Memory::new(regions), Meter::default());
    MACHINE.set(Some(Machine {
        shape,
        clock,
        threads: Vec::new(),
        signals: Signals::default(),
        running: 0,
        memory,
        meter,
        idle_steps: 0,
    }));
    let clusters = shape.grid.iter().map(|&extent| u64::from(extent)).product::<u64>() / blocks as u64;
    let outcome = (0..clusters).try_for_each(|cluster| {
        with(|machine| {
            machine.threads = stacks.iter().map(|_| Thread::new(line)).collect();
            (machine.clock, machine.idle_steps) = (Clock::at_start(cluster, blocks, threads), 0);
            machine.signals = Signals::default();
            machine.memory.renew_shared(blocks, shape.shared_bytes);
        });
        run_cluster(&mut stacks, kernel)
    });
    let machine = MACHINE.take().expect("it was set above");
    outcome.map(|()| machine.meter.report())
}

fn run_cluster(stacks: &mut Vec<DefaultStack>, kernel: &dyn Fn()) -> Result<(), Error> {
    let start = move |yielder: &Yielder<(), Option<Error>>, ()| {
        with(|machine| machine.threads[machine.running].yielder = yielder);
        kernel();
    };
    // SAFETY: no coroutine is resumed after this function has returned.
    let create = |stack| unsafe { Fibre::with_stack_unchecked(stack, start) };
    let mut fibres: Vec<_> = stacks.drain(..).map(create).collect();
    let outcome = turn(&mut fibres);
    if outcome.is_ok() {
        stacks.extend(fibres.into_iter().map(Fibre::into_stack));
    } else if cfg!(panic = "abort") {
        // Dropping a coroutine unwinds it.
        core::mem::forget(fibres);
    }
    outcome
}

fn turn(fibres: &mut [Fibre]) -> Result<(), Error> {
    while with(|machine| machine.threads.iter().any(|thread| thread.state == State::Ready)) {
        for (warp, lanes) in fibres.chunks_mut(32).enumerate() {
            // The bound keeps a warp that polls from starving the one that it waits for.
            for _ in 0..64 {
                let mut has_run = false;
                for (thread, fibre) in (32 * warp..).zip(lanes.iter_mut()) {
                    has_run |= resume(thread, fibre)?;
                }
                with(|machine| machine.meter.settle());
                if !has_run {
                    break;
                }
            }
        }
    }
    with(|machine| unfinished(machine).map_or(Ok(()), Err))
}

/// Runs a thread until it waits or ends, and says whether it was ready to.
fn resume(thread: usize, fibre: &mut Fibre) -> Result<bool, Error> {
    let is_ready = with(|machine| {
        machine.running = thread;
        machine.threads[thread].state == State::Ready
    });
    if is_ready {
        match panic::catch_unwind(AssertUnwindSafe(|| fibre.resume(()))) {
            Ok(CoroutineResult::Yield(None)) => {}
            Ok(CoroutineResult::Yield(Some(error))) => return Err(error),
            Ok(CoroutineResult::Return(())) => with(|machine| machine.threads[thread].state = State::Ended),
            Err(payload) => return Err(panicked(thread, &*payload)),
        }
    }
    Ok(is_ready)
}

/// A panic's payload lacks its line, which only the hook is told. The hook that was there still runs.
fn watch_panics() {
    static ONCE: Once = Once::new();
    if !std::thread::panicking() {
        ONCE.call_once(|| {
            let hook = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                _ = PANICKED_AT
                    .try_with(|at| at.set(info.location().map(|at| (at.file().into(), at.line()))));
                hook(info);
            }));
        });
    }
    PANICKED_AT.take();
}

fn panicked(thread: usize, payload: &(dyn Any + Send)) -> Error {
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
    let text = text.unwrap_or("its payload is no text");
    let error = with(|machine| {
        machine.error(
            Cause::Panic,
            thread,
            format_args!("thread {} panicked: {text}", thread % machine.block_threads()),
        )
    });
    match PANICKED_AT.take() {
        Some((file, line)) => error.at(&file, line),
        None => error,
    }
}
