//! Each emulated instruction on the CPU and on the bench's device, bit for bit.

use crate::bench::{Bench, check::Verdict, random};
use crate::kernels::instructions::*;
use anyhow::Result;
use fastrand::Rng;
use layout_dsl::element::{BF16, E4M3, E5M2, F16, Float, Plain};
use layout_dsl::launch::{Device, Error};
use layout_dsl::nvptx::MmaInstruction;
use layout_dsl::{atom::*, prelude::*};

pub fn run(bench: &Bench) -> Result<()> {
    let threads = if bench.device.stream().is_some() { 1 << 16 } else { 64 };
    arithmetic(bench, threads)?;
    atomics(bench, 256)?;
    memory(bench)?;
    products::<SM80_16x8x16_F32F16F16F32_TN, 16>(bench, "f16, f32", F16::nearest, |x| x, |x| x)?;
    products::<SM80_16x8x16_F32BF16BF16F32_TN, 16>(bench, "bf16, f32", BF16::nearest, |x| x, |x| x)?;
    products::<SM80_16x8x16_F16F16F16F16_TN, 16>(bench, "f16, f16", F16::nearest, F16::nearest, F16::widen)?;
    products::<SM80_16x8x8_F32TF32TF32F32_TN, 8>(bench, "tf32, f32", |x| x, |x| x, |x| x)?;
    products::<SM80_16x8x32_S32S8S8S32_TN, 32>(
        bench,
        "i8, i32",
        |x| (30.0 * x) as i8,
        |x| x as i32,
        |x| x as f32,
    )?;
    products::<SM89_16x8x32_F32E4M3E4M3F32_TN, 32>(bench, "e4m3, f32", E4M3::nearest, |x| x, |x| x)?;
    products::<SM89_16x8x32_F32E5M2E5M2F32_TN, 32>(bench, "e5m2, f32", E5M2::nearest, |x| x, |x| x)?;
    if bench.device.stream().is_none() {
        bench.record("instructions", "", Verdict::Measured("no finding; comparing them takes a GPU".into()));
    }
    Ok(())
}

/// The CPU would only agree with itself.
fn record(bench: &Bench, name: &str, size: &str, verdict: Verdict) {
    if bench.device.stream().is_some() {
        bench.record(name, size, verdict);
    }
}

/// What `run` gives on the bench's device, and on the CPU.
fn on_both<T>(bench: &Bench, run: impl Fn(&Device) -> Result<Vec<T>, Error>) -> Result<[Vec<T>; 2]> {
    Ok([run(&bench.device)?, run(&Device::cpu())?])
}

fn same<T: PartialEq>(found: &[T], emulated: &[T]) -> Verdict {
    match found.iter().zip(emulated).filter(|(found, emulated)| found != emulated).count() {
        0 => Verdict::Exact,
        count => Verdict::Wrong(format!("{count} of {} differ from the CPU's", found.len())),
    }
}

fn table(threads: u32, columns: usize) -> Table {
    layout!((threads, { columns as u32 }):(1, threads))
}

/// Runs a kernel on a table of three operands, and gives a table of `$columns` results.
macro_rules! tabulate {
    ($bench:ident, $kernel:expr, $threads:ident, $operands:expr, $columns:expr) => {
        on_both($bench, |device| {
            let (operands, mut results) =
                (device.upload($operands)?, device.unwritten($threads as usize * $columns)?);
            let (from, to) = ((&operands, table($threads, 3)), (&mut results, table($threads, $columns)));
            // SAFETY: each thread has a row of its own, and none branches.
            unsafe { $kernel(device, $threads / 32, from, to) }?;
            results.download()
        })
    };
}

/// The error that the page of an approximate function allows at `x`, where the true value is `y`.
fn allowed_error(name: &str, x: f64, y: f64) -> Option<f64> {
    let ulp = 2f64.powf(y.abs().log2().floor() - 23.0).max(f32::MIN_POSITIVE.into());
    Some(match name {
        "exp2" | "rsqrt" => 2.0 * ulp,
        "exp" => (2.0 + 1.2 * x.abs()) * ulp,
        "recip" => ulp,
        "log2" => 2f64.powi(-22) * y.abs().max(1.0),
        "tanh" => 2f64.powi(-11) * y.abs(),
        "sin" | "cos" if x.abs() <= std::f64::consts::TAU => 2f64.powi(-20),
        "sin" | "cos" => f64::INFINITY,
        _ => return None,
    })
}

fn arithmetic(bench: &Bench, threads: u32) -> Result<()> {
    // Any bits at all, moderate numbers, and ties of each format.
    let mut rng = Rng::with_seed(1);
    let special =
        [0.0, -0.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN, 1e-40, 0.5, 2.5, 448.0, 464.0, 65520.0]
            .map(f32::to_bits);
    let drawn = (0..).map(|n| match n % 3 {
        0 => rng.u32(..),
        1 => (40.0 * rng.f32() - 20.0).to_bits(),
        _ => (4.0 * rng.f32()).to_bits() & u32::MAX << rng.u32(..23),
    });
    let operands: Vec<_> = special.into_iter().chain(drawn).take(3 * threads as usize).collect();

    let [found, emulated] = tabulate!(bench, functions, threads, &operands, FUNCTIONS.len())?;
    for (name, (found, emulated)) in
        FUNCTIONS.iter().zip(found.chunks(threads as usize).zip(emulated.chunks(threads as usize)))
    {
        let (mut differing, mut worst) = (0, 0.0f64);
        for bits in
            operands.iter().zip(found).zip(emulated).map(|((x, found), emulated)| [*x, *found, *emulated])
        {
            let [x, found, emulated] = bits.map(|bits| f64::from(f32::from_bits(bits)));
            if bits[1] != bits[2] && !(found.is_nan() && emulated.is_nan()) {
                let share = allowed_error(name, x, emulated).map_or(f64::INFINITY, |allowed| {
                    match allowed.is_finite() {
                        true => (found - emulated).abs() / allowed,
                        false => 0.0,
                    }
                });
                (differing, worst) = (differing + 1, std::cmp::max_by(worst, share.abs(), f64::total_cmp));
            }
        }
        let figures = format!("{differing} differ, by up to {worst:.2} of the stated error");
        let verdict = match (differing, worst <= 1.0) {
            (0, _) => Verdict::Exact,
            (_, true) => Verdict::Measured(figures),
            _ => Verdict::Wrong(figures),
        };
        record(bench, name, &threads.to_string(), verdict);
    }

    let operands = Vec::from_iter((0..3 * threads as usize).map(random::bits32));
    let [found, emulated] = tabulate!(bench, exchanges, threads, &operands, EXCHANGES.len())?;
    for (name, (found, emulated)) in
        EXCHANGES.iter().zip(found.chunks(threads as usize).zip(emulated.chunks(threads as usize)))
    {
        record(bench, name, &threads.to_string(), same(found, emulated));
    }
    Ok(())
}

fn atomics(bench: &Bench, threads: u32) -> Result<()> {
    macro_rules! each {
        ($($kernel:ident $count:literal $ty:ty, $draw:expr;)*) => {$(
            let mut rng = Rng::with_seed(2);
            let operands: Vec<$ty> = (0..3 * threads).map(|_| $draw(rng.u64(..))).collect();
            let results = tabulate!(bench, $kernel::<$ty>, threads, &operands, 4 * $count)?;
            let [found, emulated] = results.map(|values| Vec::from_iter(values.into_iter().map(<$ty>::to_ne_bytes)));
            record(bench, "atomics", stringify!($ty), same(&found, &emulated));
        )*};
    }
    // The floats are small, and a quarter of them subnormal.
    each! {
        integer_atomics 9 u32, |bits| bits as u32;
        integer_atomics 9 i32, |bits| bits as i32;
        integer_atomics 9 u64, |bits| bits;
        integer_atomics 9 i64, |bits| bits as i64;
        float_atomics 2 f32, |bits| f32::from_bits(bits as u32 & 0x81ff_ffff);
        float_atomics 2 f64, |bits| f64::from_bits(bits & 0x803f_ffff_ffff_ffff);
    }
    Ok(())
}

fn memory(bench: &Bench) -> Result<()> {
    macro_rules! each {
        ($from:expr => $to:expr; $($kernel:expr),*) => {$(
            let [found, emulated] = on_both(bench, |device| {
                let (source, mut target) = (device.upload(&Vec::from_iter(1..=256u16))?, device.unwritten($to.size().get() as usize)?);
                // SAFETY: each element has one writer, and no thread branches.
                unsafe { $kernel(device, 1, (&source, $from), (&mut target, $to)) }?;
                target.download()
            })?;
            record(bench, stringify!($kernel), "", same(&found, &emulated));
        )*};
    }
    each!(layout!(200:1) => layout!(256:1); vectors::<2>, vectors::<4>, vectors::<8>);
    each! { layout!((16,16):(16,1)) => layout!((16,16,2):(16,1,256));
        matrices_x1, matrices_x2, matrices_x4, matrices_x1_trans, matrices_x2_trans, matrices_x4_trans
    }
    Ok(())
}

/// Sums of small whole numbers are exact, and must be equal. A tensor core rounds others in its own way.
fn products<I: MmaInstruction<Input: Plain, Sum: Plain> + Default + 'static, const K: usize>(
    bench: &Bench,
    types: &str,
    input: fn(f32) -> I::Input,
    sum: fn(f32) -> I::Sum,
    widen: fn(I::Sum) -> f32,
) -> Result<()>
where
    Const<K>: Static,
{
    let run = |round: fn(f32) -> f32| {
        on_both(bench, |device| {
            let [a, b] = [(1, 16), (2, 8)]
                .map(|(seed, rows)| device.upload(&random::normal(seed, rows * K, |x| input(round(x)))));
            let (a, b, mut c) = (a?, b?, device.upload(&random::normal(3, 128, |x| sum(round(x))))?);
            let (of_a, of_b) = (layout!((16, K):(K, 1)), layout!((8, K):(K, 1)));
            // SAFETY: each sum has one writer, and no thread branches.
            unsafe { product::<I, K>(device, 1, (&a, of_a), (&b, of_b), (&mut c, layout!((16, 8):(8, 1)))) }?;
            Ok(c.download()?.into_iter().map(widen).collect())
        })
    };
    let [found, emulated] = run(f32::round)?;
    record(bench, "mma, exact sums", types, same(&found, &emulated));

    let [found, emulated] = run(|x| x)?;
    let largest =
        |values: &mut dyn Iterator<Item = f32>| values.map(f32::abs).max_by(f32::total_cmp).unwrap_or(0.0);
    let share = largest(&mut found.iter().zip(&emulated).map(|(a, b)| a - b))
        / largest(&mut emulated.iter().copied());
    let figures = format!("they differ by up to {share:.1e} of the largest");
    record(
        bench,
        "mma, other sums",
        types,
        if share < 2e-3 { Verdict::Measured(figures) } else { Verdict::Wrong(figures) },
    );
    Ok(())
}
