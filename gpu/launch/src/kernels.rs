//! The host side of each kernel: its sizes, arguments, rivals and reference.

mod copy;
mod double;
mod gather;
mod gemm;
mod gemm_fp8;
mod transpose;

use anyhow::{Context, Result};
use layout_dsl::{Multiple, layout};

use crate::bench::Bench;
use crate::gpu::Gpu;
use crate::parameters::Halves;

type Entry = (&'static str, fn(&Gpu, &Bench) -> Result<()>);

pub const ALL: &[Entry] = &[
    ("double", double::run),
    ("copy", copy::run),
    ("transpose", transpose::run),
    ("gemm", gemm::run),
    ("gemm_fp8", gemm_fp8::run),
    ("gather", gather::run),
];

pub fn find(name: &str) -> Result<&'static Entry> {
    ALL.iter().find(|entry| entry.0 == name).with_context(|| {
        let names: Vec<_> = ALL.iter().map(|entry| entry.0).collect();
        format!("no kernel '{name}'; there are: {}", names.join(" "))
    })
}

fn halves(rows: u32, columns: u32) -> Result<Halves> {
    let columns = Multiple::<8>::new(columns)?;
    Ok(layout!((rows, columns):(columns, 1)))
}
