//! One of Intel's 2D block instructions, and the memory that it may work on.

use super::calls::Function;
use super::refusal::{Operation, Shown};
use super::{BlockOperation, DynLinear};
use crate::base::error::{Error, Why};
use crate::f2::block_loads::{Dealt, LONGEST_SIDE, block_load, expect_filled};

/// An instruction of `SPV_INTEL_2d_block_io` with its constant operands.
///
/// A lane is a work-item, and a register is one element: the elements of a packed word follow each other
/// from its low bits. This follows the extension's third revision, and is **not checked on hardware**.
///
/// ```
/// use layout_dsl::linear::{BlockIo, BlockOperation};
///
/// let load = BlockIo { operation: BlockOperation::Load, element_bytes: 2, block: [3, 12], count: 2, lanes: 16 };
/// assert_eq!(load.registers()?, 6);
/// assert_eq!(load.element(3 + 1, 5)?, Some([1, 12 + 5]));
/// assert_eq!(load.element(3 + 1, 12)?, None); // the width is padded to 16
/// # Ok::<(), layout_dsl::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockIo {
    /// The instruction. A prefetch fills no registers, and counts here as the plain load that follows it.
    pub operation: BlockOperation,
    /// The bytes of an element: 1, 2, 4 or 8.
    pub element_bytes: i64,
    /// The height and width of one block, in elements, as it lies in row-major memory.
    pub block: [i64; 2],
    /// The blocks, which lie side by side.
    pub count: i64,
    /// The size of the subgroup.
    pub lanes: i64,
}

/// The row-major memory that a [`BlockIo`] works on. A load gives zeros outside it, and a store skips that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockRegion {
    /// The address of its first byte.
    pub address: u64,
    /// The bytes of a row.
    pub width: i64,
    /// The rows.
    pub height: i64,
    /// The bytes from one row to the next.
    pub pitch: i64,
}

impl BlockIo {
    /// The layout from `register, lane` to the row `dim0` and the column `dim1` in memory.
    ///
    /// # Errors
    /// As [`DynLinear::try_block_load`] and its transformed and transposed forms, of which this is one.
    #[inline]
    pub const fn layout(&self) -> Result<DynLinear, Error> {
        self.named(block_load(self.load(), self.element_bytes, self.block, self.count, self.lanes))
    }

    /// The elements in each lane, with the padding.
    ///
    /// # Errors
    /// If the extension allows no such block: an element has another size, or over 2 bytes in a transform, a
    /// row is not whole 32-bit words, `lanes` is no power of two, or a side is 0 or longer than any region's.
    #[inline]
    pub const fn registers(&self) -> Result<i64, Error> {
        Ok(self.registers_of(&attempt!(self.dealt())) * self.count)
    }

    /// The row and the column, from the first block's corner, of what one register of one lane holds.
    ///
    /// It is `None` for padding, which a load sets to zero and a store skips, and for a lane that the last
    /// rows do not reach. Every element of the blocks is in exactly one register.
    ///
    /// # Errors
    /// As [`registers`](Self::registers), and if there is no such register or lane.
    #[inline]
    pub const fn element(&self, register: i64, lane: i64) -> Result<Option<[i64; 2]>, Error> {
        let (dealt, [height, width]) = (attempt!(self.dealt()), self.block);
        let registers = self.registers_of(&dealt);
        attempt!(self.name().expect_range("register", register, 0, registers * self.count - 1));
        attempt!(self.name().expect_range("lane", lane, 0, self.lanes - 1));
        let (unit, run) = (register % registers / dealt.packed, self.run(&dealt));
        let index = (unit / run * self.lanes + lane) * run + unit % run;
        let (line, place) = (index / dealt.line, index % dealt.line);
        let [row, column] = match self.operation {
            BlockOperation::LoadTranspose => [place, line],
            _ => [line * dealt.packed + register % dealt.packed, place],
        };
        Ok(if row < height && column < width {
            Some([row, register / registers * width + column])
        } else {
            None
        })
    }

    /// Checks the block against what Intel's Triton backend holds its hardware to take.
    /// [`BlockOperation::check`] has OpenCL's shorter list.
    ///
    /// | | element's bytes | height | bytes of all the blocks' rows | count |
    /// |---|---|---|---|---|
    /// | load | 1 to 8 | to 32 | to 64 | to 4, and to 8 / bytes |
    /// | transform | 1 or 2 | 4 / bytes to 32 | to 64 | to 4 |
    /// | transpose | 4 or 8 | to 32, and 8 for 8 bytes | to 32 | 1 |
    /// | store | 1 to 8 | to 8 | to 64 | 1 |
    /// | prefetch | 1 to 8 | to 32 | to 64 | to 4 |
    ///
    /// # Errors
    /// As [`registers`](Self::registers), and for a number that is outside the table or no power of two. But
    /// for a prefetch, also if one block does not fill the lanes. The error names the parameter.
    ///
    /// ```
    /// use layout_dsl::linear::{BlockIo, BlockOperation};
    ///
    /// let load = BlockIo { operation: BlockOperation::Load, element_bytes: 4, block: [2, 8], count: 1, lanes: 16 };
    /// assert!(load.verify().is_ok());
    /// let error = BlockIo { block: [1, 8], ..load }.verify().unwrap_err();
    /// assert!(error.to_string().ends_with("a block of 8 elements leaves some of the 16 lanes without one"));
    /// ```
    #[inline]
    pub const fn verify(&self) -> Result<(), Error> {
        let (name, dealt, bytes, [height, width]) =
            (self.name(), attempt!(self.dealt()), self.element_bytes, self.block);
        let (smallest, [lowest, highest], row, count) = match self.operation {
            BlockOperation::Load | BlockOperation::LoadTransform => {
                (1, [dealt.packed, 32], 64, if bytes == 1 { 4 } else { 8 / bytes })
            }
            BlockOperation::LoadTranspose => (4, if bytes == 8 { [8, 8] } else { [1, 32] }, 32, 1),
            BlockOperation::Store => (1, [1, 8], 64, 1),
            BlockOperation::Prefetch => (1, [1, 32], 64, 4),
        };
        attempt!(name.expect_range("bytes", bytes, smallest, 8));
        attempt!(name.log2_within("height", height, lowest, highest));
        attempt!(name.log2_within("width", width, (3 + bytes) / bytes, row / bytes));
        let room = row / bytes / width;
        attempt!(name.log2_within("count", self.count, 1, if room < count { room } else { count }));
        match self.operation {
            BlockOperation::Prefetch => Ok(()),
            _ => expect_filled(
                name,
                &[Shown::List("block", &self.block)],
                [dealt.lines, dealt.line],
                self.lanes,
            ),
        }
    }

    /// Checks the rules without which the instruction's behaviour is undefined, for the blocks whose corner
    /// is at `[row, column]` of `region`, in elements. They may hang over any edge.
    ///
    /// # Errors
    /// As [`registers`](Self::registers), and unless all of these hold. The error names the parameter.
    /// - The address is a multiple of 64.
    /// - The width is from 64 to 2²⁴ bytes, and a multiple of 4 and of an element's bytes.
    /// - The height is from 1 to 2²⁴.
    /// - The pitch is a multiple of 16, no less than the width, and as in Intel's backend at most 2²⁴.
    /// - The corner fits in 32-bit integers, and its column starts a 32-bit word.
    ///
    /// ```
    /// use layout_dsl::linear::{BlockIo, BlockOperation, BlockRegion};
    ///
    /// let load = BlockIo { operation: BlockOperation::Load, element_bytes: 2, block: [8, 16], count: 1, lanes: 16 };
    /// let matrix = BlockRegion { address: 0x1000, width: 200, height: 50, pitch: 208 };
    /// assert!(load.check_region(&matrix, [48, 96]).is_ok());
    /// let error = load.check_region(&BlockRegion { pitch: 200, ..matrix }, [0, 0]).unwrap_err();
    /// assert_eq!(error.to_string(), "block_load(pitch = 200): it must be a multiple of 16");
    /// ```
    #[inline]
    pub const fn check_region(&self, region: &BlockRegion, [row, column]: [i64; 2]) -> Result<(), Error> {
        attempt!(self.dealt());
        let (name, bytes) = (self.name(), self.element_bytes);
        if !region.address.is_multiple_of(64) {
            return name.refuse(
                &[Shown::Text("address")],
                Why::ParameterMultiple,
                [64, region.address as i64],
            );
        }
        let (first, last) = (i32::MIN as i64, i32::MAX as i64);
        let rules = [
            ("width", region.width, 64, LONGEST_SIDE, if bytes == 8 { 8 } else { 4 }),
            ("height", region.height, 1, LONGEST_SIDE, 1),
            ("pitch", region.pitch, region.width, LONGEST_SIDE, 16),
            ("row", row, first, last, 1),
            ("column", column, first, last, (3 + bytes) / bytes),
        ];
        each!(rule, 0..rules.len(), {
            let (parameter, number, least, most, factor) = rules[rule];
            attempt!(name.expect_range(parameter, number, least, most));
            attempt!(name.expect_multiple(parameter, number, factor));
        });
        Ok(())
    }

    #[inline]
    const fn load(&self) -> Function {
        match self.operation {
            BlockOperation::LoadTransform => Function::block_load_transform,
            BlockOperation::LoadTranspose => Function::block_load_transpose,
            _ => Function::block_load,
        }
    }

    #[inline]
    const fn name(&self) -> Operation {
        self.operation.table().0
    }

    const fn named<T: Copy>(&self, result: Result<T, Error>) -> Result<T, Error> {
        if let Err(error) = result { Err(error.named(self.name().0)) } else { result }
    }

    #[inline]
    const fn dealt(&self) -> Result<Dealt, Error> {
        self.named(Dealt::new(self.load(), self.element_bytes, self.block, self.count, self.lanes))
    }

    /// The neighbouring units of a line that one lane takes.
    #[inline]
    const fn run(&self, dealt: &Dealt) -> i64 {
        (dealt.line + self.lanes - 1) / self.lanes
    }

    /// Those of one block, since each block starts again at lane 0.
    #[inline]
    const fn registers_of(&self, dealt: &Dealt) -> i64 {
        (dealt.lines * dealt.line + self.lanes - 1) / self.lanes * dealt.packed
    }
}
