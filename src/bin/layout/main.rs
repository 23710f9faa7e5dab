//! The `layout` command.

mod arguments;
mod atoms;
mod commands;
mod eval;
mod json;
mod refusal;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let Arguments { command, json, shape } = Arguments::parse();
    let shape = shape.as_deref();
    let succeeded = match command {
        Command::Eval { expression } => eval::run(expression.as_deref(), shape, json),
        Command::Show(show) => commands::show(show, shape, json),
        Command::Explain(explain) => commands::explain(explain, shape, json),
        Command::Banks(banks) => commands::banks(banks, shape, json),
        Command::Atoms(atoms) => atoms::run(&atoms, json),
        Command::Completions { shell } => {
            // The generator would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "layout", &mut script);
            io::stdout().write_all(&script).map(|()| true)
        }
    };
    match succeeded {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            refusal::print_error(&error.to_string());
            ExitCode::from(2)
        }
    }
}
