//! The `layout` command and the `inspect` module. They belong to the facade's package, since only
//! its tests can run its binary.

mod atoms;
mod attributes;
mod explain;
mod input;
mod names;
mod ownership;
mod pages;
mod pictures;
mod streams;

use std::process::Command;

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_layout"));
    command.args(arguments).env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command
}

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn finish(output: std::process::Output) -> Run {
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn run(arguments: &[&str]) -> Run {
    finish(command(arguments).output().unwrap())
}

fn json(arguments: &[&str]) -> serde_json::Value {
    let run = run(&[arguments, &["--json"]].concat());
    assert_eq!((run.out.lines().count(), &*run.err), (1, ""));
    serde_json::from_str(&run.out).unwrap()
}
