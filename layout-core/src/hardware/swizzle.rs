//! The hardware's swizzles.

use crate::base::error::Why;
use crate::base::xor::Xor;
use crate::search::Flaw;

/// A swizzle of shared addresses that the hardware has. A buffer under one starts on a multiple of its
/// [`period`](Self::period).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(non_camel_case_types, clippy::upper_case_acronyms)]
pub enum SwizzleMode {
    /// No swizzle.
    INTER,
    /// `Sw<1,4,3>` of bytes.
    SW32,
    /// `Sw<2,4,3>` of bytes.
    SW64,
    /// `Sw<3,4,3>` of bytes.
    SW128,
    /// `Sw<2,5,2>` of bytes, which only Blackwell has.
    SW128_32B,
}

impl SwizzleMode {
    /// `Sw<bits,base,shift>` of bytes.
    const fn of_bytes(self) -> [i64; 3] {
        [[0, 4, 3], [1, 4, 3], [2, 4, 3], [3, 4, 3], [2, 5, 2]][self as usize]
    }

    /// `bits`, the width of an element, must be a power of two up to 128.
    pub(crate) const fn of(swizzle: Xor, bits: i64) -> Option<Self> {
        let mut modes = [Self::INTER, Self::SW32, Self::SW64, Self::SW128, Self::SW128_32B].as_slice();
        while let [mode, others @ ..] = modes {
            let [count, base, shift] = mode.of_bytes();
            if swizzle.is(Xor::new(count, base + 3 - bits.ilog2() as i64, shift)) {
                return Some(*mode);
            }
            modes = others;
        }
        None
    }

    /// The bytes of one line.
    pub const fn line(self) -> i64 {
        1 << (self.of_bytes()[0] + self.of_bytes()[1])
    }

    /// The lines of one pattern.
    pub const fn lines(self) -> i64 {
        1 << self.of_bytes()[2]
    }

    /// The bytes after which it repeats. With no swizzle, that is 16.
    pub const fn period(self) -> i64 {
        if self.is_none() { 16 } else { self.line() * self.lines() }
    }

    pub(crate) const fn is_none(self) -> bool {
        matches!(self, Self::INTER)
    }
}

/// The operands of a `shared_layout` that would do, if there is one.
#[derive(Clone, Copy)]
pub struct Advice {
    pub shape: [i64; 2],
    pub bits: i64,
    pub is_k_major: bool,
    /// What to say if there is none.
    pub otherwise: Option<&'static str>,
}

impl Advice {
    pub const fn flaw(&self, why: Why, first: i64, second: i64) -> Flaw {
        let (flaw, end) = (Flaw::new(why, first, second), if self.is_k_major { ", K)`" } else { ", MN)`" });
        match self.otherwise {
            Some(words) => flaw.phrase(&[words], &[]),
            None => flaw
                .phrase(&["`shared_layout((", ",", "), ", end], &[self.shape[0], self.shape[1], self.bits]),
        }
    }
}
