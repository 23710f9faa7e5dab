//! The GEMMs whose operands have scales.

use super::{persistent, rows};
use crate::bench::{Bench, Case, Work, check, random};
use crate::kernels::hopper::{blockwise::blockwise, grouped::grouped};
use anyhow::Result;
use fastrand::Rng;
use layout_dsl::element::{BF16, E4M3, E8M0};
use layout_dsl::{prelude::*, scale};

const POISON: BF16 = BF16(0x7f80);

pub fn run(bench: &Bench) -> Result<()> {
    for (size, _) in bench.sizes(&[[1, 8, 16], [300, 528, 656], [9, 136, 4240]], &[[1000, 2064, 1200]], &[]) {
        by_blocks(bench, size)?;
    }
    let (few, all): (&[u32], &[u32]) = (&[0, 1, 130, 0, 7], &[0, 1, 130, 4096]);
    for ((groups, size), timed) in
        bench.sizes(&[(few, [136, 160])], &[(all, [328, 416])], &[(all, [4096, 4096])])
    {
        by_groups(bench, groups, size, timed)?;
    }
    Ok(())
}

/// Row-major values of `k` columns, each times the scale at its row and column.
fn scaled(values: &[E4M3], k: u32, scale: impl Fn(u32, u32) -> f32) -> Vec<f64> {
    (0..)
        .zip(values)
        .map(|(index, &value)| f64::from(f32::from(value)) * f64::from(scale(index / k, index % k)))
        .collect()
}

fn by_blocks(bench: &Bench, size @ [m, n, k]: [u32; 3]) -> Result<()> {
    let (device, mut rng) = (&bench.device, Rng::with_seed(3));
    let (sfa, sfb) = (
        layout!(blockwise_sfa((1, 128, 128), MN, (m, n, k))),
        layout!(blockwise_sfb((1, 128, 128), K, (m, n, k))),
    );
    let host = [(1, m), (2, n)].map(|(seed, rows)| random::normal(seed, (rows * k) as usize, E4M3::nearest));
    let scales = [scale::length(sfa), scale::length(sfb)]
        .map(|length| Vec::from_iter((0..length).map(|_| 0.5 + rng.f32())));
    let (a, b, of_a, of_b) = (
        device.upload(&host[0])?,
        device.upload(&host[1])?,
        device.upload(&scales[0])?,
        device.upload(&scales[1])?,
    );

    let (mut case, grid) = (
        Case::new(&size, (m * n) as usize, POISON),
        persistent(device, m.div_ceil(256) * n.div_ceil(256), 2),
    );
    // SAFETY: blocks own disjoint tiles of C, and the pipeline orders the rest.
    case.add("blockwise", |c| unsafe {
        blockwise::<256, 4>(
            device,
            grid,
            (&a, rows(m, k)),
            (&b, rows(n, k)),
            (&of_a, sfa),
            (&of_b, sfb),
            (c.part(), rows(m, n)),
        )
    });
    let wide_a = scaled(&host[0], k, |row, column| scales[0][sfa.at((row, column, 0)) as usize]);
    let wide_b = scaled(&host[1], k, |row, column| scales[1][sfb.at((row, column, 0)) as usize]);
    bench.run(case, None, |found| check::product(found, &wide_a, &wide_b, k as usize))
}

fn by_groups(bench: &Bench, groups: &[u32], [n, k]: [u32; 2], timed: bool) -> Result<()> {
    let (device, mut rng, m, count) =
        (&bench.device, Rng::with_seed(3), groups.iter().sum::<u32>(), groups.len() as u32);
    let (sfa, sfb) =
        (layout!(block_scaled_sfa(32, (m, n, k, { 1u32 }))), layout!(block_scaled_sfb(32, (m, n, k, count))));
    let host =
        [(1, m), (2, n * count)].map(|(seed, rows)| random::normal(seed, (rows * k) as usize, E4M3::nearest));
    let scales = [scale::length(sfa), scale::length(sfb)]
        .map(|length| Vec::from_iter((0..length).map(|_| E8M0(rng.u8(125..129)))));
    let ends: Vec<u32> = (1..=groups.len()).map(|end| groups[..end].iter().sum()).collect();
    let (a, b, of_a, of_b) = (
        device.upload(&host[0])?,
        device.upload(&host[1])?,
        device.upload(&scales[0])?,
        device.upload(&scales[1])?,
    );
    let (on_device, stack) = (device.upload(&ends)?, layout!((n, k, count):(k, 1, { n * k })));

    let (mut case, grid) =
        (Case::new(&[m, n, k], (m * n) as usize, POISON), (n.div_ceil(128), m / 128 + count));
    // SAFETY: blocks own disjoint rows of each tile of C, and the pipeline orders the rest.
    case.add("grouped", |c| unsafe {
        grouped(
            device,
            grid,
            (&a, rows(m, k)),
            (&b, stack),
            (&of_a, sfa),
            (&of_b, sfb),
            (&on_device, layout!(count:1)),
            (c.part(), rows(m, n)),
        )
    });
    let wide_a = scaled(&host[0], k, |row, column| scales[0][sfa.at((row, column, 0)) as usize].into());
    let wide_b =
        scaled(&host[1], k, |row, column| scales[1][sfb.at((row % n, column, row / n)) as usize].into());
    let [m, n, k] = [m, n, k].map(|extent| extent as usize);
    bench.run(case, timed.then_some(Work::Flops(2 * m * n * k)), |found| {
        check::close(found, (k as f64).sqrt(), |index| {
            let (row, group) = (index / n, ends.partition_point(|&end| end as usize <= index / n));
            wide_a[row * k..][..k]
                .iter()
                .zip(&wide_b[(group * n + index % n) * k..])
                .map(|(a, b)| a * b)
                .sum()
        })
    })
}
