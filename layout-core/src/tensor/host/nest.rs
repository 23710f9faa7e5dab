//! The loops that write a tensor in the order of its memory.

use super::IS_DEBUG;
use super::flat::{Flat, Flatten, Leaf};
use crate::base::constant::gcd;
use core::ops::RangeInclusive;

/// Each loop has at least two turns, and a size fits in 63 bits.
const MOST_LOOPS: usize = 64;

/// Along shorter lines, the typed walk's unrolled steps are quicker than a loop.
pub const SHORTEST: i64 = 16;

#[derive(Clone, Copy)]
pub struct Loop {
    pub turns: i64,
    /// In the source and in the target.
    pub strides: [i64; 2],
}

/// Loops over the places that are inside both edges, innermost first.
pub struct Nest {
    /// Those past `len` have one turn.
    loops: [Loop; MOST_LOOPS],
    len: usize,
    /// The offsets of the first place, if there is one.
    first: Option<[i64; 2]>,
}

impl Nest {
    /// With no source, its offsets are all 0. There is no nest if the leaves do not split alike, if
    /// the places inside are no box, or if the typed walk is as good.
    pub fn new(
        source: Option<&dyn Flatten>,
        target: &dyn Flatten,
        edges: [Option<&dyn Flatten>; 2],
        size: i64,
    ) -> Option<Nest> {
        let mut flats = [Flat::BLANK; 4];
        for (flat, given) in flats.iter_mut().zip([source, Some(target), edges[0], edges[1]]) {
            match given {
                Some(given) => flat.load(given),
                None => flat.leaves[0].extent = size,
            }
        }
        let mut nest = Nest { loops: [Loop { turns: 1, strides: [0; 2] }; MOST_LOOPS], len: 0, first: None };
        if flats.iter().any(|flat| !flat.has_room(&flat.room)) {
            return Some(nest);
        }
        nest.first = Some([0; 2]);
        let is_cropped = nest.split(&mut flats, size)?;
        let is_reordered = nest.sort();
        (IS_DEBUG || is_cropped || is_reordered || nest.loops[0].turns >= SHORTEST).then_some(nest)
    }

    /// Uses up the leaves of two layouts and two edges. Returns whether an edge cut a loop short.
    fn split(&mut self, flats: &mut [Flat; 4], mut size: i64) -> Option<bool> {
        let (mut current, mut is_cropped) = ([0; 4], false);
        // The room that is left at the box's far corner.
        let mut corner = [flats[2].room, flats[3].room];
        while size > 1 {
            let leaves = [0, 1, 2, 3].map(|side| flats[side].leaves[current[side]]);
            let extent = leaves.iter().fold(0, |common, leaf| gcd(common, leaf.extent));
            if extent == 1 {
                return None;
            }
            let mut turns = extent;
            for side in [2, 3] {
                turns =
                    Leaf { extent: turns, ..leaves[side] }.steps_within(flats[side].room[leaves[side].axis]);
            }
            for side in [2, 3] {
                let room = &mut corner[side - 2][leaves[side].axis];
                *room = room.saturating_sub((turns - 1) * leaves[side].stride);
            }
            if turns > 1 {
                self.loops[self.len] = Loop { turns, strides: [leaves[0].stride, leaves[1].stride] };
                self.len += 1;
            }
            for side in 0..4 {
                let leaf = &mut flats[side].leaves[current[side]];
                (leaf.extent, leaf.stride) = (leaf.extent / extent, leaf.stride.saturating_mul(extent));
                current[side] += usize::from(leaf.extent == 1);
            }
            is_cropped |= turns < extent;
            size /= extent;
        }
        (flats[2].has_room(&corner[0]) && flats[3].has_room(&corner[1])).then_some(is_cropped)
    }

    /// Makes the target's strides rise, and joins loops that run on. Returns whether any moved.
    fn sort(&mut self) -> bool {
        let (mut first, mut has_moved) = ([0; 2], false);
        for i in 0..self.len {
            let Loop { turns, strides } = self.loops[i];
            if strides[1] < 0 {
                first = [0, 1].map(|side| first[side] + (turns - 1) * strides[side]);
                self.loops[i].strides = strides.map(|stride| -stride);
            }
            let mut place = i;
            while place > 0 && self.loops[place - 1].strides[1] > self.loops[place].strides[1] {
                self.loops.swap(place - 1, place);
                (place, has_moved) = (place - 1, true);
            }
        }
        self.first = Some(first);
        for i in (1..self.len).rev() {
            let (inner, outer) = (self.loops[i - 1], self.loops[i]);
            if (0..2).all(|side| inner.strides[side].checked_mul(inner.turns) == Some(outer.strides[side])) {
                self.loops[i - 1].turns *= outer.turns;
                self.loops.copy_within(i + 1..=self.len, i);
                self.len -= 1;
            }
        }
        has_moved
    }

    /// Whether each of the target's strides is past all that the smaller ones reach, so that no
    /// element is written twice.
    pub fn writes_once(&self) -> bool {
        let mut reach = 0;
        self.loops[..self.len].iter().all(|&Loop { turns, strides: [_, stride] }| {
            let below = reach;
            reach = (turns - 1).saturating_mul(stride).saturating_add(reach);
            stride > below
        })
    }

    /// Whether source and target lie apart, given the addresses of their offsets 0.
    pub fn is_disjoint(&self, addresses: [usize; 2], element_bytes: usize) -> bool {
        let Some(first) = self.first else { return true };
        let span = |side: usize| -> RangeInclusive<i128> {
            let mut ends = [first[side] as i128; 2];
            for &Loop { turns, strides } in &self.loops[..self.len] {
                ends[usize::from(strides[side] > 0)] += (turns - 1) as i128 * strides[side] as i128;
            }
            let address = |offset: i128| addresses[side] as i128 + offset * element_bytes as i128;
            address(ends[0])..=address(ends[1] + 1) - 1
        };
        let (source, target) = (span(0), span(1));
        source.end() < target.start() || target.end() < source.start()
    }

    /// Calls `visit` with the first offsets and the two loops of each plane. The first is the target's
    /// fastest loop, and the second is the source's, if that is another.
    pub fn each_plane(&mut self, visit: &mut dyn FnMut([i64; 2], [Loop; 2])) {
        let Some(mut offsets) = self.first else { return };
        let mut fastest = 0;
        for i in 1..self.len {
            if (1..self.loops[fastest].strides[0].abs()).contains(&self.loops[i].strides[0].abs()) {
                fastest = i;
            }
        }
        self.loops[1..=fastest.max(1)].rotate_right(1);
        let mut done = [0; MOST_LOOPS];
        'planes: loop {
            visit(offsets, [self.loops[0], self.loops[1]]);
            for (&Loop { turns, strides }, done) in self.loops[..self.len].iter().zip(&mut done).skip(2) {
                let steps = if *done + 1 < turns { 1 } else { -*done };
                *done += steps;
                offsets = [offsets[0] + steps * strides[0], offsets[1] + steps * strides[1]];
                if steps == 1 {
                    continue 'planes;
                }
            }
            return;
        }
    }
}
