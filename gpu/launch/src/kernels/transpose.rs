//! The transpose of a matrix of 32-bit values.

use anyhow::Result;
use layout_dsl::{layout, validate::check_divides};

use crate::bench::{Bench, Case, Work};
use crate::buffer::Buffer;
use crate::gpu::Gpu;
use crate::kernel::{Block, Kernel};
use crate::parameters::RowMajor;
use crate::{check, random};

const BLOCK: Block = Block { threads: 256, shared_bytes: 16 << 10 };
/// Rows and columns.
const CHECKED: &[[u32; 2]] = &[[64, 64], [320, 320], [1, 1], [1000, 333]];
const TIMED: [u32; 2] = [16384, 16384];

pub fn run(gpu: &Gpu, bench: &Bench) -> Result<()> {
    let ours = Kernel::load(gpu, "transpose", BLOCK)?;
    let ragged = Kernel::load(gpu, "transpose_ragged", BLOCK)?;
    let twin = Kernel::load(gpu, "cute_transpose", BLOCK)?;

    for &size @ [rows, columns] in CHECKED.iter().chain([&TIMED]) {
        let [m, n] = size.map(|extent| extent as usize);
        let input: Vec<_> = (0..m * n).map(random::bits32).collect();
        let source = Buffer::upload(gpu, &input)?;
        let output = Buffer::<u32>::poisoned(gpu, input.len())?;
        let grid = (columns.div_ceil(64), rows.div_ceil(64));
        let from = source.checked::<RowMajor>(layout!((rows, columns):(columns, 1)))?;
        let to = output.checked::<RowMajor>(layout!((columns, rows):(rows, 1)))?;

        let mut contenders = Vec::new();
        if rows == columns && check_divides(from.layout(), (64, 64)).is_ok() {
            // SAFETY: the buffers are distinct, checked and square, and the tile divides them.
            contenders.push(unsafe { ours.bind(grid, &[&source, &output, &from]) }?);
        }
        // SAFETY: the buffers are distinct and checked.
        contenders.push(unsafe { ragged.bind(grid, &[&source, &output, &from, &to]) }?);
        if size == TIMED {
            // SAFETY: as for ours.
            contenders.push(unsafe { twin.bind(grid, &[&source, &output, &rows]) }?);
        }
        let case = Case {
            size: format!("{rows}x{columns}"),
            contenders,
            output: &output,
            check: &|found| check::exact(found, |index| random::bits32(index % m * n + index / m)),
            work: (size == TIMED).then_some(Work::Bytes(2 * source.bytes())),
        };
        bench.run(gpu, case)?;
    }
    Ok(())
}
