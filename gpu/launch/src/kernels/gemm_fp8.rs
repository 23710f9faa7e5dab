//! `C = A Bᵀ` on E4M3 matrices, with a scale for each 1×128 block of A and 128×128 block of B.

use anyhow::Result;
use fastrand::Rng;
use half::f16;
use layout_dsl::Multiple;
use layout_dsl::element::E4M3;
use layout_dsl::prelude::*;
use layout_dsl::scale::{self, Blockwise};

use super::halves;
use crate::bench::{Bench, Case, Work};
use crate::buffer::Buffer;
use crate::gpu::Gpu;
use crate::kernel::{Block, Kernel};
use crate::parameters::{Bytes, ScalesOfA, ScalesOfB};
use crate::{check, random};

const BLOCK: Block = Block { threads: 256, shared_bytes: 96 << 10 };
/// M, N and K.
const CHECKED: &[[u32; 3]] = &[[128, 128, 128], [384, 256, 640], [1, 8, 16], [1000, 328, 400]];
const TIMED: [u32; 3] = [4096, 4096, 4096];

/// One operand on the host: its values, and a plain row-major matrix of its scales.
struct Operand {
    bits: Vec<u8>,
    scales: Vec<f32>,
    k: usize,
    block_rows: usize,
}

impl Operand {
    fn random(seed: u64, rows: usize, k: usize, block_rows: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let scales = (0..rows.div_ceil(block_rows) * k.div_ceil(128)).map(|_| 0.5 + rng.f32()).collect();
        // The magnitudes rise with their bits, so a search rounds towards 0.
        let magnitudes: Vec<_> = (0..0x7f).map(|bits| f32::from(E4M3(bits))).collect();
        let round =
            |x: f32| (magnitudes.partition_point(|&m| m <= x.abs()) - 1) as u8 | u8::from(x < 0.0) << 7;
        Operand { bits: random::normal(seed, rows * k, round), scales, k, block_rows }
    }

    fn scaled_values(&self) -> Vec<f64> {
        let scale = |index: usize| {
            self.scales[index / self.k / self.block_rows * self.k.div_ceil(128) + index % self.k / 128]
        };
        let value = |(index, &bits)| f64::from(f32::from(E4M3(bits))) * f64::from(scale(index));
        self.bits.iter().enumerate().map(value).collect()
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

fn bytes(rows: u32, columns: u32) -> Result<Bytes> {
    let columns = Multiple::<16>::new(columns)?;
    Ok(layout!((rows, columns):(columns, 1)))
}

pub fn run(gpu: &Gpu, bench: &Bench) -> Result<()> {
    let ours = Kernel::load(gpu, "gemm_fp8", BLOCK)?;

    for &size in CHECKED.iter().chain([&TIMED]) {
        let [m, n, k] = size.map(|extent| extent as usize);
        let (host_a, host_b) = (Operand::random(1, m, k, 1), Operand::random(2, n, k, 128));
        let sfa: ScalesOfA = Blockwise::<1, 128, 128>::tile_atom_to_shape_SFA(<(_, _, _)>::from(size));
        let sfb: ScalesOfB = Blockwise::<1, 128, 128>::tile_atom_to_shape_SFB(<(_, _, _)>::from(size));

        let (a, b) = (Buffer::upload(gpu, &host_a.bits)?, Buffer::upload(gpu, &host_b.bits)?);
        let scales_a = Buffer::upload(gpu, &host_a.packed_scales(sfa)?)?;
        let scales_b = Buffer::upload(gpu, &host_b.packed_scales(sfb)?)?;
        let c = Buffer::<f16>::poisoned(gpu, m * n)?;
        let (of_a, of_b) = (a.checked(bytes(size[0], size[2])?)?, b.checked(bytes(size[1], size[2])?)?);
        let (sfa, sfb, of_c) =
            (scales_a.checked(sfa)?, scales_b.checked(sfb)?, c.checked(halves(size[0], size[1])?)?);
        let grid = (size[0].div_ceil(64), size[1].div_ceil(128));
        // SAFETY: the buffers are distinct and checked, and K is above 0.
        let ours =
            unsafe { ours.bind(grid, &[&a, &b, &scales_a, &scales_b, &c, &of_a, &of_b, &sfa, &sfb, &of_c]) }?;

        let (wide_a, wide_b) = (host_a.scaled_values(), host_b.scaled_values());
        let case = Case {
            size: format!("{m}x{n}x{k}"),
            contenders: vec![ours],
            output: &c,
            check: &|found| check::product(found, &wide_a, &wide_b, k),
            work: (size == TIMED).then_some(Work::Flops(2 * m * n * k)),
        };
        bench.run(gpu, case)?;
    }
    Ok(())
}
