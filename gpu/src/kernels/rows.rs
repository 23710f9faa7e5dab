//! RMSNorm and softmax along the rows of an f16 matrix. Launch a block for each row.
//!
//! A block keeps its row in registers, 32 values a thread, so it reads the row once. Take the least
//! `THREADS` that holds a row.

use layout_dsl::element::{F16, Float};
use layout_dsl::{Multiple, kernel::*, prelude::*};

pub type Matrix = Layout!((u32, Multiple<8>):(Multiple<8>, 1));

/// This thread's share of a row, in vectors of 8.
#[inline(always)]
fn share<const THREADS: usize, S: View>(
    matrix: Tensor<S, Matrix>,
    row: u32,
) -> Tensor<S, impl Layout, impl Edge>
where
    Const<THREADS>: Static,
{
    assert!(matrix.extent::<1>().get() <= 32 * THREADS as i64, "the row is too long for this many threads");
    let tile = matrix.ragged_tile(shape!(1, 32 * THREADS), (row, 0u32));
    tile.partition_S(layout!(make_tiled_copy(8, (1, THREADS), (1, 8))), thread())
}

/// `y = x · weights / √(mean(x²) + epsilon)`, where `weights` is one row.
#[kernel(threads = THREADS, instances(<32>, <128>, <160>))]
pub unsafe fn rms_norm<const THREADS: usize>(
    x: In<F16, Matrix>,
    weights: In<F16, Matrix>,
    y: Out<F16, Matrix>,
    epsilon: f32,
) where
    Const<THREADS>: Static,
{
    let [row, ..] = block();
    let [mut values, mut factors] = [fragment(shape!(32), F16(0)); 2];
    copy(&share::<THREADS, _>(x, row), &mut values);
    copy(&share::<THREADS, _>(weights, 0), &mut factors);

    let squares = values.fold(0.0, |sum, value| fma(value.widen(), value.widen(), sum));
    let scale = rsqrt(reduce_block(squares, |a, b| a + b) * recip(x.extent::<1>().get() as f32) + epsilon);
    let result = values.zip(&factors, |value, factor| value.widen() * scale * factor.widen());
    copy(&round_to::<F16, _>(&result), &mut share::<THREADS, _>(y, row));
}

/// `y = exp(x) / sum(exp(x))`.
#[kernel(threads = THREADS, instances(<32>, <128>, <160>))]
pub unsafe fn softmax<const THREADS: usize>(x: In<F16, Matrix>, y: Out<F16, Matrix>)
where
    Const<THREADS>: Static,
{
    let [row, ..] = block();
    let mut values = fragment(shape!(32), const { F16::from_f32(f32::NEG_INFINITY) });
    copy(&share::<THREADS, _>(x, row), &mut values);

    let values = values.map(F16::widen);
    let highest = reduce_block(values.fold(f32::NEG_INFINITY, f32::max), f32::max);
    let weights = values.map(|value| exp(value - highest));
    let scale = recip(reduce_block(weights.fold(0.0, |sum, weight| sum + weight), |a, b| a + b));
    copy(&round_to::<F16, _>(&weights.map(|weight| weight * scale)), &mut share::<THREADS, _>(y, row));
}
