//! Attention, on three heads.

use super::persistent;
use crate::bench::{Bench, Case, check, random};
use crate::kernels::hopper::attention::{Heads, hopper_attention};
use anyhow::Result;
use layout_dsl::{atom::AnyWidth, element::BF16, prelude::*};

const HEADS: u32 = 3;
const DEPTH: usize = 128;

pub fn run(bench: &Bench) -> Result<()> {
    for (size, _) in bench.sizes(&[[1, 1], [260, 400]], &[[77, 200], [300, 65], [1000, 1000]], &[]) {
        one::<128, false>(bench, size)?;
        one::<128, true>(bench, size)?;
    }
    Ok(())
}

fn heads(tokens: u32) -> Heads {
    let [token, head, batch] = [1, tokens, tokens * HEADS].map(|count| count * DEPTH as u32);
    layout!((tokens, 128, { HEADS }, { 1u32 }):(token, 1, head, batch))
}

fn one<const BN: usize, const CAUSAL: bool>(bench: &Bench, size @ [queries, keys]: [u32; 2]) -> Result<()>
where
    Const<BN>: AnyWidth,
{
    // With scores this far apart, the sums are rescaled.
    let (device, scale) = (&bench.device, 0.5);
    let host = [(1, queries), (2, keys), (3, keys)]
        .map(|(seed, tokens)| random::normal(seed, (tokens * HEADS) as usize * DEPTH, BF16::nearest));
    let (q, k, v) = (device.upload(&host[0])?, device.upload(&host[1])?, device.upload(&host[2])?);
    let (of_q, of_k, grid) =
        (heads(queries), heads(keys), persistent(device, queries.div_ceil(256) * HEADS, 1));
    let mut case = Case::new(&size, q.len(), BF16(0x7f80));
    // SAFETY: blocks own disjoint queries, and the pipelines order the rest.
    case.add(if CAUSAL { "hopper_attention, causal" } else { "hopper_attention" }, |o| unsafe {
        hopper_attention::<BN, CAUSAL>(
            device,
            grid,
            (&q, of_q),
            (&k, of_k),
            (&v, of_k),
            (o.part(), of_q),
            scale,
        )
    });
    let (expected, _) = super::super::attention::reference(
        host.each_ref().map(|values| check::widened(values)),
        size,
        DEPTH,
        scale,
        CAUSAL,
    );
    bench.run(case, None, |found| check::close(found, 1.0, |index| expected[index]))
}
