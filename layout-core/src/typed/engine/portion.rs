//! What an operation that slices gives.

use super::twin::{self, Nat, Record};
use super::{Form, Lower, Visitor, visit_each};
use crate::typed::{Placed, notated};

/// A `Placed`, and for a tensor's part the modes that were fixed to reach it. Their strides tell
/// how the part's start is aligned.
#[derive(Clone, Copy)]
pub struct Portion<Offset, L, Fixed> {
    pub placed: Placed<Offset, L>,
    pub fixed: Fixed,
}

impl<Offset: Lower, L: Lower, Fixed: Lower> Lower for Portion<Offset, L, Fixed> {
    type Tree<First: Nat> = Record<twin::Placement, <(Offset, L, Fixed) as Lower>::Tree<First>>;
    type After<First: Nat> = Fixed::After<L::After<Offset::After<First>>>;
    type Gate = <(Offset, L) as Lower>::Gate;
    const FORM: Form = Placed::<Offset, L>::FORM;

    #[inline(always)]
    fn visit(&mut self, visitor: &mut impl Visitor) {
        visit_each!(visitor, Offset self.placed.offset, L self.placed.layout, Fixed self.fixed);
    }
}

notated!([Offset, L, Fixed] Portion<Offset, L, Fixed>;);
