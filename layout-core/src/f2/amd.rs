//! Triton's encoding for AMD's matrix cores.

use super::DynLinear;
use super::dims::{LANE, REGISTER};
use super::matrix::{COLUMNS, Matrix, ROWS};
use super::refusal::{Operation, Shown};
use crate::base::error::{Error, Why};

/// The log₂ of a warp's 64 lanes.
const LANE_BITS: u32 = 6;

/// Triton's `amd_mfma` encoding: the accumulator of an MFMA instruction on 64 lanes, and its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AmdMfma<'a> {
    /// The generation of CDNA, up to 4. It has no effect on the layout.
    pub version: i64,
    /// The warps along the rows and the columns, after those along a batch if there is one.
    pub warps_per_cta: &'a [i64],
    /// The instruction's M, N and perhaps K, which has no effect on the layout.
    pub instr_shape: &'a [i64],
    /// Whether lanes run down the accumulator's rows, as when A and B change places.
    pub transposed: bool,
    /// The instructions side by side in one warp, along each dim. Empty means one.
    pub tiles_per_warp: &'a [i64],
    /// The bits of an element of the accumulator: 32 or 64.
    pub element_bit_width: i64,
}

impl AmdMfma<'_> {
    /// The accumulator's layout, from `register, lane, warp, block` to `dim0, dim1, …`.
    ///
    /// Lane `l` holds column `l % N`. Runs of 4 rows, or single rows of 64-bit elements, go round the
    /// `64 / N` groups of lanes. Warps count along the columns first, and so do repetitions. Whatever lies
    /// beyond the tensor holds copies. `cga` is as in [`Blocked::try_fit`](super::Blocked::try_fit).
    ///
    /// # Errors
    /// If Triton has no such version, instruction or width, the ranks differ, a size is no power of two,
    /// `cga` leaves a share to no block, or a limit is passed. The error names the parameter.
    ///
    /// ```
    /// use layout_dsl::linear::AmdMfma;
    ///
    /// let mfma = AmdMfma {
    ///     version: 3, warps_per_cta: &[1, 1], instr_shape: &[32, 32, 8], transposed: false,
    ///     tiles_per_warp: &[], element_bit_width: 32,
    /// };
    /// assert_eq!(mfma.try_fit(&[32, 32], &[])?.apply(&[4 + 1, 32 + 7, 0, 0]), [8 + 4 + 1, 7]);
    /// assert_eq!(mfma.try_fit_operand(0, 4, &[32, 8], &[])?.apply(&[1, 32 + 7, 0, 0]), [7, 4 + 1]);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    #[inline]
    pub const fn try_fit(&self, shape: &[i64], cga: &[&[i64]]) -> Result<DynLinear, Error> {
        self.layout(None, 0, shape, cga)
    }

    /// The layout of A (`operand` 0), which is M×K, or of B (1), which is K×N: `amd_dot_operand` in the
    /// notation.
    ///
    /// Lane `l` holds row `l % M` of A, or column `l % N` of B, and runs of `k_width` elements along K go
    /// round the groups of lanes. Each warp holds all of its block's K for its part of the accumulator. Unlike
    /// for NVIDIA, Triton applies `cga` to the operand as it is, so it may split K.
    ///
    /// # Errors
    /// As [`try_fit`](Self::try_fit).
    #[inline]
    pub const fn try_fit_operand(
        &self,
        operand: i64,
        k_width: i64,
        shape: &[i64],
        cga: &[&[i64]],
    ) -> Result<DynLinear, Error> {
        self.layout(Some(operand), k_width, shape, cga)
    }

    pub(crate) const fn layout(
        &self,
        operand: Option<i64>,
        k_width: i64,
        shape: &[i64],
        cga: &[&[i64]],
    ) -> Result<DynLinear, Error> {
        let operation = Operation(if operand.is_some() { "amd_dot_operand" } else { "amd_mfma" });
        attempt!(operation.expect_range("version", self.version, 0, 4));
        let element = attempt!(operation.log2_within("elementBitWidth", self.element_bit_width, 32, 64));
        let matrix = attempt!(Matrix::new(operation, operand, self.warps_per_cta, shape, cga));
        let (tiles, instruction) = (self.tiles_per_warp, self.instr_shape);
        attempt!(operation.expect_sizes(
            "tilesPerWarp",
            tiles,
            if tiles.is_empty() { 0 } else { shape.len() }
        ));
        attempt!(operation.expect_sizes(
            "instrShape",
            instruction,
            if instruction.len() == 2 { 2 } else { 3 }
        ));
        let (m, n) = (instruction[0].trailing_zeros(), instruction[1].trailing_zeros());
        if !matches!(
            (m, n, self.transposed || operand.is_some()),
            (5, 5, _) | (4, 4, _) | (2, 6, _) | (6, 2, true)
        ) {
            return operation.refuse(&[Shown::List("instrShape", instruction)], Why::MfmaShape, [0, 0]);
        }

        let (inner, outer) = (matrix.inner, matrix.outer);
        if operand.is_some() {
            let (run, lanes) =
                (attempt!(operation.log2_of("kWidth", k_width)), if outer == ROWS { m } else { n });
            let rest = matrix.bits(shape, inner).saturating_sub(run + LANE_BITS - lanes);
            // The long side of a 4×64 instruction has 16 runs in each lane, however short K is.
            return matrix.fit(&[
                (&REGISTER, inner, run),
                (&LANE, outer, lanes),
                (&LANE, inner, LANE_BITS - lanes),
                (&REGISTER, inner, if lanes == LANE_BITS && rest < 4 { 4 } else { rest }),
                (&REGISTER, outer, matrix.bits(tiles, outer)),
                matrix.warps(COLUMNS),
                matrix.warps(ROWS),
            ]);
        }
        let (along_lanes, lanes, along_runs) =
            if self.transposed { (ROWS, m, COLUMNS) } else { (COLUMNS, n, ROWS) };
        let (run, columns) =
            (if element == 6 { 0 } else { 2 }, n + matrix.bits(tiles, COLUMNS) + matrix.warps(COLUMNS).2);
        matrix.fit(&[
            (&REGISTER, along_runs, run),
            (&LANE, along_lanes, lanes),
            (&LANE, along_runs, LANE_BITS - lanes),
            (&REGISTER, along_runs, m + n - LANE_BITS - run),
            (&REGISTER, COLUMNS, matrix.bits(tiles, COLUMNS)),
            matrix.warps(COLUMNS),
            (&REGISTER, COLUMNS, matrix.bits(shape, COLUMNS).saturating_sub(columns)),
            (&REGISTER, ROWS, matrix.bits(tiles, ROWS)),
            matrix.warps(ROWS),
        ])
    }
}
