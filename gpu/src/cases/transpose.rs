//! The transpose of a matrix of 32-bit values.

use crate::bench::{Bench, Case, Work, check, peers::Twin, random};
use crate::kernels::transpose::{transpose, transpose_ragged};
use anyhow::Result;
use layout_dsl::{layout, validate::check_divides};

pub fn run(bench: &Bench) -> Result<()> {
    for (size @ [rows, columns], timed) in
        bench.sizes(&[[128u32, 192], [1, 1], [100, 77]], &[[1000, 333]], &[[16384, 16384]])
    {
        let (device, [m, n]) = (&bench.device, size.map(|extent| extent as usize));
        let value = |index| random::bits32(index) as f32;
        let source = device.upload(&Vec::from_iter((0..m * n).map(value)))?;
        let (from, to) = (layout!((rows, columns):(columns, 1)), layout!((columns, rows):(rows, 1)));
        let grid = (columns.div_ceil(64), rows.div_ceil(64));

        let mut case = Case::new(&size, m * n, -1.0);
        // SAFETY: blocks own disjoint tiles, and the twin gets a square that they divide.
        unsafe {
            if check_divides(from, (64, 64)).is_ok() {
                case.add("transpose", |target| transpose(device, grid, (&source, from), (target.part(), to)));
            }
            case.add("transpose_ragged", |target| {
                transpose_ragged(device, grid, (&source, from), (target.part(), to))
            });
            if timed {
                let (inputs, sizes) = (vec![&source], vec![rows]);
                case.add_twin(
                    bench,
                    Twin {
                        name: "cute_transpose",
                        grid,
                        threads: 256,
                        shared_bytes: 16 << 10,
                        inputs,
                        sizes,
                    },
                )?;
            }
        }
        let check = |found: &[f32]| check::exact(found, |index| value(index % m * n + index / m));
        bench.run(case, timed.then_some(Work::Bytes(8 * m * n)), check)?;
    }
    Ok(())
}
