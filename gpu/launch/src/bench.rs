//! Running a case: every contender is checked, and only then timed.

use std::cell::Cell;

use anyhow::{Context, Result};
use bytemuck::Pod;

use crate::buffer::Buffer;
use crate::check::Verdict;
use crate::gpu::Gpu;
use crate::report::{self, Row, Speed};
use crate::timing;

/// One way to compute a case's output.
pub struct Contender<'a> {
    pub name: &'static str,
    pub registers: Option<i32>,
    /// Queues the work once, without waiting for it.
    pub launch: Box<dyn FnMut() -> Result<()> + 'a>,
}

impl<'a> Contender<'a> {
    pub fn new(name: &'static str, launch: impl FnMut() -> Result<()> + 'a) -> Self {
        Self { name, registers: None, launch: Box::new(launch) }
    }
}

/// What one launch does.
#[derive(Clone, Copy)]
pub enum Work {
    /// Read plus written.
    Bytes(usize),
    Flops(usize),
}

/// One problem at one size.
pub struct Case<'a, T> {
    pub size: String,
    /// Ours comes first.
    pub contenders: Vec<Contender<'a>>,
    pub output: &'a Buffer<T>,
    pub check: &'a dyn Fn(&[T]) -> Verdict,
    /// `None` for a size that is only checked.
    pub work: Option<Work>,
}

pub struct Bench {
    timed: bool,
    all_right: Cell<bool>,
}

impl Bench {
    pub fn start(timed: bool) -> Self {
        report::print_header();
        Self { timed, all_right: Cell::new(true) }
    }

    pub fn all_right(&self) -> bool {
        self.all_right.get()
    }

    /// Prints a row for each contender. A wrong result is recorded, and the other cases go on.
    pub fn run<T: Pod>(&self, gpu: &Gpu, mut case: Case<T>) -> Result<()> {
        let mut verdicts = Vec::new();
        for contender in &mut case.contenders {
            case.output.poison()?;
            (contender.launch)()
                .and_then(|()| Ok(gpu.stream.synchronize()?))
                .with_context(|| format!("launching {} at {}", contender.name, case.size))?;
            verdicts.push(if case.output.margins_intact()? {
                (case.check)(&case.output.download()?)
            } else {
                Verdict::Wrong("wrote outside the output".into())
            });
        }
        let right = verdicts.iter().all(Verdict::is_right);
        self.all_right.set(self.all_right() && right);

        let timed = match case.work {
            Some(work) if right && self.timed => {
                Some((work, timing::interleaved(gpu, &mut case.contenders)?))
            }
            _ => None,
        };
        for (index, (contender, verdict)) in case.contenders.iter().zip(verdicts).enumerate() {
            report::print_row(&Row {
                name: contender.name,
                size: &case.size,
                registers: contender.registers,
                speed: timed.as_ref().map(|(work, timings)| Speed {
                    work: *work,
                    timing: timings[index],
                    ours: timings[0],
                }),
                verdict,
            });
        }
        Ok(())
    }
}
