//! Attention, on two heads. `gpu/pytorch.py` times it.

use crate::bench::{Bench, check, random};
use crate::kernels::attention::{BM, Heads, attention};
use anyhow::Result;
use check::Verdict;
use layout_dsl::element::F16;
use layout_dsl::{Multiple, prelude::*};

const HEADS: u32 = 2;

pub fn run(bench: &Bench) -> Result<()> {
    for (size, _) in bench.sizes(&[[1, 1], [131, 150]], &[[77, 200], [300, 65], [512, 512]], &[]) {
        one::<64, false>(bench, size)?;
        one::<64, true>(bench, size)?;
        one::<128, false>(bench, size)?;
        one::<128, true>(bench, size)?;
    }
    Ok(())
}

fn heads<const D: usize>(tokens: u32) -> Result<Heads<D>>
where
    Const<D>: Static,
{
    let [token, head, batch] = [1, tokens, tokens * HEADS].map(|count| Multiple::<8>::new(count * D as u32));
    let (token, head, batch) = (token?, head?, batch?);
    Ok(layout!((tokens, D, { HEADS }, { 1u32 }):(token, 1, head, batch)))
}

fn one<const D: usize, const CAUSAL: bool>(bench: &Bench, [queries, keys]: [u32; 2]) -> Result<()>
where
    Const<D>: Static,
{
    let (device, rows, scale) = (&bench.device, queries * HEADS, (D as f32).sqrt().recip());
    let host = [(1, queries), (2, keys), (3, keys)]
        .map(|(seed, tokens)| random::normal(seed, (tokens * HEADS) as usize * D, F16::nearest));
    let (q, k, v) = (device.upload(&host[0])?, device.upload(&host[1])?, device.upload(&host[2])?);
    let (mut o, mut logarithms) = (device.unwritten(q.len())?, device.unwritten(rows as usize)?);
    let (of_q, of_k) = (heads::<D>(queries)?, heads::<D>(keys)?);
    let (grid, tokens) =
        ((queries.div_ceil(BM as u32), HEADS), layout!((queries, { HEADS }, { 1u32 }):(1, queries, rows)));
    // SAFETY: blocks own disjoint queries.
    let report = unsafe {
        attention::<D, CAUSAL>(
            device,
            grid,
            (&q, of_q),
            (&k, of_k),
            (&v, of_k),
            (&mut o, of_q),
            (&mut logarithms, tokens),
            scale,
        )
    }?;

    let (expected, exact) =
        reference(host.map(|values| check::widened(&values)), [queries, keys], D, scale, CAUSAL);
    let errors =
        logarithms.download()?.into_iter().zip(exact).map(|(found, exact)| (f64::from(found) - exact).abs());
    let worst = errors.max_by(f64::total_cmp).unwrap_or(0.0);
    let verdict = match (report.bank_conflicts(), worst < 1e-4) {
        (0, true) => check::close(&o.download()?, 1.0, |index| expected[index]),
        (0, false) => Verdict::Wrong(format!("a log-sum-exp is off by {worst}")),
        _ => Verdict::Wrong(format!("it has bank conflicts:\n{report}")),
    };
    bench.record(&format!("attention_{D}_{CAUSAL}"), &format!("{queries}x{keys}"), verdict);
    Ok(())
}

/// The output and each log-sum-exp, for heads that follow one another.
pub fn reference(
    [q, k, v]: [Vec<f64>; 3],
    [queries, keys]: [u32; 2],
    depth: usize,
    scale: f32,
    is_causal: bool,
) -> (Vec<f64>, Vec<f64>) {
    let (mut output, mut logarithms) = (Vec::new(), Vec::new());
    for (row, query) in q.chunks(depth).enumerate() {
        let (head, seen) =
            (row / queries as usize, if is_causal { keys.min(row as u32 % queries + 1) } else { keys });
        let visible = head * keys as usize * depth..(head * keys as usize + seen as usize) * depth;
        let score = |key: &[f64]| query.iter().zip(key).map(|(q, k)| q * k).sum::<f64>() * f64::from(scale);
        let weights: Vec<_> = k[visible.clone()].chunks(depth).map(|key| score(key).exp()).collect();
        let total: f64 = weights.iter().sum();
        let column = |n| {
            v[visible.clone()]
                .chunks(depth)
                .zip(&weights)
                .map(|(value, weight)| value[n] * weight)
                .sum::<f64>()
        };
        output.extend((0..depth).map(|n| column(n) / total));
        logarithms.push(total.ln());
    }
    (output, logarithms)
}
