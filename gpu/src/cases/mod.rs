//! The host side of each kernel: its sizes, arguments, peers and reference.

mod attention;
mod copy;
mod double;
mod executor;
mod gather;
mod gemm;
mod gemm_fp8;
mod hopper;
mod instructions;
mod launch;
mod mma;
mod rows;
mod transpose;

use crate::bench::Bench;
use crate::kernels::gemm::Matrix;
use anyhow::Result;
use layout_dsl::{Multiple, layout};

type Entry = (&'static str, fn(&Bench) -> Result<()>);

/// `launch` comes last, since it ends in a panic, after which CUDA refuses all work.
pub const ALL: &[Entry] = &[
    ("double", double::run),
    ("copy", copy::run),
    ("transpose", transpose::run),
    ("gemm", gemm::run),
    ("gemm_fp8", gemm_fp8::run),
    ("gather", gather::run),
    ("rows", rows::run),
    ("attention", attention::run),
    ("instructions", instructions::run),
    ("mma", mma::run),
    ("hopper_instructions", hopper::instructions::run),
    ("hopper_laws", hopper::laws::run),
    ("hopper_gemm", hopper::gemm::run),
    ("hopper_scaled", hopper::scaled::run),
    ("hopper_attention", hopper::attention::run),
    ("executor", executor::run),
    ("launch", launch::run),
];

fn halves(rows: u32, columns: u32) -> Result<Matrix> {
    let columns = Multiple::<8>::new(columns)?;
    Ok(layout!((rows, columns):(columns, 1)))
}
