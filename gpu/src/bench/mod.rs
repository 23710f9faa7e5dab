//! Running a case: every contender is checked, and only then timed.

pub mod check;
pub mod peers;
pub mod random;
mod report;
mod timing;

use anyhow::{Context, Result};
use check::Verdict;
use layout_dsl::element::Plain;
use layout_dsl::launch::{Buffer, Device, Part, Report};
use report::{Row, Speed};
use std::cell::Cell;
use std::fmt::Display;
use std::path::PathBuf;

/// The elements of poison on each side of an output, by which a stray write shows on a GPU.
const MARGIN: usize = 1 << 16;

pub struct Output<T>(Buffer<T>);

impl<T: Plain> Output<T> {
    pub fn part(&mut self) -> Part<&mut Buffer<T>> {
        let end = self.0.len() - MARGIN;
        self.0.part_mut(MARGIN..end)
    }

    /// For a peer.
    pub fn address(&self) -> u64 {
        peers::address(&self.0) + (MARGIN * size_of::<T>()) as u64
    }
}

/// Queues the work once, without waiting for it.
type Launch<'a, T> = Box<dyn Fn(&mut Output<T>) -> Result<Report> + 'a>;

/// What one launch does.
#[derive(Clone, Copy)]
pub enum Work {
    /// Read plus written.
    Bytes(usize),
    Flops(usize),
}

/// One problem at one size, and the ways to compute its output. Ours comes first.
pub struct Case<'a, T> {
    size: String,
    length: usize,
    /// What no right output holds.
    poison: T,
    contenders: Vec<(&'static str, Launch<'a, T>)>,
}

impl<'a, T> Case<'a, T> {
    pub fn new(size: &[impl Display], length: usize, poison: T) -> Self {
        let size = size.iter().map(ToString::to_string).collect::<Vec<_>>().join("x");
        Case { size, length, poison, contenders: Vec::new() }
    }

    pub fn add<E>(&mut self, name: &'static str, launch: impl Fn(&mut Output<T>) -> Result<Report, E> + 'a)
    where
        anyhow::Error: From<E>,
    {
        self.contenders.push((name, Box::new(move |output| Ok(launch(output)?))));
    }
}

pub struct Bench {
    pub device: Device,
    /// Whether there is a GPU, and times are wanted.
    pub is_timed: bool,
    twins: Option<PathBuf>,
    all_right: Cell<bool>,
}

impl Bench {
    pub fn start(device: Device, timed: bool, twins: Option<PathBuf>) -> Self {
        report::print_header();
        Self { is_timed: timed && device.stream().is_some(), device, twins, all_right: Cell::new(true) }
    }

    pub fn all_right(&self) -> bool {
        self.all_right.get()
    }

    /// The sizes to run, each with whether it is timed. Only a GPU gets the large ones.
    pub fn sizes<S: Copy>(&self, small: &[S], large: &[S], timed: &[S]) -> Vec<(S, bool)> {
        let on_gpu =
            large.iter().map(|&size| (size, false)).chain(timed.iter().map(|&size| (size, self.is_timed)));
        small
            .iter()
            .map(|&size| (size, false))
            .chain(on_gpu.filter(|_| self.device.stream().is_some()))
            .collect()
    }

    /// Prints a row for a result that is not timed. A wrong one is recorded, and the other cases go on.
    pub fn record(&self, name: &str, size: &str, verdict: Verdict) {
        self.print(Row { name, size, speed: None, verdict });
    }

    fn print(&self, row: Row) {
        self.all_right.set(self.all_right() && row.verdict.is_right());
        report::print_row(&row);
    }

    /// Prints a row for each contender, with its speed if there is `work` and all are right.
    pub fn run<T: Plain + PartialEq>(
        &self,
        case: Case<T>,
        work: Option<Work>,
        check: impl Fn(&[T]) -> Verdict,
    ) -> Result<()> {
        let poisoned = vec![case.poison; case.length + 2 * MARGIN];
        let mut verdicts = Vec::new();
        for (name, launch) in &case.contenders {
            let mut output = Output(self.device.upload(&poisoned)?);
            let launched = launch(&mut output).and_then(|report| Ok((report, output.0.download()?)));
            let (report, all) = launched.with_context(|| format!("launching {name} at {}", case.size))?;
            let (before, (found, after)) = (&all[..MARGIN], all[MARGIN..].split_at(case.length));
            verdicts.push(if before.iter().chain(after).any(|&value| value != case.poison) {
                Verdict::Wrong("it wrote outside the output".into())
            } else if report.bank_conflicts() > 0 {
                Verdict::Wrong(format!("it has bank conflicts:\n{report}"))
            } else {
                check(found)
            });
        }

        let mut timings = Vec::new();
        if let (Some(stream), Some(_), true) =
            (self.device.stream(), work, verdicts.iter().all(Verdict::is_right))
        {
            let mut output = Output(self.device.upload(&poisoned)?);
            timings = timing::interleaved(stream, case.contenders.len(), |index| {
                case.contenders[index].1(&mut output).map(drop)
            })?;
        }
        for (index, ((name, _), verdict)) in case.contenders.iter().zip(verdicts).enumerate() {
            let speed =
                work.zip(timings.get(index)).map(|(work, &timing)| Speed { work, timing, ours: timings[0] });
            self.print(Row { name, size: &case.size, speed, verdict });
        }
        Ok(())
    }
}
