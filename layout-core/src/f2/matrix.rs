//! What the encodings of matrix instructions share: a product of identities, fitted to a matrix or
//! to a batch of them.

use super::DynLinear;
use super::dims::{Name, REGISTER, WARP};
use super::fit::Target;
use super::product::line;
use super::refusal::Operation;
use crate::base::error::Error;

/// The dims of a tensor of rank 3. One of rank 2 has no `BATCH`.
pub type Axis = usize;
const BATCH: Axis = 0;
pub const ROWS: Axis = 1;
pub const COLUMNS: Axis = 2;
/// For inputs that hold copies, and as the K of an accumulator.
const NOWHERE: Axis = 3;

/// The next so many bits of an in-dim run along an axis.
pub type Step = (&'static Name, Axis, u32);

/// A matmul's A, B or accumulator.
pub struct Matrix<'a> {
    pub target: Target,
    warps: &'a [i64],
    k: Axis,
    /// K, or the columns of an accumulator.
    pub inner: Axis,
    pub outer: Axis,
}

impl<'a> Matrix<'a> {
    /// `operand` is 0 for A and 1 for B. `warps` are those of the accumulator.
    pub const fn new(
        operation: Operation,
        operand: Option<i64>,
        warps: &'a [i64],
        shape: &[i64],
        cga: &[&[i64]],
    ) -> Result<Self, Error> {
        let rank = warps.len();
        attempt!(operation.expect_sizes("warpsPerCTA", warps, if rank < 3 { 2 } else { 3 }));
        let target = attempt!(Target::of_rank(operation, rank, shape, cga));
        let Some(operand) = operand else {
            return Ok(Matrix { target, warps, k: NOWHERE, inner: COLUMNS, outer: ROWS });
        };
        attempt!(operation.expect_range("opIdx", operand, 0, 1));
        let (k, outer) = if operand == 0 { (COLUMNS, ROWS) } else { (ROWS, COLUMNS) };
        Ok(Matrix { target, warps, k, inner: k, outer })
    }

    /// The log₂ of an entry of a list with one for each dim. An empty list is all ones.
    pub const fn bits(&self, sizes: &[i64], axis: Axis) -> u32 {
        if axis + sizes.len() < 3 { 0 } else { sizes[axis + sizes.len() - 3].trailing_zeros() }
    }

    /// Warps that differ only along K hold the same part of an operand.
    pub const fn warps(&self, axis: Axis) -> Step {
        (&WARP, if axis == self.k { NOWHERE } else { axis }, self.bits(self.warps, axis))
    }

    /// The product of the steps, and then of the batch's warps. It repeats along the inner axis first.
    pub const fn fit(&self, steps: &[Step]) -> Result<DynLinear, Error> {
        let (operation, rank, mut tile) = (self.target.operation, self.warps.len(), DynLinear::EMPTY);
        let (first, last) = ([(&REGISTER, self.inner, 0), (&REGISTER, self.outer, 0)], [self.warps(BATCH)]);
        let lists: [&[Step]; 3] = [&first, steps, &last];
        // A tensor of rank 2 stops short of the batch.
        each!(list, 0..rank, {
            each!(index, 0..lists[list].len(), {
                let (input, axis, bits) = lists[list][index];
                let (shift, axis) = if axis == NOWHERE { (None, self.inner) } else { (Some(0), axis) };
                let factor =
                    attempt!(line(operation, bits, shift, input, self.target.shape.name(axis + rank - 3)));
                tile = attempt!(tile.times(operation, &factor));
            });
        });
        self.target.spread(&attempt!(self.target.cover(&tile)))
    }
}
