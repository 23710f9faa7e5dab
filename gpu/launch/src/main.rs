//! Checks the example kernels on a GPU, and times them beside their CuTe twins.

mod bench;
mod buffer;
mod check;
mod cublas;
mod gpu;
mod kernel;
mod kernels;
#[path = "../../kernels/src/parameters.rs"]
mod parameters;
mod random;
mod report;
mod timing;

use std::env;

use anyhow::{Context, Result, ensure};

use crate::bench::Bench;
use crate::gpu::Gpu;

const USAGE: &str = "\
usage: launch [--check] [KERNEL...]

Checks the kernels (default: all) on random inputs, then times them beside their CuTe twins.
Reads the cubins that `gpu/build.sh --peers` leaves beside this program.
  --check  times nothing, as suits a run under compute-sanitizer";

fn main() -> Result<()> {
    let (mut timed, mut chosen) = (true, Vec::new());
    for argument in env::args().skip(1) {
        match argument.as_str() {
            "--check" => timed = false,
            "-h" | "--help" => {
                println!("{USAGE}");
                return Ok(());
            }
            name => chosen.push(kernels::find(name)?),
        }
    }
    if chosen.is_empty() {
        chosen.extend(kernels::ALL);
    }

    let program = env::current_exe()?;
    let gpu = Gpu::open(program.parent().context("the program has no directory")?)?;
    println!("{}", gpu.name()?);

    let bench = Bench::start(timed);
    for (name, run) in chosen {
        run(&gpu, &bench).with_context(|| format!("running {name}"))?;
    }
    ensure!(bench.all_right(), "a kernel gave a wrong result");
    Ok(())
}
