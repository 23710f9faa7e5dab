//! The guide's kernel, which doubles a row-major matrix of 16-bit integers.

use anyhow::Result;

use super::halves;
use crate::bench::{Bench, Case, Contender, Work};
use crate::buffer::Buffer;
use crate::gpu::Gpu;
use crate::kernel::{Block, Kernel};
use crate::{check, random};

const BLOCK: Block = Block { threads: 128, shared_bytes: 0 };
/// Rows and columns.
const CHECKED: &[[u32; 2]] = &[[64, 64], [1, 8], [100, 72], [1000, 200]];
const TIMED: [u32; 2] = [16384, 16384];

pub fn run(gpu: &Gpu, bench: &Bench) -> Result<()> {
    let ours = Kernel::load(gpu, "double", BLOCK)?;

    for &size @ [rows, columns] in CHECKED.iter().chain([&TIMED]) {
        let length = rows as usize * columns as usize;
        let input: Vec<_> = (0..length).map(|index| random::bits16(index) / 2).collect();
        let expected: Vec<_> = input.iter().map(|x| 2 * x).collect();
        let (source, answer) = (Buffer::upload(gpu, &input)?, Buffer::upload(gpu, &expected)?);
        let output = Buffer::poisoned(gpu, length)?;
        let grid = (columns.div_ceil(64), rows.div_ceil(64));

        let layout = halves(rows, columns)?;
        let matrix = source.checked(layout).and(output.checked(layout))?;

        // SAFETY: the buffers are distinct and checked.
        let mut contenders = vec![unsafe { ours.bind(grid, &[&source, &output, &matrix]) }?];
        if size == TIMED {
            // It moves as many bytes, and from the answer it passes the same check.
            contenders.push(Contender::new("device memcpy", || output.copy_from(&answer)));
        }
        let case = Case {
            size: format!("{rows}x{columns}"),
            contenders,
            output: &output,
            check: &|found| check::exact(found, |index| expected[index]),
            work: (size == TIMED).then_some(Work::Bytes(2 * source.bytes())),
        };
        bench.run(gpu, case)?;
    }
    Ok(())
}

#[test]
fn the_kernel_is_the_guides() {
    /// From the matrix's type to the end of the first function.
    fn kernel(text: &str) -> Vec<&str> {
        let start = text.find("type Matrix").expect("the kernel starts with its matrix's type");
        text[start..].lines().take_while(|&line| line != "}").collect()
    }
    let guide = kernel(include_str!("../../../../docs/gpu.md"));
    assert_eq!(guide, kernel(include_str!("../../../kernels/src/double.rs")));
}
