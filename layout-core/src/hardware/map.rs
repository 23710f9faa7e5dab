//! The arguments of `cuTensorMapEncodeTiled`.

use super::boxes::Pieces;
use super::{Boxes, GlobalLeaf, MAP_RANK, Outline, SwizzleMode};
use crate::base::constant::gcd;
use crate::base::error::Why;
use crate::base::limits::TYPED_LEAVES;
use crate::search::{Finding, Flaw};
use core::fmt;

/// How TMA moves tiles of the global layout `G`: the arguments of `cuTensorMapEncodeTiled`.
#[doc(alias("CUtensorMap", "TmaDescriptor"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TensorMap<G> {
    pub(crate) global: G,
    swizzle: SwizzleMode,
    rank: usize,
    dims: [i64; MAP_RANK],
    strides: [i64; MAP_RANK],
    sides: [i64; MAP_RANK],
    copies: i64,
    between: Pieces,
    /// How each leaf of the global layout moves the coordinate.
    pub(crate) moves: [Move; TYPED_LEAVES],
}

/// `scale@dim`, or no move at all if there is no `dim`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub dim: Option<u8>,
    pub scale: i64,
    pub is_static: bool,
}

impl<G> TensorMap<G> {
    /// `known` is what `boxes` was made from, and `whole` the same with all its values.
    pub(crate) fn of(global: G, boxes: &Boxes, known: &Outline, whole: &Outline) -> Finding<Self> {
        boxes.check(whole)?;
        let (rank, moves) =
            (boxes.rank.min(MAP_RANK), [Move { dim: None, scale: 0, is_static: true }; TYPED_LEAVES]);
        let (swizzle, copies, dims, strides, sides) =
            (boxes.swizzle, boxes.copies, [1; MAP_RANK], [0; MAP_RANK], [1; MAP_RANK]);
        let mut map =
            TensorMap { global, swizzle, rank, dims, strides, sides, copies, between: boxes.between, moves };
        let values = |leaf: usize| {
            let GlobalLeaf { extent, stride, .. } = whole.leaves[leaf];
            (extent.unwrap_or(1), stride.unwrap_or(0))
        };
        for dim in 0..rank {
            // The last dimension takes all leaves that are left.
            let leaves = &boxes.dims[dim..if dim + 1 == rank { boxes.rank } else { dim + 1 }];
            let unit = leaves.iter().fold(0, |unit, &(leaf, _)| gcd(unit, values(leaf).1));
            let is_static =
                leaves.len() == 1 || leaves.iter().all(|&(leaf, _)| known.leaves[leaf].stride.is_some());
            for &(leaf, _) in leaves {
                let (extent, stride) = values(leaf);
                let scale = if leaves.len() == 1 { 1 } else { stride / unit.max(1) };
                map.dims[dim] = map.dims[dim].saturating_add((extent - 1).saturating_mul(scale));
                map.moves[leaf] = Move { dim: Some(dim as u8), scale, is_static };
                if map.dims[dim] > 1 << 32 {
                    return Err(
                        Flaw::new(Why::MapExtent, map.dims[dim], 0).number(whole.leaves[leaf].mode as i64)
                    );
                }
            }
            (map.strides[dim], map.sides[dim]) = (unit * boxes.bits / 8, leaves[0].1);
        }
        Ok(map)
    }

    pub(crate) fn over<H>(&self, global: H) -> TensorMap<H> {
        let TensorMap { swizzle, rank, dims, strides, sides, copies, between, moves, .. } = *self;
        TensorMap { global, swizzle, rank, dims, strides, sides, copies, between, moves }
    }

    /// The swizzle of shared memory.
    pub fn swizzle(&self) -> SwizzleMode {
        self.swizzle
    }

    /// The extents of its one to five dimensions in elements, the innermost first.
    pub fn dims(&self) -> &[i64] {
        &self.dims[..self.rank]
    }

    /// The strides in bytes, of all dimensions but the first.
    pub fn strides(&self) -> &[i64] {
        &self.strides[1..self.rank]
    }

    /// The sides of the box that one instruction moves, in elements.
    #[doc(alias = "box")]
    pub fn sides(&self) -> &[i64] {
        &self.sides[..self.rank]
    }

    /// The instructions that each block issues for a tile.
    pub fn copies(&self) -> i64 {
        self.copies
    }

    /// Of each box of a tile: its offset in shared memory before the swizzle, and what it adds to the tile's
    /// coordinates. Blocks that share the tile take them in turn.
    pub fn boxes(&self) -> impl Iterator<Item = (i64, [i64; 5])> {
        (0..self.between.volume()).map(|index| {
            let ((offset, along), mut coordinates) = (self.between.corner(index), [0; MAP_RANK]);
            for (count, step) in along.into_iter().zip(self.moves) {
                coordinates[usize::from(step.dim.unwrap_or(0))] += count * step.scale;
            }
            (offset, coordinates)
        })
    }
}

impl<G> fmt::Display for TensorMap<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tma({:?},rank({})", self.swizzle, self.rank)?;
        for (name, numbers) in [
            ("dims", self.dims()),
            ("strides", self.strides()),
            ("box", self.sides()),
            ("copies", &[self.copies]),
        ] {
            write!(f, ",{name}(")?;
            for (index, number) in numbers.iter().enumerate() {
                write!(f, "{}{number}", if index == 0 { "" } else { "," })?;
            }
            f.write_str(")")?;
        }
        f.write_str(")")
    }
}
