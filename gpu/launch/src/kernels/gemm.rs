//! `C = A Bᵀ` on row-major matrices of halves.

use anyhow::Result;
use half::f16;
use half::slice::HalfFloatSliceExt;
use layout_dsl::validate::check_divides;

use super::halves;
use crate::bench::{Bench, Case, Work};
use crate::buffer::Buffer;
use crate::cublas::Cublas;
use crate::gpu::Gpu;
use crate::kernel::{Block, Kernel};
use crate::{check, random};

const BLOCK: Block = Block { threads: 128, shared_bytes: 96 << 10 };
/// M, N and K.
const CHECKED: &[[u32; 3]] = &[[128, 128, 128], [384, 256, 448], [128, 128, 64], [1, 8, 8], [1000, 328, 200]];
const TIMED: [u32; 3] = [4096, 4096, 4096];

pub fn run(gpu: &Gpu, bench: &Bench) -> Result<()> {
    let ours = Kernel::load(gpu, "gemm", BLOCK)?;
    let ragged = Kernel::load(gpu, "gemm_ragged", BLOCK)?;
    let twin = Kernel::load(gpu, "cute_gemm", BLOCK)?;
    let cublas = Cublas::load(gpu)?;

    for &size in CHECKED.iter().chain([&TIMED]) {
        let [m, n, k] = size.map(|extent| extent as usize);
        let host_a = random::normal(1, m * k, f16::from_f32);
        let host_b = random::normal(2, n * k, f16::from_f32);
        let (a, b) = (Buffer::upload(gpu, &host_a)?, Buffer::upload(gpu, &host_b)?);
        let c = Buffer::poisoned(gpu, m * n)?;
        let grid = (size[0].div_ceil(128), size[1].div_ceil(128));

        let (of_a, of_b) = (a.checked(halves(size[0], size[2])?)?, b.checked(halves(size[1], size[2])?)?);
        let of_c = c.checked(halves(size[0], size[1])?)?;

        let mut contenders = Vec::new();
        if check_divides(of_a.layout(), (128, 64)).and(check_divides(of_b.layout(), (128, 64))).is_ok() {
            // SAFETY: the buffers are distinct and checked, and the tiles divide them.
            contenders.push(unsafe { ours.bind(grid, &[&a, &b, &c, &of_a, &of_b, &of_c]) }?);
        }
        // SAFETY: the buffers are distinct and checked.
        contenders.push(unsafe { ragged.bind(grid, &[&a, &b, &c, &of_a, &of_b, &of_c]) }?);
        if size == TIMED {
            // SAFETY: as for ours, and K is at least 128.
            contenders.push(unsafe { twin.bind(grid, &[&a, &b, &c, &size[1], &size[2]]) }?);
            if let Some(cublas) = &cublas {
                contenders.push(cublas.gemm([m, n, k], [&a, &b, &c])?);
            }
        }
        let (wide_a, wide_b) = (host_a.to_f64_vec(), host_b.to_f64_vec());
        let case = Case {
            size: format!("{m}x{n}x{k}"),
            contenders,
            output: &c,
            check: &|found| check::product(found, &wide_a, &wide_b, k),
            work: (size == TIMED).then_some(Work::Flops(2 * m * n * k)),
        };
        bench.run(gpu, case)?;
    }
    Ok(())
}
