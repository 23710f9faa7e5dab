//! Intel's encoding for its matrix engines.

use super::DynLinear;
use super::block_loads::expect_filled;
use super::dims::{LANE, REGISTER};
use super::matrix::{COLUMNS, Matrix, ROWS};
use super::refusal::{Operation, Shown};
use crate::base::error::Error;

/// The `dpas` encoding of Intel's Triton backend: the operands and the accumulator of a DPAS instruction.
///
/// These layouts are checked against the backend's answers, **not on hardware**.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dpas<'a> {
    /// The instruction's M: 1, 2, 4 or 8.
    pub repeat_count: i64,
    /// The 32-bit words along the instruction's K, which are 8.
    pub systolic_depth: i64,
    /// The instruction's N.
    pub execution_size: i64,
    /// The elements of A or B in a word: 1, 2 or 4.
    pub ops_per_channel: i64,
    /// The warps along the rows and the columns, after those along a batch if there is one.
    pub warps_per_cta: &'a [i64],
    /// The instructions side by side in one warp, along each dim. A batch's entry has no effect.
    pub rep_cluster: &'a [i64],
    /// The lanes of a warp, which are no fewer than `execution_size`.
    pub threads_per_warp: i64,
}

impl Dpas<'_> {
    /// The layout of A (`operand` 0), which is M×K, of B (1), which is K×N, or of the accumulator (2), from
    /// `register, lane, warp, block` to `dim0, dim1, …`.
    ///
    /// One instruction's matrix is dealt to the lanes in row-major order, as a 2D block load does it: A as
    /// [`block_load`](DynLinear::try_block_load), with bytes in pairs, and B in words, as
    /// [`block_load_transform`](DynLinear::try_block_load_transform). The cluster follows in registers, and
    /// then the warps, each along the columns first. The tile repeats along K first, or the accumulator's
    /// columns, and whatever lies beyond the tensor holds copies.
    ///
    /// # Errors
    /// If a parameter is outside its range above, the ranks differ, a size is no power of two, or a limit is
    /// passed. Also if the matrix of one instruction does not fill the lanes, or a row of A overfills them.
    ///
    /// ```
    /// use layout_dsl::linear::Dpas;
    ///
    /// let dpas = Dpas {
    ///     repeat_count: 8, systolic_depth: 8, execution_size: 16, ops_per_channel: 2,
    ///     warps_per_cta: &[4, 1], rep_cluster: &[1, 2], threads_per_warp: 16,
    /// };
    /// assert_eq!(dpas.try_fit(2, &[32, 32])?.apply(&[8 + 3, 5, 2, 0]), [2 * 8 + 3, 16 + 5]);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    pub const fn try_fit(&self, operand: i64, shape: &[i64]) -> Result<DynLinear, Error> {
        let operation = Operation("dpas");
        attempt!(operation.expect_range("opIdx", operand, 0, 2));
        let m = attempt!(operation.log2_within("repeatCount", self.repeat_count, 1, 8));
        let depth = attempt!(operation.log2_within("systolicDepth", self.systolic_depth, 8, 8));
        let n = attempt!(operation.log2_within("executionSize", self.execution_size, 1, 64));
        let word = attempt!(operation.log2_within("opsPerChan", self.ops_per_channel, 1, 4));
        // The axis and the bits of a lane's neighbouring elements, and the rows and columns of such runs.
        let (axis, run, rows, columns) = match operand {
            0 => (COLUMNS, word / 2, m, depth + word - word / 2),
            1 => (ROWS, word, depth, n),
            _ => (ROWS, 0, m, n),
        };
        let (threads, least) = (self.threads_per_warp, 1 << if n < columns { columns } else { n });
        let lanes = attempt!(operation.log2_within("threadsPerWarp", threads, least, 64));
        let shown = [Shown::Number("threadsPerWarp", threads)];
        attempt!(expect_filled(operation, &shown, [1 << rows, 1 << columns], threads));

        let operand = if operand == 2 { None } else { Some(operand) };
        let matrix = attempt!(Matrix::new(operation, operand, self.warps_per_cta, shape, &[]));
        attempt!(operation.expect_sizes("repCluster", self.rep_cluster, shape.len()));
        matrix.fit(&[
            (&REGISTER, axis, run),
            (&LANE, COLUMNS, columns),
            (&LANE, ROWS, lanes - columns),
            (&REGISTER, ROWS, rows + columns - lanes),
            (&REGISTER, COLUMNS, if operand.is_some() { 0 } else { matrix.bits(self.rep_cluster, COLUMNS) }),
            (&REGISTER, matrix.outer, matrix.bits(self.rep_cluster, matrix.outer)),
            matrix.warps(COLUMNS),
            matrix.warps(ROWS),
        ])
    }
}
