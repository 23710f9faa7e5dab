//! How TMA moves a tile: the dimensions, the box and the copies. Only static values decide them.

use super::swizzle::{Advice, SwizzleMode};
use crate::base::error::Why;
use crate::base::limits::TYPED_LEAVES;
use crate::search::{Budget, Finding, FlatLayout, Flaw};

/// The dimensions that a tensor map can have.
pub const MAP_RANK: usize = 5;
const LONGEST_SIDE: i64 = 256;

/// A leaf of the global layout. What is `None` is not known yet.
#[derive(Clone, Copy)]
pub struct GlobalLeaf {
    pub extent: Option<i64>,
    pub stride: Option<i64>,
    pub mode: usize,
}

/// All leaves of the global layout, those of extent 1 too.
#[derive(Clone, Copy)]
pub struct Outline {
    pub leaves: [GlobalLeaf; TYPED_LEAVES],
    pub len: usize,
}

impl Outline {
    pub const EMPTY: Outline =
        Outline { leaves: [GlobalLeaf { extent: None, stride: None, mode: 0 }; TYPED_LEAVES], len: 0 };

    pub const fn push(&mut self, leaf: GlobalLeaf) -> Finding {
        if self.len == TYPED_LEAVES {
            return Err(Flaw::new(Why::LeafLimit, TYPED_LEAVES as i64 + 1, TYPED_LEAVES as i64));
        }
        self.leaves[self.len] = leaf;
        self.len += 1;
        Ok(())
    }

    pub const fn is_last_of_mode(&self, leaf: usize) -> bool {
        leaf + 1 == self.len || self.leaves[leaf + 1].mode != self.leaves[leaf].mode
    }
}

/// Part of a tile that is one leaf both in shared and in global memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Piece {
    extent: i64,
    /// In shared memory.
    stride: i64,
    leaf: usize,
    /// How far it moves along that leaf of the global layout.
    step: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pieces {
    /// A size fits in 63 bits, and each has an extent above 1.
    items: [Piece; 64],
    len: usize,
}

impl Pieces {
    const NONE: Pieces = Pieces { items: [Piece { extent: 1, stride: 0, leaf: 0, step: 0 }; 64], len: 0 };

    const fn push(&mut self, piece: Piece) {
        if piece.extent > 1 {
            self.items[self.len] = piece;
            self.len += 1;
        }
    }

    pub fn volume(&self) -> i64 {
        self.items[..self.len].iter().map(|piece| piece.extent).product()
    }

    /// Where a box starts in the shared tile, and along each leaf. `index` is `block + blocks·copy`.
    pub const fn corner(&self, mut index: i64) -> (i64, [i64; TYPED_LEAVES]) {
        let (mut offset, mut along, mut i) = (0, [0; TYPED_LEAVES], 0);
        while i < self.len {
            let Piece { extent, stride, leaf, step } = self.items[i];
            offset += index % extent * stride;
            along[leaf] += index % extent * step;
            (index, i) = (index / extent, i + 1);
        }
        (offset, along)
    }
}

#[derive(Clone, Copy)]
pub struct Boxes {
    pub swizzle: SwizzleMode,
    pub bits: i64,
    /// Before any are folded.
    pub rank: usize,
    /// Of each dimension: its leaf of the global layout, and its side of the box.
    pub dims: [(usize, i64); TYPED_LEAVES],
    /// How much of each leaf a tile takes.
    pub taken: [i64; TYPED_LEAVES],
    /// For each block.
    pub copies: i64,
    /// What is left of the tile beside the box. The blocks that share it count first, and then their copies.
    pub between: Pieces,
    advice: Advice,
}

impl Boxes {
    /// `tile` is a shape.
    pub const fn of(
        global: &Outline,
        shared: &FlatLayout,
        tile: &FlatLayout,
        bits: i64,
        blocks: i64,
    ) -> Finding<Self> {
        let rank = if global.len == 0 { 0 } else { global.leaves[global.len - 1].mode + 1 };
        if !matches!(bits, 8 | 16 | 32 | 64) {
            return Err(Flaw::new(Why::MapBits, bits, 0));
        } else if blocks < 1 || blocks > 16 {
            return Err(Flaw::new(Why::MapBlocks, blocks, 0));
        } else if shared.start != 0 {
            return Err(Flaw::new(Why::MapOffset, 0, 0));
        } else if tile.rank > rank || tile.size != shared.size || tile.size < 1 {
            return Err(Flaw::new(Why::MapTile, rank as i64, shared.size));
        }
        let (taken, advice) = (taken(global, tile), advise(global, tile, bits, blocks));
        let Some(swizzle) = SwizzleMode::of(shared.swizzle, bits) else {
            return Err(advice.flaw(Why::NoSuchSwizzle, bits, 0));
        };
        attempt!(shared.injective(&mut Budget::compile_time()));
        let Some(mut pieces) = pieces(shared, &taken) else {
            return Err(advice.flaw(Why::SharedStraddles, 0, 0));
        };

        let (dims, between) = ([(0, 1); TYPED_LEAVES], Pieces::NONE);
        let mut boxes = Boxes { swizzle, bits, rank: 0, dims, taken, copies: 1, between, advice };
        let volume = boxes.take_runs(&mut pieces);
        if boxes.rank == 0 {
            return Err(advice.flaw(Why::NoLine, 0, 0));
        }
        attempt!(boxes.share(volume, blocks));
        boxes.copies = tile.size / volume;
        let mut i = 0;
        while i < pieces.len {
            boxes.between.push(pieces.items[i]);
            i += 1;
        }
        attempt!(boxes.add_other_leaves(global));
        attempt!(boxes.check_box());
        attempt!(boxes.check(global));
        Ok(boxes)
    }

    /// Follows shared memory from its start for as long as it runs along fresh leaves. Gives that volume.
    const fn take_runs(&mut self, pieces: &mut Pieces) -> i64 {
        let (mut volume, mut i) = (1, 0);
        while i < pieces.len {
            let run = pieces.items[i];
            if run.stride != volume || run.step != 1 {
                i += 1;
                continue;
            }
            let mut side = if run.extent < LONGEST_SIDE { run.extent } else { LONGEST_SIDE };
            while run.extent % side != 0 {
                side -= 1;
            }
            self.dims[self.rank] = (run.leaf, side);
            (self.rank, volume) = (self.rank + 1, volume * side);
            pieces.items[i] = Piece { extent: run.extent / side, stride: volume, step: side, ..run };
            i = if side < run.extent { pieces.len } else { 0 };
        }
        volume
    }

    /// Cuts the box into a part for each block, from its last side inwards.
    const fn share(&mut self, mut volume: i64, mut blocks: i64) -> Finding {
        let mut dim = self.rank;
        while blocks > 1 {
            dim -= 1;
            let (leaf, side) = self.dims[dim];
            let parts = if side % blocks == 0 { blocks } else { side };
            if blocks % parts != 0 || dim == 0 && parts < blocks {
                return Err(Flaw::new(Why::BoxShare, blocks, side));
            }
            (self.dims[dim].1, volume, blocks) = (side / parts, volume / parts, blocks / parts);
            self.between.push(Piece { extent: parts, stride: volume, leaf, step: side / parts });
        }
        Ok(())
    }

    /// A leaf with one place, or with the stride 0, needs no dimension unless a tile can hang over it.
    const fn add_other_leaves(&mut self, global: &Outline) -> Finding {
        let (mut leaf, mut folds) = (0, true);
        while leaf < global.len {
            let GlobalLeaf { extent, stride, .. } = global.leaves[leaf];
            let is_whole =
                self.taken[leaf] == 1 || matches!(extent, Some(extent) if extent % self.taken[leaf] == 0);
            let is_idle = is_whole && (matches!(extent, Some(1)) || matches!(stride, Some(0)));
            if self.dim_of(leaf).is_none() && !is_idle {
                self.dims[self.rank] = (leaf, 1);
                self.rank += 1;
            }
            if let Some(dim) = self.dim_of(leaf) {
                folds &= dim + 1 < MAP_RANK || is_whole && self.dims[dim].1 == 1;
            }
            leaf += 1;
        }
        if self.rank > MAP_RANK && !folds {
            Err(Flaw::new(Why::MapRank, self.rank as i64, 0))
        } else {
            Ok(())
        }
    }

    pub const fn dim_of(&self, leaf: usize) -> Option<usize> {
        let mut dim = 0;
        while dim < self.rank && self.dims[dim].0 != leaf {
            dim += 1;
        }
        if dim < self.rank { Some(dim) } else { None }
    }

    const fn check_box(&self) -> Finding {
        let (line, mut i) = (self.dims[0].1 * self.bits / 8, 0);
        if line != self.swizzle.line() && !self.swizzle.is_none() {
            return Err(self.advice.flaw(Why::SwizzledLine, line, self.swizzle.line()));
        } else if line % 16 != 0 {
            return Err(self.advice.flaw(Why::BoxLine, line, 0));
        }
        while i < self.between.len {
            let stride = self.between.items[i].stride;
            if stride < 0 || stride % (1024 / self.bits) != 0 {
                return Err(self.advice.flaw(Why::BoxStart, stride, 0));
            }
            i += 1;
        }
        Ok(())
    }

    /// Holds as much of the global layout as is known to the driver's limits.
    pub const fn check(&self, global: &Outline) -> Finding {
        let mut leaf = 0;
        while leaf < global.len {
            let (GlobalLeaf { extent, stride, mode }, dim) = (global.leaves[leaf], self.dim_of(leaf));
            if let Some(extent) = extent {
                if extent < 1 || extent > 1 << 32 && dim.is_some() {
                    return Err(Flaw::new(Why::MapExtent, extent, 0).number(mode as i64));
                } else if extent % self.taken[leaf] != 0 && !global.is_last_of_mode(leaf) {
                    return Err(Flaw::new(Why::TileStraddles, mode as i64, self.taken[leaf]));
                }
            }
            match (dim, stride) {
                (Some(0), Some(stride)) if stride != 1 => return Err(self.advice.flaw(Why::NoLine, 0, 0)),
                (Some(1..), Some(stride))
                    if stride < 0 || stride >= (8 << 40) / self.bits || stride % (128 / self.bits) != 0 =>
                {
                    return Err(Flaw::new(Why::MapStride, stride, self.bits).number(mode as i64));
                }
                _ => leaf += 1,
            }
        }
        Ok(())
    }
}

const fn taken(global: &Outline, tile: &FlatLayout) -> [i64; TYPED_LEAVES] {
    let (mut taken, mut leaf, mut left) = ([1; TYPED_LEAVES], 0, 1);
    while leaf < global.len {
        let GlobalLeaf { extent, mode, .. } = global.leaves[leaf];
        if leaf == 0 || global.is_last_of_mode(leaf - 1) {
            left = tile.extent(mode);
        }
        taken[leaf] = match extent {
            Some(extent) if extent > 0 && left % extent == 0 && !global.is_last_of_mode(leaf) => extent,
            _ => left,
        };
        (left, leaf) = (left / taken[leaf], leaf + 1);
    }
    taken
}

/// The coarsest pieces of the tile, in its own order, if there are any.
const fn pieces(shared: &FlatLayout, taken: &[i64]) -> Option<Pieces> {
    let (shared, mut pieces) = (shared.simplest(), Pieces::NONE);
    let (mut i, mut done, mut leaf, mut step) = (0, 1, 0, 1);
    while i < shared.len {
        let (in_shared, in_global) = (shared.leaves[i].extent / done, taken[leaf] / step);
        let extent = if in_shared < in_global { in_shared } else { in_global };
        if in_shared % extent != 0 || in_global % extent != 0 {
            return None;
        }
        pieces.push(Piece { extent, stride: shared.leaves[i].stride * done, leaf, step });
        (i, done) = if extent == in_shared { (i + 1, 1) } else { (i, done * extent) };
        (leaf, step) = if extent == in_global { (leaf + 1, 1) } else { (leaf, step * extent) };
    }
    Some(pieces)
}

/// Names a layout only for a tile of a plain matrix that surely has one.
const fn advise(global: &Outline, tile: &FlatLayout, bits: i64, blocks: i64) -> Advice {
    let (shape, [first, second, ..]) = ([tile.extent(0), tile.extent(1)], global.leaves);
    let is_k_major = !matches!(first.stride, Some(1));
    let (length, lines) = (shape[is_k_major as usize], shape[!is_k_major as usize]);
    let is_plain = tile.rank == 2 && global.is_last_of_mode(0) && global.is_last_of_mode(1);
    let fits = length % (128 / bits) == 0 && lines % (8 * blocks) == 0 && lines <= LONGEST_SIDE;
    let otherwise = match is_plain && fits && (!is_k_major || matches!(second.stride, Some(1))) {
        true => None,
        false => Some("dense lines"),
    };
    Advice { shape, bits, is_k_major, otherwise }
}
