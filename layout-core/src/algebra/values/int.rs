//! An integer that remembers whether the typed form would know it at compile time.

use crate::base::checked::Checked;
use core::ops;

const RUN_TIME: u64 = 1;
const OVERFLOWED: u64 = 2;
const FLAG_BITS: u32 = 2;
const FLAGS: u64 = RUN_TIME | OVERFLOWED;
/// An axis is stored plus one, so that 0 ends the path. Eight of them fit.
const AXIS_BITS: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    value: i64,
    /// The two flags, and above them the axes of a coordinate stride, outermost first.
    marks: u64,
}

/// A static integer.
#[inline]
pub const fn int(value: i64) -> Int {
    Int { value, marks: if value == i64::MIN { OVERFLOWED } else { 0 } }
}

impl From<i32> for Int {
    #[inline]
    fn from(value: i32) -> Self {
        int(value.into())
    }
}

impl Int {
    pub const fn at_run_time(value: i64) -> Self {
        Int { value, marks: int(value).marks | RUN_TIME }
    }

    #[inline]
    pub const fn value(self) -> i64 {
        self.value
    }

    #[inline]
    pub const fn is_run_time(self) -> bool {
        self.marks & RUN_TIME != 0
    }

    #[inline]
    pub const fn overflowed(self) -> bool {
        self.marks & OVERFLOWED != 0
    }

    /// Whether both are static and equal.
    #[inline]
    pub fn is(self, other: impl Into<Int>) -> bool {
        self.marks & FLAGS == 0 && self == other.into()
    }

    /// Whether both are static and `self` is less.
    #[inline]
    pub fn below(self, other: impl Into<Int>) -> bool {
        let other = other.into();
        known(self) && known(other) && self.value < other.value
    }

    #[inline]
    fn checked(self) -> Checked {
        Checked { value: self.value, overflowed: self.overflowed() }
    }

    #[inline]
    fn combine(self, other: Int, operation: impl FnOnce(Checked, Checked) -> Checked) -> Int {
        let Checked { value, overflowed } = operation(self.checked(), other.checked());
        let flag = if overflowed { OVERFLOWED } else { 0 };
        Int { value, marks: int(value).marks | flag | (self.marks | other.marks) & RUN_TIME }
    }

    #[inline]
    fn divide(self, divisor: Int, part: impl FnOnce((Checked, Checked)) -> Checked) -> Int {
        let narrow = (self.value | divisor.value) as u64 >> 32 == 0;
        self.combine(divisor, |a, b| part(a.divide(b, narrow)))
    }
}

#[inline]
pub fn known(a: Int) -> bool {
    a.marks == 0
}

impl<T: Into<Int>> ops::Add<T> for Int {
    type Output = Int;

    #[inline]
    fn add(self, other: T) -> Int {
        match other.into() {
            other if self.is(0) => other,
            other if other.is(0) => self,
            other => self.combine(other, Checked::add),
        }
    }
}

impl<T: Into<Int>> ops::Sub<T> for Int {
    type Output = Int;

    #[inline]
    fn sub(self, other: T) -> Int {
        self.combine(other.into(), Checked::sub)
    }
}

/// Only the right operand may be a coordinate stride.
impl<T: Into<Int>> ops::Mul<T> for Int {
    type Output = Int;

    #[inline]
    fn mul(self, other: T) -> Int {
        let other = other.into();
        let axes = other.marks & !FLAGS;
        let scale = Int { marks: other.marks & FLAGS, ..other };
        if self.is(0) {
            return self;
        }
        let product = if scale.is(0) { scale } else { self.combine(scale, Checked::mul) };
        Int { marks: product.marks | axes, ..product }
    }
}

impl<T: Into<Int>> ops::Div<T> for Int {
    type Output = Int;

    #[inline]
    fn div(self, divisor: T) -> Int {
        let divisor = divisor.into();
        if self.is(0) || divisor.is(1) { self } else { self.divide(divisor, |(quotient, _)| quotient) }
    }
}

impl<T: Into<Int>> ops::Rem<T> for Int {
    type Output = Int;

    #[inline]
    fn rem(self, divisor: T) -> Int {
        let divisor = divisor.into();
        if self.is(0) || divisor.is(1) { int(0) } else { self.divide(divisor, |(_, remainder)| remainder) }
    }
}

#[inline]
pub fn div_up(a: Int, b: Int) -> Int {
    if a.is(0) || b.is(1) { a } else { a.divide(b, Checked::round_up) }
}

macro_rules! binary {
    ($($name:ident = $operation:ident),*) => {$(
        #[inline]
        pub fn $name(a: impl Into<Int>, b: impl Into<Int>) -> Int {
            a.into().combine(b.into(), Checked::$operation)
        }
    )*};
}
binary!(
    least = min,
    greatest = max,
    with_sign = with_sign,
    xor = xor,
    common_divisor = gcd,
    le = le,
    within = within,
    eq = eq
);

/// One more than a count of modes or leaves.
#[inline]
pub fn next(count: Int) -> Int {
    int(count.value + 1)
}

#[inline]
pub fn abs(a: Int) -> Int {
    with_sign(a, a)
}

#[inline]
pub fn truth(holds: bool) -> Int {
    int(holds.into())
}

#[inline]
pub fn both(a: Int, b: Int) -> Int {
    if a.is(0) || b.is(0) { int(0) } else { a.combine(b, Checked::both) }
}

#[inline]
pub fn either(a: Int, b: Int) -> Int {
    if a.is(1) || b.is(1) { int(1) } else { a.combine(b, Checked::either) }
}

#[inline]
pub fn blend(condition: Int, yes: Int, no: Int) -> Int {
    condition.combine(yes, |condition, yes| condition.blend(yes, no.checked()))
}

/// `index` must be below 64, and `scale` must have fewer than eight axes.
pub fn along(scale: Int, index: Int) -> Int {
    let axes = (scale.marks >> FLAG_BITS) << AXIS_BITS | (index.value as u64 + 1);
    Int { marks: axes << FLAG_BITS | scale.marks & FLAGS, ..scale }
}

#[inline]
pub fn axis(a: Int) -> Int {
    int((a.marks >> FLAG_BITS) as i64 % (1 << AXIS_BITS) - 1)
}

#[inline]
pub fn within_axis(a: Int) -> Int {
    Int { marks: (a.marks >> FLAG_BITS >> AXIS_BITS) << FLAG_BITS | a.marks & FLAGS, ..a }
}

#[inline]
pub fn has_axis(a: Int) -> bool {
    a.marks & !FLAGS != 0
}
