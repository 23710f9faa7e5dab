//! Triton's encodings for NVIDIA's tensor cores.

use super::DynLinear;
use super::dims::{LANE, OFFSET, REGISTER};
use super::fit::Target;
use super::matrix::{COLUMNS, Matrix, ROWS};
use super::refusal::{Operation, Shown};
use crate::base::error::{Error, Why};
use crate::base::limits::LINEAR_DIMS;

/// Triton's `nvidia_mma` encoding: the accumulator of `mma.sync` or of wgmma, and their operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NvidiaMma<'a> {
    /// 2 for `mma.sync`, and 3 for wgmma.
    pub version: i64,
    /// The warps along the rows and the columns. In version 2, those along a batch may come first.
    pub warps_per_cta: &'a [i64],
    /// One warp's share of an instruction: `[16, 8]` or `[8, 8]` in version 2, after a 1 if there is a
    /// batch, and `[16, N, K]` in version 3.
    pub instr_shape: &'a [i64],
}

impl NvidiaMma<'_> {
    /// The accumulator's layout, from `register, lane, warp, block` to `dim0, dim1, …`.
    ///
    /// In each 8×8 piece, lane `4·r + c` holds the columns `2·c` and `2·c + 1` of row `r`. Warps count
    /// along the columns first in version 2, and down the rows first in version 3. The tile repeats in
    /// further registers, along the columns first, and whatever lies beyond the tensor holds copies.
    /// `cga` is as in [`Blocked::try_fit`](super::Blocked::try_fit).
    ///
    /// # Errors
    /// If the version is another, the ranks differ, a size is no power of two, the instruction is under
    /// 8×8, `cga` leaves a share to no block, or a limit is passed. The error names the parameter.
    ///
    /// ```
    /// use layout_dsl::linear::NvidiaMma;
    ///
    /// let mma = NvidiaMma { version: 2, warps_per_cta: &[2, 2], instr_shape: &[16, 8] };
    /// assert_eq!(mma.try_fit(&[32, 16], &[])?.apply(&[3, 4 * 5 + 2, 1, 0]), [8 + 5, 8 + 2 * 2 + 1]);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    #[inline]
    pub const fn try_fit(&self, shape: &[i64], cga: &[&[i64]]) -> Result<DynLinear, Error> {
        self.layout(None, 2, shape, cga)
    }

    /// The layout of A (`operand` 0), which is M×K, or of B (1), which is K×N: `nvidia_dot_operand` in
    /// the notation.
    ///
    /// Lane `4·r + c` holds the `c`th run of `k_width` elements along K, in row `r` of A or column `r` of
    /// B. Each warp and block holds all of K for its part of the accumulator, whose `cga` this takes.
    /// The tile repeats along K first. With the `k_width` that fills 32 bits, these are the fragments of
    /// the PTX manual.
    ///
    /// # Errors
    /// As [`try_fit`](Self::try_fit), and for B in version 3, which is never in registers.
    ///
    /// ```
    /// use layout_dsl::linear::NvidiaMma;
    ///
    /// let mma = NvidiaMma { version: 2, warps_per_cta: &[1, 1], instr_shape: &[16, 8] };
    /// assert_eq!(mma.try_fit_operand(1, 2, &[16, 8], &[])?.apply(&[1, 4 * 5 + 2, 0, 0]), [2 * 2 + 1, 5]);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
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
        let operation = Operation(if operand.is_some() { "nvidia_dot_operand" } else { "nvidia_mma" });
        attempt!(operation.expect_range("version", self.version, 2, 3));
        let mut matrix = attempt!(Matrix::new(operation, operand, self.warps_per_cta, shape, cga));
        let (is_wgmma, rank) = (self.version == 3, shape.len());
        attempt!(operation.expect_sizes("instrShape", self.instr_shape, if is_wgmma { 3 } else { rank }));
        if is_wgmma {
            attempt!(operation.expect_entries("warpsPerCTA", self.warps_per_cta, 2));
        }
        // The 8×8 pieces of one instruction.
        let down = attempt!(operation.log2_within("M", self.instr_shape[rank - 2], 8, 256)) - 3;
        let across = attempt!(operation.log2_within("N", self.instr_shape[rank - 1], 8, 256)) - 3;
        let (run, outer_pieces, inner_pieces) = match operand {
            None => (1, down, across),
            Some(operand) => {
                attempt!(operation.expect_range("opIdx", operand, 0, !is_wgmma as i64));
                matrix.target = attempt!(matrix.target.whole_along(rank - 1 - operand as usize));
                // Only the 8×8 instruction of f64 has a single piece along K.
                (
                    attempt!(operation.log2_of("kWidth", k_width)),
                    if operand == 0 { down } else { 0 },
                    (down > 0) as u32,
                )
            }
        };
        let (first, second) = if is_wgmma { (ROWS, COLUMNS) } else { (COLUMNS, ROWS) };
        matrix.fit(&[
            (&REGISTER, matrix.inner, run),
            (&LANE, matrix.inner, 2),
            (&LANE, matrix.outer, 3),
            (&REGISTER, matrix.outer, outer_pieces),
            (&REGISTER, matrix.inner, inner_pieces),
            matrix.warps(first),
            matrix.warps(second),
        ])
    }
}

/// Triton's `nvmma_shared` encoding: shared memory as TMA fills it and wgmma reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NvmmaShared {
    /// The bytes of a swizzled line: 32, 64 or 128, or 0 for no swizzle.
    pub swizzling_byte_width: i64,
    /// The bits of an element.
    pub element_bit_width: i64,
    /// Whether the first dim is contiguous, and not the last.
    pub transposed: bool,
    /// Whether every 8 bytes of 4-bit values in a swizzled line have 8 of padding after them. An element
    /// is then one byte, and an offset in the padding gives the element 8 bytes before it.
    pub fp4_padded: bool,
}

/// The log₂ of the most elements along a side of TMA's box.
const BOX_BITS: u32 = 8;

impl NvmmaShared {
    /// The layout from `offset, block` to `dim0, dim1, …` for a tensor of `shape`.
    ///
    /// Memory is a row of boxes, with at most 256 elements a side. A swizzled box is one line wide, and the
    /// 16-byte units of a line are XORed with the bits of the byte offset from 128 up, as by CuTe's
    /// `Sw<B,4,3>`. Swizzled boxes count along the first dim first, and others along the last. `cga` is as
    /// in [`Blocked::try_fit`](super::Blocked::try_fit).
    ///
    /// # Errors
    /// If a line has another width, an element is no power of two from 4 to 128 bits, a block's share is less
    /// than 8 swizzled lines, `cga` leaves a share to no block, or a limit is passed. A swizzle needs rank 2
    /// or more, and a transposed tensor with none has at most rank 2.
    ///
    /// ```
    /// use layout_dsl::linear::NvmmaShared;
    ///
    /// let shared = NvmmaShared { swizzling_byte_width: 128, element_bit_width: 16, transposed: false, fp4_padded: false };
    /// assert_eq!(shared.try_fit(&[16, 128], &[])?.apply(&[16 * 64 + 3 * 64, 0]), [3, 64 + 3 * 8]);
    /// assert!(shared.try_fit(&[16, 32], &[]).is_err());
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    pub const fn try_fit(&self, shape: &[i64], cga: &[&[i64]]) -> Result<DynLinear, Error> {
        let (operation, rank, bytes) = (Operation("nvmma_shared"), shape.len(), self.swizzling_byte_width);
        let (is_swizzled, padding) = (bytes != 0, self.fp4_padded as u32);
        if is_swizzled {
            attempt!(operation.log2_within("swizzlingByteWidth", bytes, 32, 128));
        }
        let (least, most) = if self.fp4_padded { (8, 8) } else { (4, 128) };
        let element = attempt!(operation.log2_within("elementBitWidth", self.element_bit_width, least, most));
        // Past rank 2, Triton 3.9 gives a transposed box with no swizzle more offsets than elements.
        let most = if self.transposed && !is_swizzled { 2 } else { LINEAR_DIMS as i64 };
        attempt!(operation.expect_range("rank", rank as i64, 1 + is_swizzled as i64, most));
        let target = attempt!(Target::of_rank(operation, rank, shape, cga));
        let (part, contiguous) = (&target.part, if self.transposed { 0 } else { rank - 1 });
        let line = if is_swizzled { bytes.trailing_zeros() + 3 - element } else { BOX_BITS } - padding;

        // One box with no swizzle, in which offset bit i is packed bit i.
        let mut plain = DynLinear::EMPTY;
        each!(index, 0..rank, {
            let (dim, most) = ((contiguous + rank - index) % rank, if index == 0 { line } else { BOX_BITS });
            let bits = if part.bits(dim) < most { part.bits(dim) } else { most };
            attempt!(plain.extend(operation, bits, &OFFSET, part.name(dim)));
        });
        let mut share = plain;
        if is_swizzled {
            // The lines of a transposed box count along the last dim of the tensor, and take the top bits.
            let total = plain.outs.total_bits();
            let lines = if self.transposed { plain.outs.bits(1) } else { total - plain.outs.bits(0) };
            if part.bits(contiguous) < line || lines < 3 {
                let numbers = if lines < 3 { [1 << lines, 8] } else { [part.size(contiguous), 1 << line] };
                return operation.refuse(&[Shown::List("shape", shape)], Why::BelowSwizzle, numbers);
            }
            share = DynLinear::onto(plain.outs);
            attempt!(share.push_in(operation, &OFFSET));
            each!(bit, 0..total, {
                if bit == 3 && self.fp4_padded {
                    attempt!(share.push_column(operation, 0));
                }
                let basis = if bit < line {
                    1 << bit
                } else if bit < line + lines {
                    let unit = if bit < line + 3 { (bytes << (bit - line)) / 128 } else { 0 };
                    1 << (bit - line + total - lines) | (unit as u64) << (7 - element - padding)
                } else {
                    1 << (bit - lines)
                };
                attempt!(share.push_column(operation, basis));
            });
        }
        each!(index, 0..rank, {
            let dim = if is_swizzled { index } else { rank - 1 - index };
            let missing = part.bits(dim) - plain.outs.bits_of(part.name(dim));
            attempt!(share.extend(operation, missing, &OFFSET, part.name(dim)));
        });
        target.spread(&share)
    }
}
