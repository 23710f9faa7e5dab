//! Seeded random layouts, small enough to enumerate.

use layout_dsl::linear::DynLinear;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub type Dims = Vec<(&'static str, i64)>;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

/// The layout with these packed bases.
pub fn from_packed(ins: &[(&str, i64)], outs: &[(&str, i64)], packed: &[i64]) -> DynLinear {
    let bases: Vec<&[i64]> = packed.iter().map(std::slice::from_ref).collect();
    DynLinear::new(&[("i", &bases)], &[("o", volume(outs))]).reshape_ins(ins).reshape_outs(outs)
}

pub fn volume(dims: &[(&str, i64)]) -> i64 {
    dims.iter().map(|(_, size)| size).product()
}

/// All of `names` in any order, each with up to `most_bits`.
pub fn dims(names: &'static [&'static str], most_bits: u32) -> impl Strategy<Value = Dims> + use<> {
    vec(0..=most_bits, names.len())
        .prop_map(|bits| names.iter().copied().zip(bits.into_iter().map(|bits| 1 << bits)).collect::<Dims>())
        .prop_shuffle()
}

/// Zero and single bits are likelier than chance would have them, as in real layouts.
pub fn between(ins: Dims, outs: Dims) -> impl Strategy<Value = DynLinear> {
    let size = volume(&outs);
    let basis = prop_oneof![0..size, (0..=size.ilog2()).prop_map(move |bit| (1 << bit) % size)];
    vec(basis, volume(&ins).ilog2() as usize).prop_map(move |packed| from_packed(&ins, &outs, &packed))
}

pub fn layout(
    ins: &'static [&'static str],
    outs: &'static [&'static str],
) -> impl Strategy<Value = DynLinear> {
    (dims(ins, 3), dims(outs, 2)).prop_flat_map(|(ins, outs)| between(ins, outs))
}

/// Packed bases that are independent: a permutation of bits, and then some XORs.
pub fn invertible(bits: usize) -> impl Strategy<Value = Vec<i64>> {
    let units = Just((0..bits).map(|bit| 1i64 << bit).collect::<Vec<_>>()).prop_shuffle();
    (units, vec((0..bits, 0..bits), 0..2 * bits)).prop_map(|(mut bases, xors)| {
        for (to, from) in xors.into_iter().filter(|(to, from)| to != from) {
            bases[to] ^= bases[from];
        }
        bases
    })
}

/// Every input, the first in-dim varying fastest.
pub fn inputs(layout: &DynLinear) -> Vec<Vec<i64>> {
    layout.in_dims().fold(vec![vec![]], |inputs, (_, size)| {
        (0..size).flat_map(|x| inputs.iter().map(move |input| [&input[..], &[x]].concat())).collect()
    })
}

/// The column-major index of an output.
pub fn index(layout: &DynLinear, input: &[i64]) -> i64 {
    let sizes: Vec<_> = layout.out_dims().collect();
    layout.apply(input).iter().zip(sizes).rev().fold(0, |index, (number, (_, size))| index * size + number)
}
