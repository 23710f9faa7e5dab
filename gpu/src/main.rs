//! Checks the example kernels, and on a GPU times them beside their peers.

mod bench;
mod cases;
mod kernels;

use anyhow::{Context, Result, ensure};
use bench::Bench;
use clap::{Command, arg};
use layout_dsl::launch::Device;

fn main() -> Result<()> {
    let names: Vec<_> = cases::ALL.iter().map(|case| case.0).collect();
    let arguments = Command::new("kernels")
        .about("Checks the kernels on random inputs. On a GPU it then times them beside their peers.")
        .arg(arg!(--cpu "Use the CPU, even if there is a GPU"))
        .arg(arg!(--check "Time nothing, as suits a run under compute-sanitizer"))
        .arg(arg!(--twins <FOLDER> "Where `gpu/build.sh --peers` has left the CuTe twins"))
        .arg(arg!([CASE]... "What to run; by default, all").value_parser(names))
        .get_matches();
    let chosen: Vec<&String> = arguments.get_many("CASE").unwrap_or_default().collect();

    let device = if arguments.get_flag("cpu") { Device::cpu() } else { Device::any() };
    println!("on {device}");
    let bench = Bench::start(
        device,
        !arguments.get_flag("check"),
        arguments.get_one::<String>("twins").map(Into::into),
    );
    for (name, run) in
        cases::ALL.iter().filter(|case| chosen.is_empty() || chosen.iter().any(|name| *name == case.0))
    {
        run(&bench).with_context(|| format!("running {name}"))?;
    }
    ensure!(bench.all_right(), "a kernel gave a wrong result");
    Ok(())
}
