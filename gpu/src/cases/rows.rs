//! RMSNorm and softmax. `gpu/pytorch.py` times them.

use super::halves;
use crate::bench::{Bench, Case, check, random};
use crate::kernels::rows::{rms_norm, softmax};
use anyhow::Result;
use layout_dsl::element::F16;
use layout_dsl::{Const, Static};

pub fn run(bench: &Bench) -> Result<()> {
    [[3, 8], [5, 1024]].into_iter().try_for_each(|size| both::<32>(bench, size))?;
    both::<128>(bench, [3, 4088])?;
    both::<160>(bench, [3, 5000])
}

fn both<const THREADS: usize>(bench: &Bench, size @ [rows, columns]: [u32; 2]) -> Result<()>
where
    Const<THREADS>: Static,
{
    let (device, width, length) = (&bench.device, columns as usize, (rows * columns) as usize);
    let (host_x, host_weights) =
        (random::normal(1, length, F16::nearest), random::normal(2, width, F16::nearest));
    let (x, weights) = (device.upload(&host_x)?, device.upload(&host_weights)?);
    let (matrix, one_row) = (halves(rows, columns)?, halves(1, columns)?);
    let (wide, factors) = (check::widened(&host_x), check::widened(&host_weights));
    let sums = |term: fn(f64) -> f64| {
        Vec::from_iter(wide.chunks(width).map(|row| row.iter().copied().map(term).sum::<f64>()))
    };

    let (mut case, squares) = (Case::new(&size, length, check::POISON), sums(|x| x * x));
    // SAFETY: each element has one writer, and all threads reach the reduction.
    case.add("rms_norm", |y| unsafe {
        rms_norm::<THREADS>(device, rows, (&x, matrix), (&weights, one_row), (y.part(), matrix), 0.25)
    });
    let expected = |index: usize| {
        wide[index] * factors[index % width] / (squares[index / width] / width as f64 + 0.25).sqrt()
    };
    bench.run(case, None, |found| check::close(found, 1e-4, expected))?;

    let (mut case, totals) = (Case::new(&size, length, check::POISON), sums(f64::exp));
    // SAFETY: likewise.
    case.add("softmax", |y| unsafe { softmax::<THREADS>(device, rows, (&x, matrix), (y.part(), matrix)) });
    bench
        .run(case, None, |found| check::close(found, 1e-4, |index| wide[index].exp() / totals[index / width]))
}
