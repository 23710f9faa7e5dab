//! Timing with CUDA events.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use cudarc::driver::{CudaStream, result, sys::CUevent_flags};

const ROUNDS: usize = 7;
const WARM_UPS: usize = 5;
const LAUNCHES: usize = 21;
/// Before each burst. Run back to back, GEMMs slow down by a sixth partway through the rounds.
const REST: Duration = Duration::from_millis(150);

#[derive(Clone, Copy)]
pub struct Timing {
    /// Of one launch: the median of the rounds' medians.
    pub seconds: f64,
    /// The slowest round less the fastest, over `seconds`. A smaller difference is noise.
    pub spread: f64,
}

/// Times the contenders in turn, round after round, so that a drifting clock speed hits all alike.
pub fn interleaved(
    stream: &CudaStream,
    count: usize,
    mut launch: impl FnMut(usize) -> Result<()>,
) -> Result<Vec<Timing>> {
    let mut rounds = vec![Vec::new(); count];
    for round in 0..ROUNDS {
        // Odd rounds run backwards, so that none always inherits the heat of the same neighbour.
        for turn in 0..count {
            let index = if round % 2 == 0 { turn } else { count - 1 - turn };
            rounds[index].push(median_launch(stream, || launch(index))?);
        }
    }
    Ok(rounds.into_iter().map(summarize).collect())
}

fn median_launch(stream: &CudaStream, mut launch: impl FnMut() -> Result<()>) -> Result<f64> {
    let context = stream.context();
    let events = (0..=LAUNCHES)
        .map(|_| context.new_event(Some(CUevent_flags::CU_EVENT_DEFAULT)))
        .collect::<Result<Vec<_>, _>>()?;
    thread::sleep(REST);
    // SAFETY: it calls nothing of CUDA's.
    unsafe { result::stream::launch_host_function(stream.cu_stream(), hold_back, std::ptr::null_mut()) }?;
    for _ in 0..WARM_UPS {
        launch()?;
    }
    // The queue never drains, so the gap between two events holds no launch latency.
    for event in &events {
        launch()?;
        event.record(stream)?;
    }
    let seconds = events
        .windows(2)
        .map(|pair| Ok(f64::from(pair[0].elapsed_ms(&pair[1])?) / 1e3))
        .collect::<Result<_>>()?;
    Ok(summarize(seconds).seconds)
}

/// Gives the host a start on kernels that take less time than their launch.
extern "C" fn hold_back(_: *mut std::ffi::c_void) {
    thread::sleep(Duration::from_millis(2));
}

fn summarize(mut samples: Vec<f64>) -> Timing {
    samples.sort_by(f64::total_cmp);
    let seconds = samples[samples.len() / 2];
    let spread = (samples[samples.len() - 1] - samples[0]) / seconds;
    Timing { seconds, spread }
}
