//! What an operation that slices gives.

use super::twin::{self, Record};
use super::{Form, Lower, Visitor};
use crate::typed::{Layout, Placed, Value, notated};

/// A `Placed`, and for a tensor's part the modes that were fixed to reach it. Their strides tell
/// how the part's start is aligned.
#[derive(Clone, Copy)]
pub struct Portion<Offset, L, Fixed> {
    pub placed: Placed<Offset, L>,
    pub fixed: Fixed,
}

/// The fields of a `Portion`. Naming them through one type computes them once.
pub trait Parts: Lower {
    type Offset: Value;
    type Layout: Layout;
    type Fixed: Value;
    fn placed(self) -> Placed<Self::Offset, Self::Layout>;
    fn fixed(self) -> Self::Fixed;
}

impl<Offset: Value, L: Layout, Fixed: Value> Parts for Portion<Offset, L, Fixed> {
    type Offset = Offset;
    type Layout = L;
    type Fixed = Fixed;

    #[inline(always)]
    fn placed(self) -> Placed<Offset, L> {
        self.placed
    }

    #[inline(always)]
    fn fixed(self) -> Fixed {
        self.fixed
    }
}

impl<Offset: Lower, L: Lower, Fixed: Lower> Lower for Portion<Offset, L, Fixed> {
    type Tree = Record<twin::Placement, <(Offset, L, Fixed) as Lower>::Tree>;
    type Gate = <(Offset, L) as Lower>::Gate;
    const FORM: Form = Placed::<Offset, L>::FORM;

    #[inline(always)]
    fn lower(self) -> Self::Tree {
        Record(twin::Placement, (self.placed.offset, self.placed.layout, self.fixed).lower())
    }

    #[inline(always)]
    fn visit(&mut self, visitor: &mut impl Visitor) {
        self.placed.visit(visitor);
    }
}

notated!([Offset, L, Fixed] Portion<Offset, L, Fixed>;);
