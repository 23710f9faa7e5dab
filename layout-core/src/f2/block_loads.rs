//! What the three loads of `SPV_INTEL_2d_block_io` leave in each lane.

use super::DynLinear;
use super::calls::Function;
use super::dims::{LANE, Name, REGISTER};
use super::fit::tensor_dim;
use super::refusal::{Operation, Shown};
use crate::base::error::{Error, Why};

const ROWS: Name = tensor_dim(0);
const COLUMNS: Name = tensor_dim(1);
/// A region of memory has no longer side, in bytes or rows.
pub(crate) const LONGEST_SIDE: i64 = 1 << 24;

impl DynLinear {
    /// What `OpSubgroup2DBlockLoadINTEL` leaves in each lane, and a store takes from it: from `register,
    /// lane` to the row `dim0` and the column `dim1` in memory. A register is one element of `bytes`.
    ///
    /// The width of `block`, which is `[height, width]`, is padded to a power of two, and a column past the
    /// true width stands for a zero. It is then dealt as by [`block_io_tile`](Self::try_block_io_tile).
    /// `count` blocks lie side by side, and follow each other in the registers.
    ///
    /// # Errors
    /// Unless `bytes` is 1, 2, 4 or 8, a row is whole 32-bit words, and `lanes` is a power of two. Also if the
    /// map is not linear: the height or `count` is no power of two, several blocks are padded, or a block does
    /// not fill the lanes. [`BlockIo::element`](crate::linear::BlockIo::element) takes those too.
    ///
    /// ```
    /// use layout_dsl::linear::DynLinear;
    ///
    /// let padded = DynLinear::try_block_load(2, [8, 12], 1, 16)?;
    /// assert_eq!(padded, DynLinear::block_io_tile(8, 16, 16));
    /// assert_eq!(DynLinear::try_block_load(2, [8, 16], 2, 16)?.apply(&[8 + 3, 5]), [3, 16 + 5]);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    #[inline]
    pub const fn try_block_load(bytes: i64, block: [i64; 2], count: i64, lanes: i64) -> Result<Self, Error> {
        block_load(Function::block_load, bytes, block, count, lanes)
    }

    /// The same for `OpSubgroup2DBlockLoadTransformINTEL`, whose result is VNNI-packed.
    ///
    /// Each 32-bit word takes one column of `4 / bytes` rows, the first row in its low bits and so in the
    /// first register. The height is padded to whole words, and those are dealt as elements are.
    ///
    /// # Errors
    /// As [`try_block_load`](Self::try_block_load), and unless `bytes` is 1 or 2.
    ///
    /// ```
    /// use layout_dsl::linear::DynLinear;
    ///
    /// let packed = DynLinear::try_block_load_transform(2, [4, 8], 1, 16)?;
    /// assert_eq!([packed.apply(&[0, 8 + 5]), packed.apply(&[1, 8 + 5])], [[2, 5], [3, 5]]);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    #[inline]
    pub const fn try_block_load_transform(
        bytes: i64,
        block: [i64; 2],
        count: i64,
        lanes: i64,
    ) -> Result<Self, Error> {
        block_load(Function::block_load_transform, bytes, block, count, lanes)
    }

    /// The same for `OpSubgroup2DBlockLoadTransposeINTEL`, which deals columns as the plain load does rows.
    ///
    /// `block` and the outputs are still those in memory. It is the height that is padded.
    ///
    /// # Errors
    /// As [`try_block_load`](Self::try_block_load), where the width must be a power of two.
    ///
    /// ```
    /// use layout_dsl::linear::DynLinear;
    ///
    /// assert_eq!(DynLinear::try_block_load_transpose(4, [16, 8], 1, 16)?.apply(&[3, 11]), [11, 3]);
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    #[inline]
    pub const fn try_block_load_transpose(
        bytes: i64,
        block: [i64; 2],
        count: i64,
        lanes: i64,
    ) -> Result<Self, Error> {
        block_load(Function::block_load_transpose, bytes, block, count, lanes)
    }
}

/// A block as it is dealt: `lines` of a power of two of units, each unit `packed` elements of one column.
#[derive(Clone, Copy)]
pub(crate) struct Dealt {
    pub lines: i64,
    pub line: i64,
    pub packed: i64,
}

impl Dealt {
    pub const fn plain([height, width]: [i64; 2]) -> Self {
        Dealt { lines: height, line: width, packed: 1 }
    }

    /// Checks all that the extension asks of a block.
    pub const fn new(
        load: Function,
        bytes: i64,
        [height, width]: [i64; 2],
        count: i64,
        lanes: i64,
    ) -> Result<Self, Error> {
        let (operation, is_packed) = (load.operation(), matches!(load, Function::block_load_transform));
        attempt!(operation.log2_within("bytes", bytes, 1, if is_packed { 2 } else { 8 }));
        attempt!(operation.expect_range("height", height, 1, LONGEST_SIDE));
        attempt!(operation.expect_range("width", width, 1, LONGEST_SIDE));
        attempt!(operation.expect_multiple("width", width, (3 + bytes) / bytes));
        attempt!(operation.expect_range("count", count, 1, LONGEST_SIDE / width));
        attempt!(operation.log2_within("lanes", lanes, 1, LONGEST_SIDE));
        let packed = if is_packed { 4 / bytes } else { 1 };
        let (lines, line) = match load {
            Function::block_load_transpose => (width, height),
            _ => ((height + packed - 1) / packed, width),
        };
        Ok(Dealt { lines, line: (line as u64).next_power_of_two() as i64, packed })
    }
}

pub(crate) const fn block_load(
    load: Function,
    bytes: i64,
    block: [i64; 2],
    count: i64,
    lanes: i64,
) -> Result<DynLinear, Error> {
    let (operation, shown) = (load.operation(), Shown::List("block", &block));
    let Dealt { lines, line, packed } = attempt!(Dealt::new(load, bytes, block, count, lanes));
    attempt!(operation.log2(shown, lines * packed));
    attempt!(expect_filled(operation, &[shown], [lines, line], lanes));
    if attempt!(operation.log2_of("count", count)) > 0 {
        // The next block starts at the true width, and not after the padding.
        attempt!(operation.log2(shown, block[1]));
    }
    let is_transposed = matches!(load, Function::block_load_transpose);
    deal(operation, Dealt { lines, line, packed }, is_transposed, count, lanes)
}

/// All the numbers are powers of two, and a block fills the lanes.
pub(crate) const fn deal(
    operation: Operation,
    block: Dealt,
    is_transposed: bool,
    count: i64,
    lanes: i64,
) -> Result<DynLinear, Error> {
    let (along, across) = if is_transposed { (&ROWS, &COLUMNS) } else { (&COLUMNS, &ROWS) };
    let (lines, line, lanes) =
        (block.lines.trailing_zeros(), block.line.trailing_zeros(), lanes.trailing_zeros());
    let (run, at_once) = (line.saturating_sub(lanes), lanes.saturating_sub(line));
    let steps: [(&Name, &Name, u32); 6] = [
        (&REGISTER, &ROWS, block.packed.trailing_zeros()),
        (&REGISTER, along, run),
        (&LANE, along, line - run),
        (&LANE, across, at_once),
        (&REGISTER, across, lines - at_once),
        (&REGISTER, &COLUMNS, count.trailing_zeros()),
    ];
    let mut tile = DynLinear::EMPTY;
    each!(step, 0..steps.len(), {
        attempt!(tile.extend(operation, steps[step].2, steps[step].0, steps[step].1));
    });
    Ok(tile)
}

pub(crate) const fn expect_filled(
    operation: Operation,
    shown: &[Shown],
    [height, width]: [i64; 2],
    lanes: i64,
) -> Result<(), Error> {
    let elements = height.saturating_mul(width);
    if elements < lanes { operation.refuse(shown, Why::BlockTooSmall, [elements, lanes]) } else { Ok(()) }
}
