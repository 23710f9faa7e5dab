//! The value halves of the integer primitives. `primitives::integers` says which results are
//! static; those are never computed here.

use super::spelling::Spelled;
use super::twin::{self, Int, Nat};
use super::{Faults, Word};
use crate::base::checked::Checked;
use crate::base::error::UNKNOWN;
use crate::typed::{self, Const, Dyn, Integer, Minus, Operand};
use core::marker::PhantomData;

#[derive(Clone, Copy)]
pub struct Pos<N>(pub PhantomData<N>);
#[derive(Clone, Copy)]
pub struct Neg<N>(pub PhantomData<N>);
#[derive(Clone, Copy)]
pub struct Run<W> {
    pub word: W,
    pub overflowed: bool,
}
#[derive(Clone, Copy)]
pub struct Basis<Scale, Axis>(pub Scale, pub PhantomData<Axis>);
#[derive(Clone, Copy)]
pub struct Huge;

pub trait IntExt: Sized {
    /// The value, or `UNKNOWN`.
    const VALUE: i64 = UNKNOWN;
    const NARROW: bool = Self::VALUE >> 32 == 0;
    /// The value is a multiple of this.
    const DIVISOR: i64 = if Self::VALUE == UNKNOWN { 1 } else { Self::VALUE.abs() };
    type Public: Operand;
    /// `Public`, for an integer that has no axis.
    type Scalar: Integer;

    #[inline(always)]
    fn get(self) -> Checked {
        Checked::new(Self::VALUE)
    }

    fn make(value: Checked) -> Self;
    fn raise(self, faults: &mut Faults) -> Self::Public;
    fn scalar(self, faults: &mut Faults) -> Self::Scalar;

    #[inline(always)]
    fn divide(self, dividend: Checked, narrow: bool) -> (Checked, Checked) {
        dividend.divide(self.get(), narrow && Self::NARROW)
    }
}

macro_rules! static_ints {
    ($([$($generics:tt)*] $int:ty = $value:expr, $public:ty;)*) => {$(
        impl<$($generics)*> IntExt for $int {
            const VALUE: i64 = $value;
            type Public = $public;
            type Scalar = $public;

            #[inline(always)]
            fn make(_: Checked) -> Self {
                super::blank()
            }

            #[inline(always)]
            fn raise(self, _: &mut Faults) -> $public {
                super::blank()
            }

            #[inline(always)]
            fn scalar(self, _: &mut Faults) -> $public {
                super::blank()
            }
        }
    )*};
}
static_ints! {
    [N: Nat] Pos<N> = N::VALUE, Spelled<N>;
    [N: Nat] Neg<N> = -N::VALUE, Minus<Spelled<N>>;
    // Never raised: a result that holds it is refused.
    [] Huge = UNKNOWN, Const<0>;
}

impl<W: Word> IntExt for Run<W> {
    const NARROW: bool = W::NARROW;
    const DIVISOR: i64 = W::DIVISOR;
    type Public = Dyn<W>;
    type Scalar = Dyn<W>;

    #[inline(always)]
    fn get(self) -> Checked {
        Checked { value: self.word.widen(), overflowed: self.overflowed }
    }

    #[inline(always)]
    fn make(value: Checked) -> Self {
        Run { word: W::wrap(value.value), overflowed: value.overflowed }
    }

    #[inline(always)]
    fn raise(self, faults: &mut Faults) -> Dyn<W> {
        // The value form has no room for `i64::MIN`, which has no magnitude, so neither has this.
        faults.note_overflow(self.overflowed | (self.word.widen() == i64::MIN));
        Dyn(self.word)
    }

    #[inline(always)]
    fn scalar(self, faults: &mut Faults) -> Dyn<W> {
        self.raise(faults)
    }

    #[inline(always)]
    fn divide(self, dividend: Checked, narrow: bool) -> (Checked, Checked) {
        self.word.divide(dividend, self.overflowed, narrow)
    }
}

impl<Scale: Int, Axis: Nat> IntExt for Basis<Scale, Axis> {
    const VALUE: i64 = Scale::VALUE;
    type Public = typed::Basis<Scale::Public, Spelled<Axis>>;
    type Scalar = super::raise::Mismatch;

    #[inline(always)]
    fn get(self) -> Checked {
        self.0.get()
    }

    #[inline(always)]
    fn make(value: Checked) -> Self {
        Basis(Scale::make(value), PhantomData)
    }

    #[inline(always)]
    fn raise(self, faults: &mut Faults) -> Self::Public {
        typed::Basis(self.0.raise(faults), PhantomData)
    }

    #[inline(always)]
    fn scalar(self, _: &mut Faults) -> Self::Scalar {
        super::blank()
    }
}

macro_rules! value_halves {
    ($(fn $name:ident($($x:ident: $T:ident),*) $value:block)*) => {$(
        #[inline(always)]
        pub fn $name<$($T: Int),*>($($x: $T),*) -> twin::$name<$($T),*> {
            IntExt::make($value)
        }
    )*};
}
value_halves! {
    fn add(a: A, b: B) { a.get().add(b.get()) }
    fn sub(a: A, b: B) { a.get().sub(b.get()) }
    fn mul(a: A, b: B) { a.get().mul(b.get()) }
    fn div(a: A, b: B) { b.divide(a.get(), A::NARROW).0 }
    fn rem(a: A, b: B) { b.divide(a.get(), A::NARROW).1 }
    fn div_up(a: A, b: B) { Checked::round_up(b.divide(a.get(), A::NARROW)) }
    fn least(a: A, b: B) { a.get().min(b.get()) }
    fn greatest(a: A, b: B) { a.get().max(b.get()) }
    fn abs(a: A) { a.get().with_sign(a.get()) }
    fn with_sign(a: A, b: B) { a.get().with_sign(b.get()) }
    fn xor(a: A, b: B) { a.get().xor(b.get()) }
    fn common_divisor(a: A, b: B) { a.get().gcd(b.get()) }
    fn le(a: A, b: B) { a.get().le(b.get()) }
    fn within(a: A, b: B) { a.get().within(b.get()) }
    fn eq(a: A, b: B) { a.get().eq(b.get()) }
    fn both(a: A, b: B) { a.get().both(b.get()) }
    fn either(a: A, b: B) { a.get().either(b.get()) }
    fn blend(condition: C, yes: A, no: B) { condition.get().blend(yes.get(), no.get()) }
    fn along(scale: A, _index: B) { scale.get() }
    fn within_axis(a: A) { a.get() }
    fn axis(_a: A) { Checked::new(0) }
}

#[inline(always)]
pub fn next<Count: Int>(_: Count) -> twin::next<Count> {
    super::blank()
}

#[inline(always)]
pub fn truth<Holds: twin::Bit>() -> twin::truth<Holds> {
    super::blank()
}
