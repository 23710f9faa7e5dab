//! What the type of an integer says about it. `primitives::integers` computes those types.

use super::spelling::Spelled;
use super::twin::{Basis, Formula, Huge, Int, Nat, Neg, Pos, Run};
use super::{FormulaExt, Word};
use crate::base::error::UNKNOWN;
use crate::typed::{self, Const, Dyn, Integer, Minus, Operand};

pub trait IntExt {
    /// The value, or `UNKNOWN`.
    const VALUE: i64 = UNKNOWN;
    const NARROW: bool = Self::VALUE >> 32 == 0;
    /// The value is a multiple of this.
    const DIVISOR: i64 = if Self::VALUE == UNKNOWN { 1 } else { Self::VALUE.abs() };
    /// Whether it is an operand's leaf that comes with its reciprocal.
    const IS_PREPARED: bool = false;
    type Public: Operand;
    /// `Public`, for an integer that has no axis.
    type Scalar: Integer;
    type Formula: FormulaExt;
}

macro_rules! static_ints {
    ($([$($generics:tt)*] $int:ty = $value:expr, $public:ty;)*) => {$(
        impl<$($generics)*> IntExt for $int {
            const VALUE: i64 = $value;
            type Public = $public;
            type Scalar = $public;
            type Formula = super::formula::Constant<Self>;
        }
    )*};
}
static_ints! {
    [N: Nat] Pos<N> = N::VALUE, Spelled<N>;
    [N: Nat] Neg<N> = -N::VALUE, Minus<Spelled<N>>;
    // Never raised: a result that holds it is refused.
    [] Huge = UNKNOWN, Const<0>;
}

/// `lift` calls this for each integer that has a type of its own.
macro_rules! small_int {
    ($int:ident $n:literal) => {
        impl IntExt for $int {
            const VALUE: i64 = $n;
            type Public = crate::typed::Const<$n>;
            type Scalar = crate::typed::Const<$n>;
            type Formula = super::formula::Constant<Self>;
        }
    };
}
pub(super) use small_int;

impl<W: Word, F: Formula> IntExt for Run<W, F> {
    const NARROW: bool = W::NARROW;
    const DIVISOR: i64 = W::DIVISOR;
    const IS_PREPARED: bool = W::IS_PREPARED;
    type Public = Dyn<W>;
    type Scalar = Dyn<W>;
    type Formula = F;
}

impl<Scale: Int, Axis: Nat> IntExt for Basis<Scale, Axis> {
    const VALUE: i64 = Scale::VALUE;
    const IS_PREPARED: bool = Scale::IS_PREPARED;
    type Public = typed::Basis<Scale::Public, Spelled<Axis>>;
    type Scalar = super::raise::Mismatch;
    type Formula = Scale::Formula;
}
