//! Packing a rank-4 tensor of 16-bit values whose middle modes are swapped in memory.

use anyhow::Result;
use cudarc::driver::DeviceRepr;
use layout_dsl::{FastDiv, Narrow, layout};

use crate::bench::{Bench, Case, Work};
use crate::buffer::Buffer;
use crate::gpu::Gpu;
use crate::kernel::{Block, Kernel};
use crate::parameters::{Line, Rank4, Words};
use crate::{check, random};

const BLOCK: Block = Block { threads: 256, shared_bytes: 0 };
const CHECKED: &[[u32; 4]] = &[[1, 1, 1, 1], [7, 1, 13, 5], [64, 16, 32, 3], [1001, 3, 37, 11]];
const TIMED: [u32; 4] = [96, 12, 28, 8192];

// SAFETY: it is `repr(C)` and made of `u32`s.
unsafe impl DeviceRepr for Words {}

pub fn run(gpu: &Gpu, bench: &Bench) -> Result<()> {
    let ours = Kernel::load(gpu, "gather", BLOCK)?;
    let plain = Kernel::load_from(gpu, "gather", "gather_plain", BLOCK)?;

    for &size @ [a, b, c, d] in CHECKED.iter().chain([&TIMED]) {
        let (length, strides @ [da, db, dc, dd]) = (a * b * c * d, [1, a * c, a, a * b * c]);
        let input: Vec<_> = (0..length as usize).map(random::bits16).collect();
        let source = Buffer::upload(gpu, &input)?;
        let output = Buffer::<u16>::poisoned(gpu, input.len())?;
        let prepared = (FastDiv::new(a)?, FastDiv::new(b)?, FastDiv::new(c)?, d);
        let from = source.checked::<Rank4>(Narrow::new(layout!(prepared:(da, db, dc, dd)))?.layout())?;
        let to = output.checked::<Line>(layout!(length:1))?;
        let (grid, extents, strides) = ((length.div_ceil(4096), 1), Words(size), Words(strides));

        // SAFETY: the buffers are distinct and checked, no extent is 0, and offsets fit in 32 bits.
        let contenders = unsafe {
            vec![
                ours.bind(grid, &[&source, &output, &from, &to])?,
                plain.bind(grid, &[&source, &output, &extents, &strides, &length])?,
            ]
        };
        let offset = |i: u32| i % a * da + i / a % b * db + i / a / b % c * dc + i / a / b / c * dd;
        let case = Case {
            size: format!("{a}x{b}x{c}x{d}"),
            contenders,
            output: &output,
            check: &|found| check::exact(found, |index| input[offset(index as u32) as usize]),
            work: (size == TIMED).then_some(Work::Bytes(2 * source.bytes())),
        };
        bench.run(gpu, case)?;
    }
    Ok(())
}
