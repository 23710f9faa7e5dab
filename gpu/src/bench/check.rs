//! Judging an output against a reference computed on the host.

use std::fmt::Debug;

use fastrand::Rng;
use layout_dsl::element::{F16, Float};

/// A larger product is compared at this many random entries.
const SAMPLES: usize = 1 << 17;
/// A NaN.
pub const POISON: F16 = F16(0xffff);

pub fn widened(values: &[impl Float]) -> Vec<f64> {
    values.iter().map(|value| value.widen().into()).collect()
}

pub enum Verdict {
    Exact,
    /// The norm of the error over that of the reference.
    Close {
        relative_error: f64,
    },
    /// Right, with these figures.
    Measured(String),
    Wrong(String),
}

impl Verdict {
    pub fn is_right(&self) -> bool {
        !matches!(self, Self::Wrong(_))
    }
}

/// Compares every element with `expected(index)`.
pub fn exact<T: PartialEq + Debug>(output: &[T], expected: impl Fn(usize) -> T) -> Verdict {
    match (0..output.len()).find(|&index| output[index] != expected(index)) {
        None => Verdict::Exact,
        Some(index) => mismatch(index, &output[index], expected(index)),
    }
}

/// Compares with `A Bᵀ`, for row-major matrices of `k` columns whose values are about 1 in size.
pub fn product(output: &[impl Float + Debug], a: &[f64], b: &[f64], k: usize) -> Verdict {
    let n = b.len() / k;
    close(output, (k as f64).sqrt(), |index| {
        let (row, column) = (&a[index / n * k..][..k], &b[index % n * k..][..k]);
        row.iter().zip(column).map(|(x, y)| x * y).sum()
    })
}

/// Compares rounded sums, of about `typical` magnitude, with `expected(index)`.
///
/// Every entry must be a number, which shows that it was written. A small output is compared
/// whole and a large one by sample.
pub fn close<T: Float + Debug>(output: &[T], typical: f64, expected: impl Fn(usize) -> f64) -> Verdict {
    if let Some(index) = output.iter().position(|value| !value.widen().is_finite()) {
        return mismatch(index, output[index], expected(index));
    }
    // The gap between 1 and the next `T`.
    let epsilon = (0..24)
        .map(|bits| 0.5f32.powi(bits))
        .take_while(|gap| T::nearest(1.0 + gap).widen() > 1.0)
        .fold(1.0, f32::min);
    let mut rng = Rng::with_seed(0);
    let (mut error_squares, mut reference_squares) = (0.0, 0.0);
    for turn in 0..output.len().min(SAMPLES) {
        let index = if output.len() <= SAMPLES { turn } else { rng.usize(..output.len()) };
        let (found, reference) = (f64::from(output[index].widen()), expected(index));
        let error = (found - reference).abs();
        // A sum that cancels keeps the rounding errors of its larger partial sums.
        if error > f64::from(epsilon) * (reference.abs() + typical) {
            return mismatch(index, found, reference);
        }
        error_squares += error * error;
        reference_squares += reference * reference;
    }
    Verdict::Close { relative_error: (error_squares / reference_squares).sqrt() }
}

fn mismatch(index: usize, found: impl Debug, expected: impl Debug) -> Verdict {
    Verdict::Wrong(format!("element {index} is {found:?}, not {expected:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reference(index: usize) -> f64 {
        64.0 * (index as f64).sin()
    }

    fn rounded(length: usize) -> Vec<F16> {
        (0..length).map(|index| F16::nearest(reference(index) as f32)).collect()
    }

    #[test]
    fn exact_sees_the_last_element() {
        assert!(exact(&[0, 1, 2], |index| index).is_right());
        assert!(!exact(&[0, 1, 3], |index| index).is_right());
    }

    #[test]
    fn close_allows_rounding_but_not_a_lost_term() {
        let mut output = rounded(1000);
        assert!(close(&output, 64.0, reference).is_right());
        output[999] = F16::nearest(output[999].widen() + 0.5);
        assert!(!close(&output, 64.0, reference).is_right());
    }

    #[test]
    fn product_pairs_the_rows_of_both_operands() {
        let (a, b) = ([1.0, 2.0, 3.0, 4.0], [1.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
        let is_right = |c: [f32; 6]| product(&c.map(F16::nearest), &a, &b, 2).is_right();
        assert!(is_right([1.0, 2.0, 3.0, 3.0, 4.0, 7.0]));
        assert!(!is_right([1.0, 3.0, 2.0, 4.0, 3.0, 7.0]));
    }

    #[test]
    fn close_sees_one_unwritten_entry_in_a_sampled_output() {
        let mut output = rounded(8 * SAMPLES);
        output[12345] = POISON;
        assert!(!close(&output, 64.0, reference).is_right());
    }
}
