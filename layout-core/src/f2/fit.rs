//! Fitting an encoding's tile to a tensor.

use super::DynLinear;
use super::dims::{BLOCK, Dims, Name, REGISTER};
use super::layout::Reach;
use super::refusal::{Operation, Shown};
use crate::base::error::{Error, Why};
use crate::base::limits::LINEAR_DIMS;

/// A tensor, and how it is spread over blocks.
pub struct Target {
    pub operation: Operation,
    pub shape: Dims,
    blocks: DynLinear,
    /// One block's share of the shape.
    pub part: Dims,
}

impl Target {
    /// Checks `order` too, which gives the rank.
    pub const fn new(
        operation: Operation,
        order: &[i64],
        sizes: &[i64],
        cga: &[&[i64]],
    ) -> Result<Target, Error> {
        attempt!(expect_order(operation, order));
        Target::of_rank(operation, order.len(), sizes, cga)
    }

    pub const fn of_rank(
        operation: Operation,
        rank: usize,
        sizes: &[i64],
        cga: &[&[i64]],
    ) -> Result<Target, Error> {
        attempt!(operation.expect_sizes("shape", sizes, rank));
        let mut shape = Dims::NONE;
        each!(dim, 0..sizes.len(), {
            attempt!(shape.push(operation, &tensor_dim(dim as i64), sizes[dim].trailing_zeros()));
        });

        let mut reach = Reach::of_rank(sizes.len());
        each!(index, 0..cga.len(), {
            attempt!(reach.include(operation, "cga", cga[index]));
        });
        let mut blocks = DynLinear::onto(attempt!(reach.dims(operation)));
        attempt!(blocks.push_in(operation, &BLOCK));
        each!(index, 0..cga.len(), {
            attempt!(blocks.push_basis(operation, "cga", cga[index]));
        });
        attempt!(blocks.expect_surjective(operation, "cga"));
        Target { operation, shape, blocks, part: shape }.split_within(&shape)
    }

    /// The same blocks, each with all of one dim: a matmul's operands are not split along K.
    pub const fn whole_along(&self, dim: usize) -> Result<Target, Error> {
        self.split_within(&attempt!(self.shape.resized(self.operation, dim, 0)))
    }

    const fn split_within(&self, most: &Dims) -> Result<Target, Error> {
        let (blocks, mut part) = (attempt!(self.blocks.clipped(self.operation, most)), Dims::NONE);
        each!(dim, 0..self.shape.len(), {
            attempt!(part.push(
                self.operation,
                self.shape.name(dim),
                self.shape.bits(dim) - blocks.outs.bits(dim)
            ));
        });
        Ok(Target { blocks, part, ..*self })
    }

    /// Repeats the tile in registers until it covers one block's share, and cuts it to that.
    pub const fn cover(&self, tile: &DynLinear) -> Result<DynLinear, Error> {
        let mut repeated = *tile;
        each!(dim, 0..tile.outs.len(), {
            let name = tile.outs.name(dim);
            let missing = self.part.bits_of(name).saturating_sub(tile.outs.bits(dim));
            if missing > 0 {
                attempt!(repeated.extend(self.operation, missing, &REGISTER, name));
            }
        });
        repeated.clipped(self.operation, &self.part)
    }

    /// The whole tensor's layout, from that of one block's share.
    pub const fn spread(&self, share: &DynLinear) -> Result<DynLinear, Error> {
        Ok(attempt!(share.times(self.operation, &self.blocks)).with_outs(&self.shape))
    }
}

impl DynLinear {
    /// Lowers each out size to at most its namesake's. A number that no longer fits becomes 0.
    const fn clipped(&self, operation: Operation, most: &Dims) -> Result<DynLinear, Error> {
        let mut layout = DynLinear { ins: self.ins, ..DynLinear::EMPTY };
        each!(dim, 0..self.outs.len(), {
            let (own, limit) = (self.outs.bits(dim), most.bits_of(self.outs.name(dim)));
            attempt!(layout.outs.push(operation, self.outs.name(dim), if own < limit { own } else { limit }));
            each!(column, 0..self.packed().len(), {
                let number = self.outs.get(dim, self.columns[column]);
                if number >> limit == 0 {
                    layout.columns[column] |= number << layout.outs.start(dim);
                }
            });
        });
        Ok(layout)
    }
}

pub const fn tensor_dim(dim: i64) -> Name {
    Name::numbered("dim", dim as usize)
}

pub const fn expect_order(operation: Operation, order: &[i64]) -> Result<(), Error> {
    let (shown, rank) = ([Shown::List("order", order)], order.len() as i64);
    if order.is_empty() {
        return operation.refuse(&shown, Why::EntryCount, [0, 1]);
    }
    if order.len() > LINEAR_DIMS {
        return operation.refuse(&shown, Why::DimLimit, [rank, LINEAR_DIMS as i64]);
    }
    let mut seen = 0u64;
    each!(index, 0..order.len(), {
        let dim = order[index];
        if dim < 0 || dim >= rank || (seen >> dim) & 1 == 1 {
            return operation.refuse(&shown, Why::NotAPermutation, [rank - 1, 0]);
        }
        seen |= 1 << dim;
    });
    Ok(())
}
