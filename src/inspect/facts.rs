//! What there is to know about one layout.

use super::expression::{extents_of, refusal};
use super::{Result, joined};
use crate::validate::{collision, distinct_offsets, first_hole, widest_vector};
use crate::{DynLayout, DynValue, Why};
use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

/// The size, reach, holes, aliases and vectors of a layout. All are exact.
///
/// For `offset + layout`, the offset is counted in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Facts {
    /// The number of coordinates.
    pub size: i64,
    /// The size of each top-level mode.
    pub extents: Vec<i64>,
    /// How much of each mode is data and not padding.
    pub origin: Vec<i64>,
    /// From the lowest offset to one past the highest.
    pub offsets: Range<i64>,
    /// The offsets in that range that no coordinate has.
    pub holes: u64,
    /// The lowest of them.
    pub first_hole: Option<i64>,
    /// The coordinates that repeat the offset of another.
    pub aliases: i64,
    /// Two coordinates that share an offset.
    pub collision: Option<[DynValue; 2]>,
    /// For each mode, the widest vector that is contiguous and aligned everywhere, in elements.
    pub vectors: Vec<i64>,
}

impl Facts {
    pub(super) fn of(start: i64, layout: &DynLayout) -> Result<Self> {
        let moved = |offset: i64| {
            offset.checked_add(start).ok_or_else(|| refusal("explain", Why::Overflow, [0, 0], layout))
        };
        let (size, range, distinct) = (layout.size(), layout.try_offset_range()?, distinct_offsets(layout)?);
        let alignment = 1 << start.trailing_zeros().min(62);
        let vector = |mode| widest_vector(layout, mode).map(|width| width.min(alignment));
        Ok(Facts {
            size,
            extents: extents_of(&layout.shape()),
            origin: extents_of(&layout.origin_shape()),
            offsets: moved(range.start)?..moved(range.end)?,
            holes: range.end.abs_diff(range.start) - distinct as u64,
            first_hole: first_hole(layout)?.map(moved).transpose()?,
            aliases: size - distinct,
            collision: match collision(layout)? {
                Some([first, second]) => Some([layout.idx2crd(first)?, layout.idx2crd(second)?]),
                None => None,
            },
            vectors: (0..layout.rank()).map(vector).collect::<Result<_>>()?,
        })
    }
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.extents[..] {
            [] | [_] => writeln!(f, "size      {}", self.size)?,
            _ => writeln!(f, "size      {} = {}", self.size, joined(&self.extents, "×"))?,
        }
        if self.size == 0 {
            return writeln!(f, "offsets   none");
        }
        if self.origin != self.extents {
            writeln!(f, "data      {}; the rest is padding", joined(&self.origin, "×"))?;
        }
        writeln!(f, "offsets   {} to {}", self.offsets.start, self.offsets.end - 1)?;
        match self.first_hole {
            Some(first) => writeln!(f, "holes     {}, the first at {first}", self.holes)?,
            None => writeln!(f, "holes     none")?,
        }
        match &self.collision {
            Some([a, b]) => writeln!(f, "aliases   {}, such as {a:#} and {b:#}", self.aliases)?,
            None => writeln!(f, "aliases   none")?,
        }
        let vectors =
            self.vectors.iter().enumerate().map(|(mode, width)| format!("{width} along mode {mode}"));
        writeln!(f, "vectors   {}", joined(vectors, ", "))
    }
}
