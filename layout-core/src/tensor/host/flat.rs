//! A layout or an edge with its run-time values filled in.
//!
//! Coordinates have no negative stride. So a place that is past the edge stays so when any of its
//! digits grows, which is what lets a walk jump.

use super::table::{OfEdge, OfLayout, Reader, Table, VALUES, read};
use crate::base::limits::{TYPED_LEAVES, TYPED_RANK};
use crate::base::xor::Xor;
use crate::tensor::Edge;
use crate::tensor::walk::Cursor;
use crate::typed::Layout;

/// All that the code here asks of a type.
pub trait Flatten {
    fn read(&self, reader: &mut Reader) -> &'static Table;
}

impl<L: Layout> Flatten for Cursor<L> {
    fn read(&self, reader: &mut Reader) -> &'static Table {
        let mut layout = self.layout;
        read!(reader, layout: L);
        OfLayout::<L, i64>::TABLE
    }
}

pub struct Border<E>(pub E);

impl<E: Edge> Border<E> {
    #[inline(always)]
    pub fn if_ragged(&self) -> Option<&dyn Flatten> {
        if const { E::IS_RAGGED } { Some(self) } else { None }
    }
}

impl<E: Edge> Flatten for Border<E> {
    fn read(&self, reader: &mut Reader) -> &'static Table {
        let (mut coordinates, mut limit) = (self.0.coordinates(), self.0.limit());
        read!(reader, coordinates: E::Coordinates);
        read!(reader, limit: E::Limit);
        OfEdge::<E>::TABLE
    }
}

#[derive(Clone, Copy)]
pub struct Leaf {
    pub extent: i64,
    pub stride: i64,
    pub axis: usize,
}

impl Leaf {
    /// How many of its steps, from the first on, move by less than `room`, which is positive.
    pub fn steps_within(&self, room: i64) -> i64 {
        if self.stride == 0 { self.extent } else { ((room - 1) / self.stride + 1).min(self.extent) }
    }
}

/// Its methods take a layout that is not empty, and indices inside it.
pub struct Flat {
    /// Coalesced, and fastest first. With none, the first has the extent 1.
    pub leaves: [Leaf; TYPED_LEAVES],
    pub len: usize,
    pub start: i64,
    pub swizzle: Xor,
    /// How far an edge's limit is from index 0, along each axis.
    pub room: [i64; TYPED_RANK],
    /// None for a layout, or for an edge that masks nothing.
    pub axes: usize,
}

impl Flat {
    pub const BLANK: Flat = Flat {
        leaves: [Leaf { extent: 1, stride: 0, axis: 0 }; TYPED_LEAVES],
        len: 0,
        start: 0,
        swizzle: Xor::NONE,
        room: [0; TYPED_RANK],
        axes: 0,
    };

    pub fn of(source: &dyn Flatten) -> Flat {
        let mut flat = Flat::BLANK;
        flat.load(source);
        flat
    }

    /// Fills in a blank one.
    pub fn load(&mut self, source: &dyn Flatten) {
        let mut values = [0; VALUES];
        let table = source.read(&mut Reader { values: &mut values, last: 0, saturated: 0 });
        (self.start, self.swizzle, self.axes) = (table.start[0].get(&values), table.swizzle, table.axes);
        for axis in 0..table.axes {
            self.room[axis] = table.limit[axis].get(&values) - table.start[axis].get(&values);
        }
        for term in &table.terms[..table.len] {
            let leaf =
                Leaf { extent: term.extent.get(&values), stride: term.stride.get(&values), axis: term.axis };
            if let [.., last] = &mut self.leaves[..self.len]
                && last.axis == leaf.axis
                && last.extent.checked_mul(last.stride) == Some(leaf.stride)
            {
                last.extent = last.extent.wrapping_mul(leaf.extent);
            } else if leaf.extent != 1 {
                self.leaves[self.len] = leaf;
                self.len += 1;
            }
        }
    }

    pub fn leaves(&self) -> &[Leaf] {
        &self.leaves[..self.len]
    }

    /// The offset under the swizzle.
    pub fn offset(&self, mut index: i64) -> i64 {
        let (mut offset, mut i) = (self.start, 0);
        while index != 0 {
            let Leaf { extent, stride, .. } = self.leaves[i];
            offset = offset.wrapping_add((index % extent).wrapping_mul(stride));
            (index, i) = (index / extent, i + 1);
        }
        offset
    }

    /// How many indices from this one on stay within the first leaf.
    pub fn line(&self, index: i64) -> i64 {
        self.leaves[0].extent - index % self.leaves[0].extent
    }

    /// How many of those are inside the edge.
    pub fn inside(&self, index: i64) -> i64 {
        let (mut room, mut rest, mut i) = (self.room, index, 0);
        while rest != 0 {
            let Leaf { extent, stride, axis } = self.leaves[i];
            room[axis] = room[axis].saturating_sub((rest % extent).saturating_mul(stride));
            (rest, i) = (rest / extent, i + 1);
        }
        match self.has_room(&room) {
            true => self.leaves[0].steps_within(room[self.leaves[0].axis]).min(self.line(index)),
            false => 0,
        }
    }

    pub fn has_room(&self, room: &[i64; TYPED_RANK]) -> bool {
        room[..self.axes].iter().all(|&room| room > 0)
    }

    /// The least index from this one on that is inside the edge, or else `size`.
    pub fn next_inside(&self, mut index: i64, size: i64) -> i64 {
        while index < size && self.inside(index) == 0 {
            // Until its lowest digit that is not 0 carries, no digit is less than it is here.
            let mut carry = 1;
            for leaf in self.leaves() {
                carry *= leaf.extent;
                if index % carry != 0 {
                    break;
                }
            }
            index += carry - index % carry;
        }
        index.min(size)
    }

    /// The greatest index up to this one that is inside the edge, or else -1.
    pub fn last_inside(&self, index: i64) -> i64 {
        if !self.has_room(&self.room) {
            return -1;
        }
        let mut position: i64 = self.leaves().iter().map(|leaf| leaf.extent).product();
        let (mut room, mut found) = (self.room, 0);
        for leaf in self.leaves().iter().rev() {
            position /= leaf.extent;
            let digit = (leaf.steps_within(room[leaf.axis]) - 1).min((index - found) / position);
            room[leaf.axis] -= digit * leaf.stride;
            found += digit * position;
        }
        found
    }

    /// The size of the least box of digits that holds all that is inside the edge.
    pub fn box_size(&self) -> i64 {
        match self.has_room(&self.room) {
            true => self.leaves().iter().map(|leaf| leaf.steps_within(self.room[leaf.axis])).product(),
            false => 0,
        }
    }
}
