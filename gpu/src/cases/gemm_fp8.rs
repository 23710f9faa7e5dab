//! `C = A Bᵀ` on E4M3 matrices, with a scale for each 1×128 block of A and 128×128 block of B.

use super::halves;
use crate::bench::{Bench, Case, Work, check, random};
use crate::kernels::gemm_fp8::{Matrix, ScalesOfA, ScalesOfB, gemm_fp8};
use anyhow::Result;
use fastrand::Rng;
use layout_dsl::element::{E4M3, Float};
use layout_dsl::scale::{self, Blockwise};
use layout_dsl::{Multiple, prelude::*};

/// One operand on the host: its values, and a plain row-major matrix of its scales.
struct Operand {
    values: Vec<E4M3>,
    scales: Vec<f32>,
    k: usize,
    block_rows: usize,
}

impl Operand {
    fn random(seed: u64, rows: usize, k: usize, block_rows: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let scales = (0..rows.div_ceil(block_rows) * k.div_ceil(128)).map(|_| 0.5 + rng.f32()).collect();
        Operand { values: random::normal(seed, rows * k, E4M3::nearest), scales, k, block_rows }
    }

    fn scaled_values(&self) -> Vec<f64> {
        let scale = |index: usize| {
            self.scales[index / self.k / self.block_rows * self.k.div_ceil(128) + index % self.k / 128]
        };
        let value = |(index, value): (usize, &E4M3)| f64::from(value.widen()) * f64::from(scale(index));
        self.values.iter().enumerate().map(value).collect()
    }

    fn packed_scales(&self, layout: impl Layout) -> Result<Vec<f32>> {
        let columns = self.k.div_ceil(128);
        let plain =
            Tensor::new(&self.scales[..], layout!(({ self.scales.len() / columns }, columns):(columns, 1)))?;
        let mut packed = vec![f32::NAN; scale::length(layout)];
        scale::pack(layout, &plain, &mut packed)?;
        Ok(packed)
    }
}

fn bytes(rows: u32, columns: u32) -> Result<Matrix<16>> {
    let columns = Multiple::<16>::new(columns)?;
    Ok(layout!((rows, columns):(columns, 1)))
}

pub fn run(bench: &Bench) -> Result<()> {
    let (small, large) = ([[1, 8, 16], [70, 136, 656]], [[384, 256, 640], [1000, 328, 400]]);
    for (size, timed) in bench.sizes(&small, &large, &[[4096u32; 3]]) {
        let (device, [m, n, k]) = (&bench.device, size.map(|extent| extent as usize));
        let (host_a, host_b) = (Operand::random(1, m, k, 1), Operand::random(2, n, k, 128));
        let sfa: ScalesOfA = Blockwise::<1, 128, 128>::tile_atom_to_shape_SFA(<(_, _, _)>::from(size));
        let sfb: ScalesOfB = Blockwise::<1, 128, 128>::tile_atom_to_shape_SFB(<(_, _, _)>::from(size));
        let (a, b) = (device.upload(&host_a.values)?, device.upload(&host_b.values)?);
        let (scales_a, scales_b) =
            (device.upload(&host_a.packed_scales(sfa)?)?, device.upload(&host_b.packed_scales(sfb)?)?);
        let (of_a, of_b, of_c) =
            (bytes(size[0], size[2])?, bytes(size[1], size[2])?, halves(size[0], size[1])?);
        let grid = (size[0].div_ceil(64), size[1].div_ceil(128));

        let mut case = Case::new(&size, m * n, check::POISON);
        // SAFETY: blocks own disjoint tiles of C.
        case.add("gemm_fp8", |c| unsafe {
            gemm_fp8(
                device,
                grid,
                (&a, of_a),
                (&b, of_b),
                (&scales_a, sfa),
                (&scales_b, sfb),
                (c.part(), of_c),
            )
        });
        let (wide_a, wide_b) = (host_a.scaled_values(), host_b.scaled_values());
        bench.run(case, timed.then_some(Work::Flops(2 * m * n * k)), |found| {
            check::product(found, &wide_a, &wide_b, k)
        })?;
    }
    Ok(())
}
