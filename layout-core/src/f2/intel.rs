//! Intel's Subgroup 2D Block encoding.

use super::DynLinear;
use super::block_loads::{Dealt, deal, expect_filled};
use super::dims::WARP;
use super::fit::{Target, expect_order, tensor_dim};
use super::product::line;
use super::refusal::{Operation, Shown};
use super::scanner::Scanner;
use crate::base::error::{Error, Why};
use core::fmt;

pub(crate) const SUBGROUP_2D_BLOCK: Operation = Operation("subgroup_2d_block");
const LANES: i64 = 16;

/// Which register of which lane of which warp holds each element after Intel's 2D block loads.
///
/// A lane is a work-item and a warp a subgroup. A register holds one element: packing into words
/// is not modelled. Intel's attribute has no transposed or VNNI form: for those, see
/// [`BlockIo`](crate::linear::BlockIo). These layouts are checked against
/// the answers that Intel and Khronos publish, **not on hardware**.
///
/// It prints and parses as the attribute of Intel's Triton backend. Parsing also verifies.
///
/// ```
/// use layout_dsl::linear::Subgroup2DBlock;
///
/// let text = "#triton_intel_gpu.subgroup_2d_block<{warpsPerCTA = [8, 4], instrShape = [32, 16], \
///             numBlocks=2, order=[1, 0], kWidth=2, threadsPerWarp=16}>";
/// let encoding: Subgroup2DBlock = text.parse()?;
/// assert_eq!(encoding.instr_shape, [32, 16]);
/// assert_eq!(encoding.to_string(), text);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subgroup2DBlock {
    /// The warps along the rows and the columns.
    pub warps_per_cta: [i64; 2],
    /// The height and width of one block, in elements, as it lies in row-major memory.
    pub instr_shape: [i64; 2],
    /// The blocks that one instruction loads, side by side.
    pub num_blocks: i64,
    /// Warps hold copies along `order[0]`: `[1, 0]` for a matmul's A and `[0, 1]` for its B.
    pub order: [i64; 2],
    /// The bytes of one element. It has no effect on the layout.
    pub k_width: i64,
    /// The lanes of a warp.
    pub threads_per_warp: i64,
}

impl Subgroup2DBlock {
    /// Checks that the parameters describe a layout. Whether an instruction can load such a block
    /// is for [`check_block_size`](Self::check_block_size).
    ///
    /// # Errors
    /// As in Intel's verifier, unless `k_width` is 1, 2 or 4 and `threads_per_warp` is 16. Beyond
    /// it, if `order` is no permutation, a size or count is no power of two, or a block has fewer
    /// elements than a warp has lanes. The error names the parameter.
    ///
    /// ```
    /// use layout_dsl::linear::Subgroup2DBlock;
    ///
    /// let encoding = Subgroup2DBlock {
    ///     warps_per_cta: [8, 4], instr_shape: [32, 16], num_blocks: 2, order: [1, 0], k_width: 2, threads_per_warp: 16,
    /// };
    /// assert!(encoding.verify().is_ok());
    /// let error = Subgroup2DBlock { k_width: 3, ..encoding }.verify().unwrap_err();
    /// assert_eq!(error.to_string(), "subgroup_2d_block(kWidth = 3): it must be 1, 2 or 4");
    /// ```
    pub const fn verify(&self) -> Result<(), Error> {
        let operation = SUBGROUP_2D_BLOCK;
        attempt!(operation.expect_sizes("warpsPerCTA", &self.warps_per_cta, 2));
        attempt!(operation.expect_sizes("instrShape", &self.instr_shape, 2));
        attempt!(operation.log2_of("numBlocks", self.num_blocks));
        attempt!(expect_order(operation, &self.order));
        if !matches!(self.k_width, 1 | 2 | 4) {
            return operation.refuse(
                &[Shown::Number("kWidth", self.k_width)],
                Why::KWidth,
                [self.k_width, 0],
            );
        }
        if self.threads_per_warp != LANES {
            let shown = Shown::Number("threadsPerWarp", self.threads_per_warp);
            return operation.refuse(&[shown], Why::SubgroupSize, [LANES, self.threads_per_warp]);
        }
        expect_filled(operation, &[Shown::List("instrShape", &self.instr_shape)], self.instr_shape, LANES)
    }

    /// The layout from `register, lane, warp, block` to `dim0, dim1` for a tensor of `shape`.
    ///
    /// A tile smaller than the tensor repeats in further registers, down the rows first.
    /// Registers, lanes and warps beyond the tensor hold copies. `cga` is as in
    /// [`Blocked::try_fit`](super::Blocked::try_fit).
    ///
    /// # Errors
    /// If [`verify`](Self::verify) refuses, `shape` is not two powers of two, `cga` leaves a share
    /// to no block, or a limit is passed.
    ///
    /// ```
    /// use layout_dsl::linear::Subgroup2DBlock;
    ///
    /// let encoding = Subgroup2DBlock {
    ///     warps_per_cta: [8, 4], instr_shape: [32, 16], num_blocks: 2, order: [1, 0], k_width: 2, threads_per_warp: 16,
    /// };
    /// assert_eq!(encoding.try_fit(&[256, 32], &[])?.apply(&[37, 5, 13, 0]), [101, 21]);
    /// assert!(encoding.try_fit(&[256], &[]).is_err());
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    pub const fn try_fit(&self, shape: &[i64], cga: &[&[i64]]) -> Result<DynLinear, Error> {
        let operation = SUBGROUP_2D_BLOCK;
        attempt!(self.verify());
        let target = attempt!(Target::new(operation, &self.order, shape, cga));
        let mut tile =
            attempt!(deal(operation, Dealt::plain(self.instr_shape), false, self.num_blocks, LANES));
        each!(step, 0..2, {
            let dim = 1 - step;
            let bits = self.warps_per_cta[dim as usize].trailing_zeros();
            let shift = if dim == self.order[0] { None } else { Some(0) };
            let warps = attempt!(line(operation, bits, shift, &WARP, &tensor_dim(dim)));
            tile = attempt!(tile.times(operation, &warps));
        });
        target.spread(&attempt!(target.cover(&tile)))
    }
}

impl DynLinear {
    /// How one 2D block load deals a block to `lanes` lanes: from `register, lane` to `dim0, dim1`.
    ///
    /// The lanes split a row evenly, each taking neighbouring columns. If there are more lanes
    /// than columns, they take several rows at once. [`try_block_load`](Self::try_block_load)
    /// adds padding and further blocks, and has transposed and packed forms.
    ///
    /// # Errors
    /// If a parameter is no power of two, the block has fewer elements than lanes, or it is past
    /// the limit.
    ///
    /// ```
    /// use layout_dsl::linear::DynLinear;
    ///
    /// let tile = DynLinear::try_block_io_tile(2, 8, 4)?;
    /// assert_eq!(tile.to_string(), "linear(register((0,1),(1,0)),lane((0,2),(0,4)),out(dim0(2),dim1(8)))");
    /// assert!(DynLinear::try_block_io_tile(1, 8, 16).is_err());
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    pub const fn try_block_io_tile(height: i64, width: i64, lanes: i64) -> Result<Self, Error> {
        let operation = Operation("block_io_tile");
        attempt!(operation.log2_of("height", height));
        attempt!(operation.log2_of("width", width));
        attempt!(operation.log2_of("lanes", lanes));
        let shown = [Shown::Number("height", height), Shown::Number("width", width)];
        attempt!(expect_filled(operation, &shown, [height, width], lanes));
        deal(operation, Dealt::plain([height, width]), false, 1, lanes)
    }
}

impl fmt::Display for Subgroup2DBlock {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { warps_per_cta, instr_shape, num_blocks, order, k_width, threads_per_warp } = self;
        let ([warp_rows, warp_columns], [height, width], [first, second]) =
            (warps_per_cta, instr_shape, order);
        write!(
            f,
            "#triton_intel_gpu.subgroup_2d_block<{{warpsPerCTA = [{warp_rows}, {warp_columns}], \
             instrShape = [{height}, {width}], numBlocks={num_blocks}, order=[{first}, {second}], \
             kWidth={k_width}, threadsPerWarp={threads_per_warp}}}>"
        )
    }
}

/// Takes the six keys in any order, with any spacing, and the dialect's short name `ttig` too.
impl core::str::FromStr for Subgroup2DBlock {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        const KEYS: [&str; 6] =
            ["warpsPerCTA", "instrShape", "numBlocks", "order", "kWidth", "threadsPerWarp"];
        let operation = SUBGROUP_2D_BLOCK;
        let mut scanner = Scanner::new(operation, text);
        if !scanner.take("#ttig.subgroup_2d_block") {
            scanner.expect("#triton_intel_gpu.subgroup_2d_block")?;
        }
        scanner.expect("< {")?;
        let mut values = [None; KEYS.len()];
        while let Some(missing) = values.iter().position(Option::is_none) {
            let is_first = values.iter().all(Option::is_none);
            if !is_first && !scanner.take(",") {
                return scanner.expected(KEYS[missing]);
            }
            let Some(key) = KEYS.iter().position(|key| scanner.take(key)) else {
                return scanner.expected(KEYS[missing]);
            };
            scanner.expect("=")?;
            let value = if matches!(KEYS[key], "warpsPerCTA" | "instrShape" | "order") {
                let list = scanner.numbers("[", "]")?;
                operation.expect_entries(KEYS[key], &list, 2)?;
                [list[0], list[1]]
            } else {
                [scanner.number()?, 0]
            };
            if values[key].replace(value).is_some() {
                return operation.refuse(&[Shown::Text(KEYS[key])], Why::RepeatedName, [0, 0]);
            }
        }
        scanner.expect("} >")?;
        scanner.finish()?;
        let [warps_per_cta, instr_shape, [num_blocks, _], order, [k_width, _], [threads_per_warp, _]] =
            values.map(Option::unwrap_or_default);
        let encoding =
            Subgroup2DBlock { warps_per_cta, instr_shape, num_blocks, order, k_width, threads_per_warp };
        encoding.verify().map(|()| encoding)
    }
}
