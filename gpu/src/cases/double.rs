//! The starter's kernel, which doubles a row-major matrix of 16-bit integers.

use super::halves;
use crate::bench::{Bench, Case, Work, check, random};
use crate::kernels::starter::double;
use anyhow::Result;

pub fn run(bench: &Bench) -> Result<()> {
    for (size @ [rows, columns], timed) in
        bench.sizes(&[[64u32, 64], [1, 8], [100, 72]], &[[1000, 200]], &[[16384, 16384]])
    {
        let (device, length) = (&bench.device, rows as usize * columns as usize);
        let input: Vec<_> = (0..length).map(|index| random::bits16(index) / 2).collect();
        let expected: Vec<_> = input.iter().map(|x| 2 * x).collect();
        let (source, answer) = (device.upload(&input)?, device.upload(&expected)?);
        let (grid, matrix) = ((columns.div_ceil(64), rows.div_ceil(64)), halves(rows, columns)?);

        let mut case = Case::new(&size, length, u16::MAX);
        // SAFETY: each element has one writer.
        case.add("double", |to| unsafe { double(device, grid, (&source, matrix), (to.part(), matrix)) });
        if timed {
            case.add_memcpy(&answer);
        }
        bench.run(case, timed.then_some(Work::Bytes(4 * length)), |found| {
            check::exact(found, |index| expected[index])
        })?;
    }
    Ok(())
}
