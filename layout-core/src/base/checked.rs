//! Run-time integer arithmetic, shared by the typed and the value form of the algebra.
//!
//! Overflow travels as a flag beside the value rather than as a branch. A result that nobody
//! keeps then costs nothing and refuses nothing, and the optimiser drops flags that it can prove.

/// An integer, and whether it or anything that it was computed from left 64 bits.
#[derive(Clone, Copy, Debug)]
pub struct Checked {
    pub value: i64,
    pub overflowed: bool,
}

impl Checked {
    #[inline(always)]
    pub const fn new(value: i64) -> Self {
        Checked { value, overflowed: false }
    }

    #[inline(always)]
    pub const fn with(self, other: Self, value: i64) -> Self {
        Checked { value, overflowed: self.overflowed | other.overflowed }
    }

    #[inline(always)]
    const fn with_flag(self, other: Self, (value, overflowed): (i64, bool)) -> Self {
        Checked { value, overflowed: self.overflowed | other.overflowed | overflowed }
    }

    #[inline(always)]
    pub const fn add(self, other: Self) -> Self {
        let flag = self.value.overflowing_add(other.value).1;
        // A plain sum beside the flag folds into addresses; the intrinsic's own does not.
        self.with_flag(other, (self.value.wrapping_add(other.value), flag))
    }

    #[inline(always)]
    pub const fn sub(self, other: Self) -> Self {
        let flag = self.value.overflowing_sub(other.value).1;
        self.with_flag(other, (self.value.wrapping_sub(other.value), flag))
    }

    #[inline(always)]
    pub const fn mul(self, other: Self) -> Self {
        let flag = self.value.overflowing_mul(other.value).1;
        self.with_flag(other, (self.value.wrapping_mul(other.value), flag))
    }

    /// Quotient and remainder of operands that are not negative; `narrow` ones fit in 32 bits.
    /// A divisor of 0 counts as 1, so that a quotient which nobody uses leaves no check behind.
    #[inline(always)]
    pub const fn divide(self, divisor: Self, narrow: bool) -> (Self, Self) {
        let (quotient, remainder) = if narrow {
            let (a, b) = (self.value as u32, divisor.value as u32);
            let b = if b == 0 { 1 } else { b };
            ((a / b) as i64, (a % b) as i64)
        } else {
            let (a, b) = (self.value as u64, divisor.value as u64);
            let b = if b == 0 { 1 } else { b };
            ((a / b) as i64, (a % b) as i64)
        };
        (self.with(divisor, quotient), self.with(divisor, remainder))
    }

    /// The quotient, rounded up.
    #[inline(always)]
    pub const fn round_up((quotient, remainder): (Self, Self)) -> Self {
        quotient.with(remainder, quotient.value.wrapping_add((remainder.value != 0) as i64))
    }

    #[inline(always)]
    pub const fn min(self, other: Self) -> Self {
        self.with(other, if self.value < other.value { self.value } else { other.value })
    }

    #[inline(always)]
    pub const fn max(self, other: Self) -> Self {
        self.with(other, if self.value < other.value { other.value } else { self.value })
    }

    /// `self`, negated if `other` is negative.
    #[inline(always)]
    pub const fn with_sign(self, other: Self) -> Self {
        let (negated, flag) = self.value.overflowing_neg();
        self.with_flag(other, if other.value < 0 { (negated, flag) } else { (self.value, false) })
    }

    #[inline(always)]
    pub const fn xor(self, other: Self) -> Self {
        self.with(other, self.value ^ other.value)
    }

    /// Of operands that are not negative.
    #[inline(always)]
    pub const fn gcd(self, other: Self) -> Self {
        // One that overflowed may be any value, and `i64::MIN % -1` would panic.
        self.with(other, super::constant::gcd(self.value & i64::MAX, other.value & i64::MAX))
    }

    #[inline(always)]
    pub const fn le(self, other: Self) -> Self {
        self.with(other, (self.value <= other.value) as i64)
    }

    /// `0 <= self < extent`, in one comparison; `extent` is not negative.
    #[inline(always)]
    pub const fn within(self, extent: Self) -> Self {
        self.with(extent, ((self.value as u64) < extent.value as u64) as i64)
    }

    #[inline(always)]
    pub const fn eq(self, other: Self) -> Self {
        self.with(other, (self.value == other.value) as i64)
    }

    #[inline(always)]
    pub const fn both(self, other: Self) -> Self {
        self.with(other, self.value & other.value)
    }

    #[inline(always)]
    pub const fn either(self, other: Self) -> Self {
        self.with(other, self.value | other.value)
    }

    /// `yes` if `self` is not 0, else `no`.
    #[inline(always)]
    pub const fn blend(self, yes: Self, no: Self) -> Self {
        let chosen = if self.value != 0 { yes } else { no };
        self.with(chosen, chosen.value)
    }
}

/// `n / divisor` is `(n · multiplier + addend) >> (32 + shift)`.
#[derive(Clone, Copy)]
pub struct Reciprocal {
    pub multiplier: u32,
    pub addend: u32,
    pub shift: u32,
}

impl Reciprocal {
    /// Robison's multiply-add method, exact for every 32-bit dividend.
    #[inline(always)]
    pub const fn divide(self, dividend: Checked, divisor: Checked) -> (Checked, Checked) {
        let n = dividend.value as u32;
        let high = (n as u64 * self.multiplier as u64 + self.addend as u64) >> 32;
        let quotient = (high as u32).wrapping_shr(self.shift);
        let remainder = n.wrapping_sub(quotient.wrapping_mul(divisor.value as u32));
        (dividend.with(dividend, quotient as i64), dividend.with(dividend, remainder as i64))
    }
}
