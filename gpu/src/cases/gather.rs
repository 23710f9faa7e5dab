//! Packing a rank-4 tensor of 16-bit values whose middle modes are swapped in memory.

use crate::bench::{Bench, Case, Work, check, random};
use crate::kernels::gather::{gather, gather_plain};
use anyhow::Result;
use layout_dsl::{FastDiv, layout};

pub fn run(bench: &Bench) -> Result<()> {
    let (small, large) =
        ([[1u32, 1, 1, 1], [7, 1, 13, 5], [33, 4, 9, 7]], [[64, 16, 32, 3], [1001, 3, 37, 11]]);
    for (size @ [a, b, c, d], timed) in bench.sizes(&small, &large, &[[96, 12, 28, 8192]]) {
        let (device, length, strides @ [da, db, dc, dd]) =
            (&bench.device, a * b * c * d, [1, a * c, a, a * b * c]);
        let input: Vec<_> = (0..length as usize).map(random::bits16).collect();
        let source = device.upload(&input)?;
        let prepared = (FastDiv::new(a)?, FastDiv::new(b)?, FastDiv::new(c)?, d);
        let (from, line, grid) =
            (layout!(prepared:(da, db, dc, dd)), layout!(length:1), length.div_ceil(4096));

        let mut case = Case::new(&size, input.len(), u16::MAX);
        // SAFETY: each element has one writer, no extent is 0, and the strides are compact.
        unsafe {
            case.add("gather", |to| gather(device, grid, (&source, from), (to.part(), line)));
            case.add("gather_plain", |to| {
                gather_plain(device, grid, (&source, line), (to.part(), line), size, strides)
            });
        }
        let offset = |i: u32| i % a * da + i / a % b * db + i / a / b % c * dc + i / a / b / c * dd;
        let check = |found: &[u16]| check::exact(found, |index| input[offset(index as u32) as usize]);
        bench.run(case, timed.then_some(Work::Bytes(4 * input.len())), check)?;
    }
    Ok(())
}
