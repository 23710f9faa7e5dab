//! A tree as the searches see it.

use crate::algebra::values::has_axis;
use crate::algebra::{self, Flat, Tree, Wrap};
use crate::base::error::Why;
use crate::base::xor::Xor;
use crate::search::{Finding, FlatLayout, Flaw, Leaf};

impl Tree {
    /// A shape is taken as a layout whose strides do not matter.
    pub(crate) fn flattened(&self) -> Finding<FlatLayout> {
        let coordinates = Err(Flaw::new(Why::CoordinateStrides, 0, 0));
        let mut layout = match algebra::wrap_of(self) {
            Wrap::Under(swizzle, start) => FlatLayout::new(Xor::of(&swizzle), start.value()),
            Wrap::Moved(_) => return coordinates,
            _ => FlatLayout::new(Xor::NONE, 0),
        };
        for (mode, body) in algebra::unwrapped(self).items().enumerate() {
            let mut leaves = &algebra::flat(body);
            while let Flat::More(extent, stride, rest) = leaves {
                if has_axis(*stride) {
                    return coordinates;
                }
                layout.push(Leaf { extent: extent.value(), stride: stride.value() }, mode);
                leaves = rest;
            }
        }
        Ok(layout)
    }
}
