//! The tiled copy of a row-major matrix of halves.

use anyhow::Result;
use layout_dsl::validate::check_divides;

use super::halves;
use crate::bench::{Bench, Case, Contender, Work};
use crate::buffer::Buffer;
use crate::gpu::Gpu;
use crate::kernel::{Block, Kernel};
use crate::{check, random};

const BLOCK: Block = Block { threads: 128, shared_bytes: 16 << 10 };
/// Rows and columns.
const CHECKED: &[[u32; 2]] = &[[128, 64], [384, 320], [1, 8], [1000, 200]];
const TIMED: [u32; 2] = [16384, 16384];

pub fn run(gpu: &Gpu, bench: &Bench) -> Result<()> {
    let ours = Kernel::load(gpu, "copy", BLOCK)?;
    let ragged = Kernel::load(gpu, "copy_ragged", BLOCK)?;
    let twin = Kernel::load(gpu, "cute_copy", BLOCK)?;

    for &size @ [rows, columns] in CHECKED.iter().chain([&TIMED]) {
        let length = rows as usize * columns as usize;
        let input: Vec<_> = (0..length).map(random::bits16).collect();
        let source = Buffer::upload(gpu, &input)?;
        let output = Buffer::poisoned(gpu, length)?;
        let grid = (columns.div_ceil(64), rows.div_ceil(128));

        let layout = halves(rows, columns)?;
        let matrix = source.checked(layout).and(output.checked(layout))?;

        let mut contenders = Vec::new();
        if check_divides(layout, (128, 64)).is_ok() {
            // SAFETY: the buffers are distinct and checked, and the tile divides them.
            contenders.push(unsafe { ours.bind(grid, &[&source, &output, &matrix]) }?);
        }
        // SAFETY: the buffers are distinct and checked.
        contenders.push(unsafe { ragged.bind(grid, &[&source, &output, &matrix]) }?);
        if size == TIMED {
            // SAFETY: as for ours.
            contenders.push(unsafe { twin.bind(grid, &[&source, &output, &columns]) }?);
            contenders.push(Contender::new("device memcpy", || output.copy_from(&source)));
        }
        let case = Case {
            size: format!("{rows}x{columns}"),
            contenders,
            output: &output,
            check: &|found| check::exact(found, |index| input[index]),
            work: (size == TIMED).then_some(Work::Bytes(2 * source.bytes())),
        };
        bench.run(gpu, case)?;
    }
    Ok(())
}
