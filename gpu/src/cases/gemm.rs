//! `C = A Bᵀ` on row-major matrices of halves.

use super::halves;
use crate::bench::{Bench, Case, Work, check, peers::Twin, random};
use crate::kernels::gemm::{gemm, gemm_ragged};
use anyhow::Result;
use layout_dsl::element::F16;

pub fn run(bench: &Bench) -> Result<()> {
    let (small, large) =
        ([[128, 128, 64], [128, 128, 320], [1, 8, 8], [130, 72, 200]], [[384, 256, 448], [1000, 328, 200]]);
    for (size, timed) in bench.sizes(&small, &large, &[[4096u32; 3]]) {
        let (device, [m, n, k]) = (&bench.device, size.map(|extent| extent as usize));
        let (host_a, host_b) =
            (random::normal(1, m * k, F16::nearest), random::normal(2, n * k, F16::nearest));
        let (a, b) = (device.upload(&host_a)?, device.upload(&host_b)?);
        let (of_a, of_b, of_c) =
            (halves(size[0], size[2])?, halves(size[1], size[2])?, halves(size[0], size[1])?);
        let grid = (size[1].div_ceil(128), size[0].div_ceil(128));

        let mut case = Case::new(&size, m * n, check::POISON);
        // SAFETY: blocks own disjoint tiles of C, and the twin gets sizes that they divide.
        unsafe {
            if [m % 128, n % 128, k % 64] == [0; 3] {
                case.add("gemm", |c| gemm(device, grid, (&a, of_a), (&b, of_b), (c.part(), of_c)));
            }
            case.add("gemm_ragged", |c| gemm_ragged(device, grid, (&a, of_a), (&b, of_b), (c.part(), of_c)));
            if timed {
                let (inputs, sizes) = (vec![&a, &b], size[1..].to_vec());
                case.add_twin(
                    bench,
                    Twin { name: "cute_gemm", grid, threads: 128, shared_bytes: 96 << 10, inputs, sizes },
                )?;
                case.add_cublas([m, n, k], &a, (&b, true))?;
            }
        }
        let (wide_a, wide_b) = (check::widened(&host_a), check::widened(&host_b));
        bench.run(case, timed.then_some(Work::Flops(2 * m * n * k)), |found| {
            check::product(found, &wide_a, &wide_b, k)
        })?;
    }
    Ok(())
}
