//! Each family of `wgmma` and each form of TMA, on numbers whose results are exact.

use crate::bench::{Bench, check};
use crate::kernels::hopper::instructions::*;
use anyhow::Result;
use fastrand::Rng;
use layout_dsl::atom::*;
use layout_dsl::element::{BF16, E4M3, E5M2, F16, Plain};
use layout_dsl::prelude::*;
use std::fmt::Debug;

/// Holds small integers.
trait Whole: Plain + PartialEq + Debug {
    const LEAST: i32;
    fn of(value: i32) -> Self;
}

macro_rules! wholes {
    ($($($ty:ty),*: $least:literal, |$value:ident| $of:expr;)*) => {$($(
        impl Whole for $ty {
            const LEAST: i32 = $least;
            fn of($value: i32) -> Self {
                $of
            }
        }
    )*)*};
}
wholes! {
    u8, u64: 0, |value| value as Self;
    i8, i32, f32: -3, |value| value as Self;
    F16, BF16, E4M3, E5M2: -3, |value| Self::nearest(value as f32);
}

fn numbers<T: Whole>(seed: u64, count: usize) -> (Vec<i32>, Vec<T>) {
    let mut rng = Rng::with_seed(seed);
    let values: Vec<_> = (0..count).map(|_| rng.i32(T::LEAST..4)).collect();
    let converted = values.iter().map(|&value| T::of(value)).collect();
    (values, converted)
}

pub fn run(bench: &Bench) -> Result<()> {
    let device = &bench.device;
    macro_rules! products {
        ([$($shared:tt)*] $registers:tt) => {
            products!(from_shared [$($shared)*]);
            products!(from_registers $registers);
        };
        ($kernel:ident [$(<$Atom:ty, $C:ty, $A:ty, $B:ty, $n:tt, $k:tt, $of_a:tt, $of_b:tt>,)*]) => {$({
            let (a, b, c) = (numbers::<$A>(1, 64 * $k), numbers::<$B>(2, $n * $k), numbers::<$C>(3, 64 * $n));
            let (on_a, on_b, mut on_c) = (device.upload(&a.1)?, device.upload(&b.1)?, device.upload(&c.1)?);
            let (of_a, of_b, of_c) = (layout!((64, $k):($k, 1)), layout!(($n, $k):($k, 1)), layout!((64, $n):($n, 1)));
            // SAFETY: a barrier parts the writes to shared memory from the product.
            unsafe { $kernel::<$Atom, $C, $A, $B, $n, $k, $of_a, $of_b>(device, 1, (&on_a, of_a), (&on_b, of_b), (&mut on_c, of_c)) }?;
            let sum = |index: usize| c.0[index] + (0..$k).map(|k| a.0[index / $n * $k + k] * b.0[index % $n * $k + k]).sum::<i32>();
            let majors = [$of_a, $of_b].map(|major: usize| ["MN", "K"][major]).join(", ");
            bench.record(<$Atom>::NAME, &majors, check::exact(&on_c.download()?, |index| <$C>::of(sum(index))));
        })*};
    }
    with_products!(products);

    // Each extent leaves a ragged second tile, and each stride a gap that must keep its values.
    let [a, b, c, d, e] = [6u32, 3, 3, 3, 7];
    relayed::<u8, Rank1, Tile1, 1, 1, 0>(bench, layout!({ 1008u32 }:1))?;
    relayed::<f32, Rank2, Tile2, 2, 4, 1>(bench, layout!(({ 100u32 }, { 19u32 }):(1, { 104u32 })))?;
    relayed::<i32, Rank2, Tile2, 2, 1, 2>(bench, layout!(({ 100u32 }, { 19u32 }):(1, { 104u32 })))?;
    relayed::<F16, Rank3, Tile3, 3, 2, 2>(
        bench,
        layout!(({ 40u32 }, { 9u32 }, b):(1, { 48u32 }, { 480u32 })),
    )?;
    relayed::<BF16, Rank4, Tile4, 4, 1, 3>(
        bench,
        layout!(({ 24u32 }, { 9u32 }, b, c):(1, { 32u32 }, { 320u32 }, { 960u32 })),
    )?;
    relayed::<u64, Rank5, Tile5, 5, 2, 1>(
        bench,
        layout!((a, b, c, d, e):(1, { 8u32 }, { 24u32 }, { 80u32 }, { 240u32 })),
    )
}

fn relayed<T: Whole, G: Layout, Tile: Layout, const RANK: usize, const BLOCKS: usize, const HOW: u8>(
    bench: &Bench,
    layout: G,
) -> Result<()> {
    let (device, length) = (&bench.device, layout.offset_range().end as usize + 64);
    let ((new, source), (mut expected, target)) = (numbers::<T>(1, length), numbers::<T>(2, length));
    let (source, mut target) = (device.upload(&source)?, device.upload(&target)?);
    // SAFETY: the cluster meets between its tiles.
    unsafe {
        relay::<T, G, Tile, RANK, BLOCKS, HOW>(
            device,
            BLOCKS as u32,
            (&source, layout),
            (&mut target, layout),
            2u32,
        )
    }?;
    for offset in layout.offsets() {
        let (old, new) = (expected[offset as usize], new[offset as usize]);
        expected[offset as usize] = [new, old + new, old.min(new), old.max(new)][usize::from(HOW)];
    }
    let name = format!("TMA, {}", ["store", "add", "min", "max"][usize::from(HOW)]);
    bench.record(
        &name,
        &format!("rank {RANK}, {BLOCKS} blocks"),
        check::exact(&target.download()?, |index| T::of(expected[index])),
    );
    Ok(())
}
