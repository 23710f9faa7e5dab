//! What only a GPU can show of a launch: its cost, other streams and devices, and a panic.

use crate::bench::{Bench, check::Verdict};
use crate::kernels::instructions::{PANICS_AT, Table, peek};
use anyhow::{Result, ensure};
use cudarc::driver::{CudaContext, CudaStream, LaunchConfig, PushKernelArg};
use layout_dsl::launch::{Cause, Device, Error};
use layout_dsl::{Layout, layout};
use std::sync::Arc;
use std::time::Instant;

/// An entry with as many parameters as `peek`.
const BARE: &str = ".version 8.0\n.target sm_80\n.address_size 64
    .visible .entry bare(.param .u64 source, .param .u64 target, .param .u32 place, .param .u64 layouts) { ret; }";

fn table() -> Table {
    layout!(({ 4u32 }, { 1u32 }):(1, { 4u32 }))
}

pub fn run(bench: &Bench) -> Result<()> {
    let (device, Some(stream)) = (&bench.device, bench.device.stream()) else { return Ok(()) };
    if bench.is_timed {
        bench.record("launch", "", Verdict::Measured(overhead(device, stream)?));
    }
    let expect = |name, cause, outcome: Result<(), Error>| {
        let verdict = match outcome {
            Err(error) if error.cause() == cause => Verdict::Measured(error.to_string()),
            other => Verdict::Wrong(format!("{other:?}")),
        };
        bench.record(name, "", verdict);
    };

    let (own, other) = (stream.context().new_stream()?, CudaContext::new_non_primary(0, 0)?.default_stream());
    let foreign = other.alloc_zeros::<u32>(table().size().get() as usize)?;
    let (source, mut target) = (stream.clone_htod(&[5u32, 6, 7, 8, 9])?, own.alloc_zeros::<u32>(4)?);
    let on_cpu = Device::cpu().zeros::<u32>(4)?;
    // SAFETY: one thread writes.
    unsafe {
        peek(&Device::on(own.clone())?, 1, (&source, table()), (&mut target, table()), 2)?;
        ensure!(
            own.clone_dtoh(&target)? == [7, 0, 0, 0],
            "cudarc's slices, on a stream of the user's, gave another value"
        );
        expect(
            "misaligned",
            Cause::Argument,
            peek(device, 1, (&source.slice(1..), table()), (&mut target, table()), 0).map(drop),
        );
        expect(
            "another context",
            Cause::Argument,
            peek(device, 1, (&foreign, table()), (&mut target, table()), 0).map(drop),
        );
        expect(
            "on the CPU",
            Cause::Argument,
            peek(device, 1, (&on_cpu, table()), (&mut target, table()), 0).map(drop),
        );

        peek(device, 4096, (&source, table()), (&mut target, table()), 4)?;
    }
    let outcome = device.synchronize();
    let place = outcome.as_ref().err().and_then(Error::line);
    ensure!(place == Some(("src/kernels/instructions.rs", PANICS_AT)), "the panic came back as {outcome:?}");
    expect("panic", Cause::Panic, outcome);
    Ok(())
}

/// The host's time to queue a launch, ours beside cudarc's own, as the medians of rounds that take turns.
fn overhead(device: &Device, stream: &Arc<CudaStream>) -> Result<String> {
    const LAUNCHES: u32 = 500;
    let function = stream.context().load_module(BARE.into())?.load_function("bare")?;
    let (source, mut target) = (stream.alloc_zeros::<u32>(4)?, stream.alloc_zeros::<u32>(4)?);
    let shape = LaunchConfig { grid_dim: (1, 1, 1), block_dim: (256, 1, 1), shared_mem_bytes: 0 };
    let mut rounds = [Vec::new(), Vec::new()];
    for round in 0..202 {
        let start = Instant::now();
        for _ in 0..LAUNCHES {
            // SAFETY: one thread writes, and the bare kernel does nothing.
            unsafe {
                match round % 2 {
                    0 => drop(peek(device, 1, (&source, table()), (&mut target, table()), 0)?),
                    _ => drop(
                        stream
                            .launch_builder(&function)
                            .arg(&source)
                            .arg(&mut target)
                            .arg(&0u32)
                            .arg(&0u64)
                            .launch(shape)?,
                    ),
                }
            }
        }
        rounds[round % 2].push(start.elapsed() / LAUNCHES);
        device.synchronize()?;
    }
    let [ours, bare] = rounds.map(|mut times| *times.select_nth_unstable(50).1);
    Ok(format!("{ours:.2?}, and {bare:.2?} by cudarc alone"))
}
