//! A sketch as a flat list.

use super::{Lower, Sketch, SketchedLeaf, TreeExt, TreeOf};
use crate::base::limits::TYPED_LEAVES;

/// The leaves of one or two layouts, fastest first, without the static extents of 1.
#[derive(Clone, Copy)]
pub struct Leaves {
    items: [SketchedLeaf; 2 * TYPED_LEAVES],
    len: usize,
}

impl Leaves {
    pub const fn of<L: Lower>() -> Self {
        let unused = SketchedLeaf {
            extent: None,
            stride: None,
            extent_divisor: 1,
            stride_divisor: 1,
            has_wide_stride: false,
        };
        let mut leaves = Leaves { items: [unused; 2 * TYPED_LEAVES], len: 0 };
        leaves.push(&<TreeOf<L> as TreeExt>::SKETCH);
        leaves
    }

    const fn push(&mut self, sketch: &Sketch) {
        match *sketch {
            Sketch::Empty | Sketch::Leaf(SketchedLeaf { extent: Some(1), .. }) => {}
            Sketch::Leaf(leaf) => {
                self.items[self.len] = leaf;
                self.len += 1;
            }
            Sketch::Both(first, second) => {
                self.push(first);
                self.push(second);
            }
        }
    }

    pub const fn as_slice(&self) -> &[SketchedLeaf] {
        self.items.split_at(self.len).0
    }
}
