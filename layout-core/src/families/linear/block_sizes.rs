//! The blocks that Intel's 2D block instructions take.

use super::Subgroup2DBlock;
use super::refusal::{Operation, Shown};
use crate::base::error::{Error, Why};

/// An instruction of `SPV_INTEL_2d_block_io`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlockOperation {
    /// `OpSubgroup2DBlockLoadINTEL`
    Load,
    /// `OpSubgroup2DBlockLoadTransformINTEL`, which packs rows into words (VNNI).
    LoadTransform,
    /// `OpSubgroup2DBlockLoadTransposeINTEL`. Its block is measured in memory, before transposing.
    LoadTranspose,
    /// `OpSubgroup2DBlockStoreINTEL`
    Store,
    /// `OpSubgroup2DBlockPrefetchINTEL`
    Prefetch,
}

/// Bytes an element, and the widths, heights and counts that go with it. All are powers of two,
/// so a set of them is their OR.
type Row = [i64; 4];

const UP_TO_8: i64 = 1 | 2 | 4 | 8;
const UP_TO_32: i64 = UP_TO_8 | 16 | 32;
const LOADS: [Row; 5] = [
    [1, 32, UP_TO_32, 1 | 2],
    [1, 16, 8 | 16 | 32, 4],
    [2, 16, UP_TO_32, 1 | 2],
    [4, 8, UP_TO_32, 1 | 2],
    [4, 16, UP_TO_32, 1],
];

impl BlockOperation {
    #[inline]
    pub(super) const fn table(self) -> (Operation, &'static [Row]) {
        match self {
            Self::Load => (Operation("block_load"), &LOADS),
            Self::LoadTransform => {
                (Operation("block_load_transform"), &[[1, 16, 32, 1 | 2 | 4], [2, 16, 16 | 32, 1 | 2]])
            }
            Self::LoadTranspose => (Operation("block_load_transpose"), &[[4, 8, 16 | 32, 1]]),
            Self::Store => (Operation("block_store"), &[[1, 16 | 32, UP_TO_8, 1], [2 | 4, 16, UP_TO_8, 1]]),
            Self::Prefetch => (
                Operation("block_prefetch"),
                &[LOADS[0], LOADS[1], [1, 16, 32, 1 | 2], LOADS[2], LOADS[3], LOADS[4]],
            ),
        }
    }

    /// Checks that the instruction takes `count` blocks of `[height, width]` elements at once.
    ///
    /// `SPV_INTEL_2d_block_io` leaves the sizes to the client API. These are OpenCL's, from
    /// version 1.1.0 of `cl_intel_subgroup_2d_block_io`. A device may take more, and
    /// [`BlockIo::verify`](super::BlockIo::verify) has the rules of Intel's Triton backend.
    ///
    /// # Errors
    /// For the first of the element size, width, height and count that the table does not allow.
    ///
    /// ```
    /// use layout_dsl::{Why, linear::BlockOperation};
    ///
    /// assert!(BlockOperation::Load.check(2, [32, 16], 2).is_ok());
    /// assert_eq!(BlockOperation::Load.check(2, [64, 16], 2).unwrap_err().why(), Why::BlockHeight);
    /// assert_eq!(BlockOperation::Store.check(2, [8, 16], 2).unwrap_err().why(), Why::BlockCount);
    /// ```
    #[inline]
    pub const fn check(self, element_bytes: i64, [height, width]: [i64; 2], count: i64) -> Result<(), Error> {
        let ((operation, rows), block) = (self.table(), [element_bytes, width, height, count]);
        // For each column, what the rows allow that match all the columns before it.
        let mut allowed = [0; 4];
        each!(row, 0..rows.len(), {
            each!(column, 0..block.len(), {
                allowed[column] |= rows[row][column];
                if !holds(rows[row][column], block[column]) {
                    break;
                }
            });
        });
        let sides = [height, width];
        let shape = [Shown::List("instrShape", &sides)];
        if !holds(allowed[0], element_bytes) {
            operation.refuse(
                &[Shown::Number("kWidth", element_bytes)],
                Why::NoBlockOperation,
                [element_bytes, 0],
            )
        } else if !holds(allowed[1], width) {
            operation.refuse(&shape, Why::BlockWidth, [width, element_bytes])
        } else if !holds(allowed[2], height) {
            operation.refuse(&shape, Why::BlockHeight, [height, 1 << allowed[2].ilog2()])
        } else if !holds(allowed[3], count) {
            operation.refuse(
                &[Shown::Number("numBlocks", count)],
                Why::BlockCount,
                [count, 1 << allowed[3].ilog2()],
            )
        } else {
            Ok(())
        }
    }
}

#[inline]
const fn holds(set: i64, value: i64) -> bool {
    value.count_ones() == 1 && set & value != 0
}

impl Subgroup2DBlock {
    /// Checks that `operation` takes this encoding's blocks, with elements of `k_width` bytes.
    ///
    /// # Errors
    /// As [`verify`](Self::verify), and then as [`BlockOperation::check`]. So a 4-byte block of 1×8 is
    /// refused: OpenCL lists it, but it fills only half of the lanes, and Intel's backend does not take it.
    ///
    /// ```
    /// use layout_dsl::linear::{BlockOperation, Subgroup2DBlock};
    ///
    /// let encoding = Subgroup2DBlock {
    ///     warps_per_cta: [1, 1], instr_shape: [64, 16], num_blocks: 1, order: [1, 0], k_width: 2, threads_per_warp: 16,
    /// };
    /// assert!(encoding.verify().is_ok());
    /// let error = encoding.check_block_size(BlockOperation::Load).unwrap_err();
    /// assert!(error.to_string().ends_with("no block 64 high at this width; the highest is 32"));
    /// ```
    #[inline]
    pub const fn check_block_size(&self, operation: BlockOperation) -> Result<(), Error> {
        attempt!(self.verify());
        operation.check(self.k_width, self.instr_shape, self.num_blocks)
    }
}
