//! `C = A Bᵀ`, and the host's choice of a tile.

use super::{persistent, rows};
use crate::bench::{Bench, Case, Work, check, random};
use crate::kernels::hopper::gemm::{Input, KMajor, Major, NMajor, hopper_gemm};
use anyhow::Result;
use layout_dsl::atom::AnyWidth;
use layout_dsl::element::{BF16, E4M3, F16, Float};
use layout_dsl::launch::{Buffer, Device, Error, Part, Report};
use layout_dsl::prelude::*;
use std::fmt::Debug;

type Launch<T, B> = unsafe fn(
    &Device,
    [u32; 3],
    &Buffer<T>,
    (&Buffer<T>, B),
    Part<&mut Buffer<<T as Input>::Output>>,
) -> Result<Report, Error>;

/// # Safety
/// There is nothing to promise: blocks own disjoint tiles of C, and the pipeline orders the rest.
unsafe fn launch<T: Input, B: Major, const BN: usize, const W: usize, const STAGES: usize>(
    device: &Device,
    [m, n, k]: [u32; 3],
    a: &Buffer<T>,
    b: (&Buffer<T>, B::Matrix),
    c: Part<&mut Buffer<T::Output>>,
) -> Result<Report, Error>
where
    Const<BN>: AnyWidth,
    Const<W>: Static,
    Const<STAGES>: Static,
{
    let grid = persistent(device, m.div_ceil(128) * n.div_ceil(BN as u32), 1);
    // SAFETY: see above.
    unsafe { hopper_gemm::<T, B, BN, W, STAGES>(device, grid, (a, rows(m, k)), b, (c, rows(m, n))) }
}

/// Each tile's width, its launch, and its time for a column relative to the widest's.
const TILES: [(u32, Launch<F16, <KMajor as Major>::Matrix>, f32); 4] = [
    (256, launch::<F16, KMajor, 256, 64, 4>, 1.0),
    (192, launch::<F16, KMajor, 192, 64, 4>, 1.04),
    (160, launch::<F16, KMajor, 160, 32, 5>, 1.1),
    (64, launch::<F16, KMajor, 64, 64, 8>, 1.6),
];

/// The tile whose last wave of blocks ends first.
fn quickest(device: &Device, [m, n, _]: [u32; 3]) -> usize {
    let time = |&(width, _, cost): &(u32, _, f32)| {
        ((m.div_ceil(128) * n.div_ceil(width)).div_ceil(device.multiprocessors()) * width) as f32 * cost
    };
    (0..TILES.len()).min_by(|&a, &b| time(&TILES[a]).total_cmp(&time(&TILES[b]))).unwrap_or(0)
}

pub fn run(bench: &Bench) -> Result<()> {
    let (small, large) = ([[1, 8, 16], [300, 528, 336]], [[1000, 2064, 1200]]);
    let square = [[4096; 3], [8192; 3]];
    for (size @ [_, n, k], timed) in bench.sizes(&small, &large, &square) {
        let (by_rows, by_columns) = ((rows(n, k), true), (layout!((n, k):(1, n)), false));
        one(bench, "hopper f16, N-major", size, timed, by_columns, &[launch::<F16, NMajor, 256, 64, 4>])?;
        one(bench, "hopper bf16", size, timed, by_rows, &[launch::<BF16, KMajor, 256, 64, 4>])?;
        one(bench, "hopper bf16, N-major", size, timed, by_columns, &[launch::<BF16, NMajor, 256, 64, 4>])?;
        if !timed {
            let case = operands::<E4M3>(size);
            let (a, b) = (bench.device.upload(&case[0])?, bench.device.upload(&case[1])?);
            let mut c = bench.device.unwritten((size[0] * n) as usize)?;
            // SAFETY: see `launch`.
            unsafe {
                launch::<E4M3, KMajor, 256, 64, 4>(&bench.device, size, &a, (&b, by_rows.0), c.part_mut(..))
            }?;
            let verdict = check::product(
                &c.download()?,
                &check::widened(&case[0]),
                &check::widened(&case[1]),
                k as usize,
            );
            bench.record("hopper e4m3", &size.map(|extent| extent.to_string()).join("x"), verdict);
        }
    }
    let others = [[1024; 3], [2048; 3], [3072; 3], [5120; 3], [128, 8192, 8192], [8192, 8192, 512]];
    for (size @ [_, n, k], timed) in bench.sizes(&small, &large, &[&square[..], &others].concat()) {
        let all = TILES.map(|tile| tile.1);
        let chosen = if timed { vec![all[quickest(&bench.device, size)]] } else { all.into() };
        one(bench, "hopper f16", size, timed, (rows(n, k), true), &chosen)?;
    }
    Ok(())
}

fn operands<T: Float>([m, n, k]: [u32; 3]) -> [Vec<T>; 2] {
    [(1, m), (2, n)].map(|(seed, rows)| random::normal(seed, (rows * k) as usize, T::nearest))
}

fn one<T: Input<Output = T> + Float + PartialEq + Debug, B: Layout>(
    bench: &Bench,
    name: &'static str,
    size: [u32; 3],
    timed: bool,
    (layout, is_row_major): (B, bool),
    launches: &[Launch<T, B>],
) -> Result<()> {
    let (device, [m, n, k], [host_a, host_b]) =
        (&bench.device, size.map(|extent| extent as usize), operands::<T>(size));
    let mut stored = host_b.clone();
    copy(&Tensor::new(&host_b[..], rows(size[1], size[2]))?, &mut Tensor::new(&mut stored[..], layout)?);
    let (a, b) = (&device.upload(&host_a)?, &device.upload(&stored)?);

    // No sum is that large, and unlike a NaN it equals itself.
    let mut case = Case::new(&size, m * n, T::nearest(f32::INFINITY));
    for launch in launches {
        // SAFETY: see `launch`.
        case.add(name, move |c| unsafe { launch(device, size, a, (b, layout), c.part()) });
    }
    if timed {
        case.add_cublas([m, n, k], a, (b, is_row_major))?;
    }
    let (wide_a, wide_b) = (check::widened(&host_a), check::widened(&host_b));
    bench.run(case, timed.then_some(Work::Flops(2 * m * n * k)), |found| {
        check::product(found, &wide_a, &wide_b, k)
    })
}
