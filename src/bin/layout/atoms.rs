//! `layout atoms`: the atoms of the notation, by architecture and type.

use crate::json;
use clap::Args;
use layout_dsl::notation::{Family, families};
use layout_dsl::{DynLayout, eval};
use std::io::{self, Write};

/// As names spell them. Those that share a line are one type to `--type`.
const TYPES: [&[&str]; 15] = [
    &["f64"],
    &["c64", "gc64"],
    &["f32"],
    &["tf32", "xf32"],
    &["f16"],
    &["bf16"],
    &["e4m3", "fp8"],
    &["e5m2", "bf8"],
    &["s32", "i32"],
    &["s8", "i8"],
    &["u8"],
    &["s4", "i4"],
    &["u4"],
    &["u1", "b1"],
    &["e2m1", "fp4"],
];

#[derive(Args)]
pub struct Atoms {
    /// Only those whose names start with this architecture, such as sm80, sm100, cdna3, rdna4 or xe
    #[arg(long)]
    arch: Option<String>,
    /// Only the MMAs whose A or B may have this type, such as bf16, e4m3 or s4
    #[arg(long = "type", value_name = "TYPE")]
    input: Option<String>,
}

struct Line {
    name: String,
    architecture: &'static str,
    /// Of an MMA.
    shape: Option<String>,
    threads: i64,
    /// None for a copy, and for an MMA that takes any.
    inputs: Vec<&'static str>,
    needs: &'static str,
}

impl Line {
    fn of(family: Family) -> io::Result<Line> {
        let (name, parameters, needs) = (*family.name, family.parameters().join(","), family.needs());
        let part = |part| eval(&format!("atom({}, {part})", family.example())).map_err(io::Error::other);
        let (mut shape, mut inputs) = (None, Vec::new());
        if family.is_mma {
            let printed = part("SHAPE")?.to_string().replace(['(', ')', '_'], "");
            let are_free = [("M", !parameters.is_empty()), ("N", !needs.is_empty()), ("K", false)];
            let sizes = printed
                .split(',')
                .zip(are_free)
                .map(|(size, (letter, is_free))| if is_free { letter } else { size });
            shape = Some(sizes.collect::<Vec<_>>().join("x"));
            inputs = family.inputs().map_or_else(|| inputs_in(name), |inputs| inputs.split(' ').collect());
        }
        Ok(Line {
            name: if parameters.is_empty() { name.into() } else { format!("{name}<{parameters}>") },
            architecture: name.split_once('_').map_or("any", |(architecture, _)| architecture),
            shape,
            threads: part("THR")?.as_layout().as_ref().map_or(0, DynLayout::size),
            inputs,
            needs,
        })
    }

    fn takes(&self, input: &str) -> bool {
        let spellings = TYPES.into_iter().find(|spellings| spellings.contains(&input)).unwrap_or_default();
        self.inputs.iter().any(|own| *own == input || spellings.contains(own))
    }
}

/// The third word of a name has the types of D, A and B.
fn inputs_in(name: &str) -> Vec<&'static str> {
    let (word, mut types) = (name.split('_').nth(2).unwrap_or_default().to_lowercase(), Vec::new());
    let mut rest = &*word;
    while let Some(&found) = TYPES.into_iter().flatten().find(|spelling| rest.starts_with(**spelling)) {
        types.push(found);
        rest = &rest[found.len()..];
    }
    let mut inputs = types.get(1..3).unwrap_or_default().to_vec();
    inputs.dedup();
    inputs
}

fn unknown(flag: &str, given: &str, known: impl Iterator<Item = &'static str>) -> io::Error {
    let mut distinct = Vec::new();
    known
        .map(str::to_lowercase)
        .for_each(|word| distinct.extend((!distinct.contains(&word)).then_some(word)));
    io::Error::other(format!("no atom has `{flag} {given}`; there are {}", distinct.join(", ")))
}

pub fn run(arguments: &Atoms, as_json: bool) -> io::Result<bool> {
    let mut lines = families().into_iter().map(Line::of).collect::<io::Result<Vec<_>>>()?;
    lines.sort_by_key(|line| {
        let vendor = line.architecture.trim_end_matches(|letter: char| letter.is_ascii_digit());
        (
            vendor != "any",
            vendor != "SM",
            vendor,
            line.architecture.len(),
            line.architecture,
            line.shape.is_none(),
        )
    });
    let architecture = arguments.arch.as_ref().map(|given| given.replace('_', ""));
    let input = arguments.input.as_ref().map(|given| given.to_lowercase());
    let is_for =
        |line: &Line| architecture.as_ref().is_none_or(|given| line.architecture.eq_ignore_ascii_case(given));
    if let Some(given) = arguments.arch.as_ref().filter(|_| !lines.iter().any(is_for)) {
        return Err(unknown("--arch", given, lines.iter().map(|line| line.architecture)));
    }
    if let Some(given) = input.as_ref().filter(|given| !lines.iter().any(|line| line.takes(given))) {
        return Err(unknown("--type", given, lines.iter().flat_map(|line| line.inputs.clone())));
    }
    lines.retain(|line| is_for(line) && input.as_ref().is_none_or(|given| line.takes(given)));

    if as_json {
        for Line { name, architecture, shape, threads, inputs, needs } in lines {
            json::print(&serde_json::json!({
                "name": name, "architecture": architecture, "shape": shape, "threads": threads, "inputs": inputs,
                "sizes": needs.strip_prefix("needs "),
            }))?;
        }
        return Ok(true);
    }
    let (mut out, width) =
        (io::stdout().lock(), lines.iter().map(|line| line.name.len()).fold(4, usize::max));
    writeln!(out, "{:width$}  {:9}  threads  inputs", "atom", "MxNxK")?;
    for Line { name, shape, threads, inputs, .. } in lines {
        let line = format!(
            "{name:width$}  {:9}  {threads:7}  {}",
            shape.as_deref().unwrap_or("copy"),
            inputs.join(" ")
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(true)
}
