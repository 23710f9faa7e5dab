//! How long the CPU takes for a GEMM, with all its checks.

use super::halves;
use crate::bench::{Bench, check::Verdict, random};
use crate::kernels::gemm::gemm;
use anyhow::Result;
use layout_dsl::element::F16;
use layout_dsl::launch::Device;
use std::time::Instant;

pub fn run(bench: &Bench) -> Result<()> {
    let (cpu, matrix) = (Device::cpu(), halves(256, 256)?);
    let (a, mut c) = (cpu.upload(&random::normal(1, 256 * 256, F16::nearest))?, cpu.unwritten(256 * 256)?);
    let mut seconds = Vec::new();
    for _ in 0..if cfg!(debug_assertions) { 1 } else { 9 } {
        let start = Instant::now();
        // SAFETY: blocks own disjoint tiles of C.
        unsafe { gemm(&cpu, (2, 2), (&a, matrix), (&a, matrix), (&mut c, matrix)) }?;
        seconds.push(start.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    bench.record(
        "gemm on the CPU",
        "256x256x256",
        Verdict::Measured(format!("{:.3} s", seconds[seconds.len() / 2])),
    );
    Ok(())
}
