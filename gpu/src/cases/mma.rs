//! Every `mma.sync` on the bench's device, against the CPU and against a plain product in the atom's layouts.

use crate::bench::{Bench, check, check::Verdict};
use crate::kernels::mma::*;
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use layout_dsl::element::{BF16, E4M3, E5M2, F16, I4};
use layout_dsl::launch::Device;
use layout_dsl::{notation, prelude::*};

/// The words of one warp.
const WARP: usize = 32 * 32;

/// A type as names spell it, its width, and the bits of a number that it has.
type Format = (&'static str, usize, fn(f64) -> u64);
const FORMATS: [Format; 13] = [
    ("F64", 64, f64::to_bits),
    ("F32", 32, |x| (x as f32).to_bits().into()),
    ("TF32", 32, |x| (x as f32).to_bits().into()),
    ("F16", 16, |x| F16::nearest(x as f32).0.into()),
    ("BF16", 16, |x| BF16::nearest(x as f32).0.into()),
    ("E4M3", 8, |x| E4M3::nearest(x as f32).0.into()),
    ("E5M2", 8, |x| E5M2::nearest(x as f32).0.into()),
    ("S32", 32, |x| x as i64 as u64),
    ("S8", 8, |x| x as i64 as u64),
    ("U8", 8, |x| x as u64),
    ("S4", 4, |x| x as i64 as u64),
    ("U4", 4, |x| x as u64),
    ("U1", 1, |x| x as u64),
];

pub fn run(bench: &Bench) -> Result<()> {
    // A complex product takes several instructions.
    let is_issued = |name: &&str| {
        ["SM7", "SM8", "SM90_16"].iter().any(|start| name.starts_with(start)) && !name.contains("C64")
    };
    let families = notation::families().into_iter().filter(|family| family.is_mma);
    for name in families.map(|family| *family.name).filter(is_issued) {
        ensure!(NAMES.contains(&name), "no kernel issues {name}");
    }
    registers(bench, if bench.device.stream().is_some() { 64 } else { 2 })?;
    tensors(bench)
}

fn registers(bench: &Bench, rounds: usize) -> Result<()> {
    let atoms = NAMES.iter().map(|name| Atom::named(name)).collect::<Result<Vec<_>>>()?;
    let (mut rng, warps) = (Rng::with_seed(3), rounds * atoms.len());
    let problems =
        (0..warps).map(|warp| atoms[warp % atoms.len()].problem(&mut rng, warp / atoms.len() % 2 == 1));
    let (given, expected): (Vec<_>, Vec<_>) = problems.unzip();
    let run = |device: &Device| -> Result<Vec<u32>> {
        let mut words = device.upload(given.as_flattened())?;
        // SAFETY: each thread has words of its own, and a warp takes one branch.
        unsafe { every_mma(device, warps as u32, (&mut words, layout!({ (warps * WARP) as u32 }:1))) }?;
        Ok(words.download()?)
    };
    let (found, emulated) = (run(&bench.device)?, run(&Device::cpu())?);

    let mut right = 0;
    for (first, name) in NAMES.iter().enumerate() {
        let differing = |other: &[u32]| {
            let pairs = found.chunks(WARP).zip(other.chunks(WARP)).skip(first).step_by(NAMES.len());
            pairs.flat_map(|(found, other)| found.iter().zip(other)).filter(|(x, y)| x != y).count()
        };
        match [differing(&emulated), differing(expected.as_flattened())] {
            [0, 0] => right += 1,
            [cpu, plain] => {
                let figures =
                    format!("{cpu} words differ from the CPU's, and {plain} from the plain product");
                bench.record(name, "", Verdict::Wrong(figures));
            }
        }
    }
    bench.record(
        "mma.sync",
        &rounds.to_string(),
        Verdict::Measured(format!("{right} of {} are exact", NAMES.len())),
    );
    Ok(())
}

/// What an atom's name and layouts say of its instruction.
struct Atom {
    name: &'static str,
    shape: [usize; 3],
    /// Of A, B and C.
    formats: [Format; 3],
    elements: [Vec<i64>; 3],
    lanes: Vec<i64>,
}

impl Atom {
    fn named(name: &'static str) -> Result<Atom> {
        let mut words = name.split('_').skip(1);
        let mut sizes = words.next().unwrap_or_default().split('x').map(str::parse);
        let mut types = words.next().unwrap_or_default();
        let mut size = || -> Result<usize> { Ok(sizes.next().context(name)??) };
        let mut format = || -> Result<Format> {
            let format = FORMATS.into_iter().find(|format| types.starts_with(format.0)).context(name)?;
            types = &types[format.0.len()..];
            Ok(format)
        };
        let part = |part| -> Result<Vec<i64>> {
            Ok(format!("atom({name}, {part})").parse::<DynLayout>()?.offsets().collect())
        };
        let (shape, [c, a, b]) = ([size()?, size()?, size()?], [format()?, format()?, format()?]);
        Ok(Atom {
            name,
            shape,
            formats: [a, b, c],
            elements: [part("A")?, part("B")?, part("C")?],
            lanes: part("THR")?,
        })
    }

    /// A warp's words before and after. If `is_hard`, integers overflow and doubles round. Other sums are exact,
    /// since a tensor core rounds them in its own way.
    fn problem(&self, rng: &mut Rng, is_hard: bool) -> ([u32; WARP], [u32; WARP]) {
        let ([m, n, k], mut before, mut after) = (self.shape, [0; WARP], [0; WARP]);
        // Volta's quad pairs start at every fourth lane.
        for first in (0..32 / self.lanes.len()).map(|pair| 4 * pair) {
            let [a, b, c] = [(0, m * k), (1, n * k), (2, m * n)].map(|(operand, count)| {
                Vec::from_iter((0..count).map(|_| draw(rng, self.formats[operand], is_hard)))
            });
            let d = Vec::from_iter((0..m * n).map(|at| {
                let pairs = (0..k).map(|l| (a[at % m + m * l], b[at / m + n * l]));
                match self.name.rsplit('_').next() {
                    Some("XORPOPC") => c[at] + pairs.filter(|(x, y)| x != y).count() as f64,
                    Some("SATURATE") => (pairs.fold(c[at], |sum, (x, y)| sum + x * y) as i32).into(),
                    _ => pairs.fold(c[at], |sum, (x, y)| x.mul_add(y, sum)),
                }
            }));
            for (words, sums) in [(&mut before, &c), (&mut after, &d)] {
                [&a, &b, sums]
                    .into_iter()
                    .enumerate()
                    .for_each(|(operand, matrix)| self.deal(words, first, operand, matrix));
            }
        }
        (before, after)
    }

    fn deal(&self, words: &mut [u32; WARP], first_lane: usize, operand: usize, matrix: &[f64]) {
        let (_, width, encode) = self.formats[operand];
        for (place, &element) in self.elements[operand].iter().enumerate() {
            let lane = first_lane + self.lanes[place % self.lanes.len()] as usize;
            let bit = 32 * (32 * lane + [0, 16, 24][operand]) + place / self.lanes.len() * width;
            let bits = encode(matrix[element as usize]) & u64::MAX >> (64 - width);
            words[bit / 32] |= (bits << (bit % 32)) as u32;
            if width == 64 {
                words[bit / 32 + 1] = (bits >> 32) as u32;
            }
        }
    }
}

fn draw(rng: &mut Rng, (name, width, _): Format, is_hard: bool) -> f64 {
    match (name, &name[..1]) {
        ("F64", _) if is_hard => rng.f64() - 0.5,
        ("S32", _) if is_hard => {
            let margin = 1 << rng.u32(..18);
            f64::from(if rng.bool() { i32::MAX - rng.i32(0..margin) } else { i32::MIN + rng.i32(0..margin) })
        }
        ("S32", _) => rng.i16(..).into(),
        (_, "S") => (rng.i8(..) >> (8 - width)).into(),
        (_, "U") => (rng.u8(..) >> (8 - width)).into(),
        _ => rng.i8(-4..=4).into(),
    }
}

fn tensors(bench: &Bench) -> Result<()> {
    let (device, mut rng) = (&bench.device, Rng::with_seed(4));
    let [a, b] = [16, 8].map(|rows| Vec::from_iter((0..rows * 32).map(|_| rng.u8(..))));
    let dot = |at: usize, product: fn(u8, u8) -> i32| -> i32 {
        a[at / 8 * 32..][..32].iter().zip(&b[at % 8 * 32..]).map(|(&x, &y)| product(x, y)).sum()
    };
    let (of_a, of_b, of_c) = (OfA::default(), OfB::default(), Sums::default());

    let (x, y, mut sums) = (device.upload(&a)?, device.upload(&b)?, device.upload(&[1; 128])?);
    // SAFETY: each sum has one writer, and no thread branches.
    unsafe { packed_products(device, 1, (&x, of_a), (&y, of_b), (&mut sums, of_c)) }?;
    let of_bytes = |x: u8, y: u8| {
        let of_nibbles = |x: u8, y: u8| i32::from(I4::low_bits(x)) * i32::from(y & 15);
        i32::from(x) * i32::from(y as i8)
            + of_nibbles(x, y)
            + of_nibbles(x >> 4, y >> 4)
            + (x & y).count_ones() as i32
    };
    bench.record("mma, packed", "", check::exact(&sums.download()?, |at| 1 + dot(at, of_bytes)));

    let [x, y] = [&a, &b].map(|bytes| device.upload(&Vec::from_iter(bytes.iter().map(|&x| f64::from(x)))));
    let (x, y, mut sums) = (x?, y?, device.upload(&[0.5; 128])?);
    // SAFETY: as above.
    unsafe { double_product(device, 1, (&x, of_a), (&y, of_b), (&mut sums, of_c)) }?;
    let expected = |at| 0.5 + f64::from(dot(at, |x, y| i32::from(x) * i32::from(y)));
    bench.record("mma, doubles", "", check::exact(&sums.download()?, expected));
    Ok(())
}
