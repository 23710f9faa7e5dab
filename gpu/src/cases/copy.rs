//! The tiled copy of a row-major matrix of halves.

use super::halves;
use crate::bench::{Bench, Case, Work, check, peers::Twin, random};
use crate::kernels::copy::{copy, copy_ragged};
use anyhow::Result;
use layout_dsl::{element::F16, validate::check_divides};

pub fn run(bench: &Bench) -> Result<()> {
    for (size @ [rows, columns], timed) in
        bench.sizes(&[[256u32, 128], [1, 8], [200, 72]], &[[1000, 200]], &[[16384, 16384]])
    {
        let (device, length) = (&bench.device, rows as usize * columns as usize);
        let input: Vec<_> = (0..length).map(random::bits16).map(F16).collect();
        let source = device.upload(&input)?;
        let (grid, matrix) = ((columns.div_ceil(64), rows.div_ceil(128)), halves(rows, columns)?);

        let mut case = Case::new(&size, length, check::POISON);
        // SAFETY: blocks own disjoint tiles, and the twin gets a size that they divide.
        unsafe {
            if check_divides(matrix, (128, 64)).is_ok() {
                case.add("copy", |to| copy(device, grid, (&source, matrix), (to.part(), matrix)));
            }
            case.add("copy_ragged", |to| copy_ragged(device, grid, (&source, matrix), (to.part(), matrix)));
            if timed {
                let (inputs, sizes) = (vec![&source], vec![columns]);
                case.add_twin(
                    bench,
                    Twin { name: "cute_copy", grid, threads: 128, shared_bytes: 16 << 10, inputs, sizes },
                )?;
                case.add_memcpy(&source);
            }
        }
        bench.run(case, timed.then_some(Work::Bytes(4 * length)), |found| {
            check::exact(found, |index| input[index])
        })?;
    }
    Ok(())
}
