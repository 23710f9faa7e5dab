//! The notation's questions about offsets, of a layout or of `offset + layout`.

use crate::base::error::Why;
use crate::typed::{Layout, Offsets, Placed, Value};
use crate::validate::check_injective;
use core::ops::Range;

#[allow(clippy::wrong_self_convention)] // layouts are `Copy`
pub trait HasOffsets {
    type Layout: Layout;
    fn offsets(self) -> Offsets<Self::Layout>;
    fn offset_range(self) -> Range<i64>;
    fn is_injective(self) -> bool;
}

impl<L: Layout> HasOffsets for L {
    type Layout = L;

    #[track_caller]
    fn offsets(self) -> Offsets<L> {
        Layout::offsets(self)
    }

    #[track_caller]
    fn offset_range(self) -> Range<i64> {
        Layout::offset_range(self)
    }

    #[track_caller]
    fn is_injective(self) -> bool {
        match check_injective(self) {
            Err(error) if error.why() != Why::Collides => panic!("{error}"),
            found => found.is_ok(),
        }
    }
}

impl<Offset: Value, L: Layout> HasOffsets for Placed<Offset, L> {
    type Layout = L;

    #[track_caller]
    fn offsets(self) -> Offsets<L> {
        Placed::offsets(self)
    }

    #[track_caller]
    fn offset_range(self) -> Range<i64> {
        Placed::offset_range(self)
    }

    #[track_caller]
    fn is_injective(self) -> bool {
        self.layout.is_injective()
    }
}
