//! Which elements of a tile a divide, a slice or a partition reaches.
//!
//! The operation is run on an identity layout, whose offsets are coordinates. So an element past
//! the edge, where a tile count rounded up, is not mistaken for one of the next column.

use super::Result;
use super::expression::{refusal, tree_of};
use crate::notation::{Leaf, Tree};
use crate::{DynLayout, DynValue, Why};
use alloc::vec::Vec;

/// A leaf whose stride is a coordinate.
#[derive(Clone)]
pub struct Walk {
    pub extent: i64,
    pub step: Vec<i64>,
}

/// A layout of column-major indices into `padded`.
#[derive(Clone, Debug)]
pub struct Cover {
    pub extents: Vec<i64>,
    /// The extents, grown to hold whatever hangs over the edge.
    pub padded: Vec<i64>,
    pub start: i64,
    pub leaves: Vec<Leaf>,
}

pub fn identity(extents: &[i64]) -> Result<Tree> {
    check_extents(extents)?;
    tree_of(DynLayout::identity(extents)?)
}

fn check_extents(extents: &[i64]) -> Result<()> {
    match DynLayout::new(extents, crate::LayoutLeft)? {
        tile if tile.size() == 0 => Err(refusal("inspect", Why::Empty, [0, 0], tile.shape())),
        _ => Ok(()),
    }
}

pub fn point(value: &DynValue, rank: usize) -> Vec<i64> {
    let mut point = value.to_integers().unwrap_or_default();
    point.resize(rank, 0);
    point
}

/// The leaves of a layout that has coordinate strides.
pub fn walks(layout: &DynLayout, rank: usize) -> Result<Vec<Walk>> {
    if layout.size() == 0 {
        return Err(refusal("inspect", Why::Empty, [0, 0], layout));
    }
    let (mut walks, mut index) = (Vec::new(), 1);
    for extent in layout.shape().to_integers().unwrap_or_default().into_iter().filter(|&extent| extent > 1) {
        walks.push(Walk { extent, step: point(&layout.crd2idx(index)?, rank) });
        index *= extent;
    }
    Ok(walks)
}

/// The leaves of the layout that goes through these points in order, if there is one.
pub fn fit(points: &[Vec<i64>]) -> Option<Vec<Walk>> {
    let (mut walks, mut period) = (Vec::new(), 1);
    let moved = |to: usize, from: usize| points[to].iter().zip(&points[from]).map(|(to, from)| to - from);
    while period < points.len() {
        let step: Vec<_> = moved(period, 0).collect();
        let follows = |at: usize| at < points.len() && moved(at, at - period).eq(step.iter().copied());
        let extent = (1..).find(|block| !(block * period..(block + 1) * period).all(follows))?;
        if extent == 1 {
            return None;
        }
        walks.push(Walk { extent: extent as i64, step });
        period *= extent;
    }
    Some(walks)
}

impl Cover {
    pub fn of_walks(extents: &[i64], start: &[i64], walks: &[Walk]) -> Result<Self> {
        let refuse = |why, number| refusal("inspect", why, [number, 0], "...");
        let mut padded = Vec::new();
        for (axis, &extent) in extents.iter().enumerate() {
            let mut reach = [i128::from(start[axis]); 2];
            for Walk { extent, step } in walks {
                reach[usize::from(step[axis] > 0)] += i128::from(extent - 1) * i128::from(step[axis]);
            }
            match [reach[0], reach[1] + 1].map(i64::try_from) {
                [Ok(0..), Ok(end)] => padded.push(end.max(extent)),
                [Ok(lowest @ ..0), _] => return Err(refuse(Why::NegativeCoordinate, lowest)),
                _ => return Err(refuse(Why::Overflow, 0)),
            }
        }
        check_extents(&padded)?;
        let leaves = walks.iter().map(|walk| Leaf { extent: walk.extent, stride: join(&walk.step, &padded) });
        Ok(Cover { extents: extents.into(), start: join(start, &padded), leaves: leaves.collect(), padded })
    }

    /// `layout` gives column-major indices, and the last extent is unbounded.
    pub fn of_indices(extents: &[i64], start: i64, layout: &DynLayout) -> Result<Self> {
        check_extents(extents)?;
        let refuse = |why| refusal("inspect", why, [0, 0], layout);
        let strides = layout.stride().ok_or_else(|| refuse(Why::Swizzled))?;
        let strides = strides.to_integers().ok_or_else(|| refuse(Why::CoordinateStrides))?;
        if layout.size() == 0 {
            return Err(refuse(Why::Empty));
        }
        let leaves = layout.shape().to_integers().unwrap_or_default().into_iter().zip(strides);
        let leaves = leaves.filter(|&(extent, _)| extent > 1).map(|(extent, stride)| Leaf { extent, stride });
        Ok(Cover { extents: extents.into(), padded: extents.into(), start, leaves: leaves.collect() })
    }

    /// The element that the layout's 1-D `index` reaches. It may lie outside the extents.
    pub fn element(&self, index: i64) -> Vec<i64> {
        split(self.start + offset_at(&self.leaves, index), &self.padded)
    }

    /// What the leaves must add up to, to reach an element.
    pub fn distance(&self, element: &[i64]) -> i128 {
        i128::from(join(element, &self.padded)) - i128::from(self.start)
    }

    /// Whether every index is one of `padded`, which only a cover of indices may fail.
    pub fn stays_inside(&self) -> bool {
        let mut reach = [i128::from(self.start); 2];
        for Leaf { extent, stride } in &self.leaves {
            reach[usize::from(*stride > 0)] += i128::from(extent - 1) * i128::from(*stride);
        }
        reach[0] >= 0 && reach[1] < self.padded.iter().map(|&extent| i128::from(extent)).product()
    }

    pub fn holds(&self, element: &[i64]) -> bool {
        element.iter().zip(&self.extents).all(|(entry, &extent)| (0..extent).contains(entry))
    }
}

pub fn offset_at(leaves: &[Leaf], mut index: i64) -> i64 {
    let mut offset = 0;
    for leaf in leaves {
        offset += index % leaf.extent * leaf.stride;
        index /= leaf.extent;
    }
    offset
}

/// The column-major index of a coordinate.
pub fn join(coordinate: &[i64], extents: &[i64]) -> i64 {
    coordinate.iter().zip(extents).rev().fold(0, |index, (entry, extent)| index * extent + entry)
}

/// The coordinate of a column-major index. The last entry takes what is left.
pub fn split(mut index: i64, extents: &[i64]) -> Vec<i64> {
    let Some((_, bounded)) = extents.split_last() else { return Vec::new() };
    let mut coordinate = Vec::new();
    for &extent in bounded {
        coordinate.push(index.rem_euclid(extent));
        index = index.div_euclid(extent);
    }
    coordinate.push(index);
    coordinate
}
