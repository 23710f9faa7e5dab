//! The operations in a formula, as types and as data.

use super::twin;
use crate::base::checked::Checked;

/// How an operation first turns its two operands into their quotient and remainder.
#[derive(Clone, Copy)]
pub enum Division {
    None,
    Wide,
    Narrow,
    /// By the divisor's reciprocal.
    Prepared,
}

pub trait ArithmeticExt {
    const KIND: Arithmetic;
    fn apply(a: Checked, b: Checked) -> Checked;
}

macro_rules! operations {
    ($($name:ident($a:pat, $b:pat) = $value:expr;)*) => {
        #[derive(Clone, Copy)]
        pub enum Arithmetic {
            $($name,)*
        }

        impl Arithmetic {
            #[inline(always)]
            pub fn apply(self, a: Checked, b: Checked) -> Checked {
                match self {
                    $(Arithmetic::$name => twin::$name::apply(a, b),)*
                }
            }
        }

        $(impl ArithmeticExt for twin::$name {
            const KIND: Arithmetic = Arithmetic::$name;

            #[inline(always)]
            fn apply($a: Checked, $b: Checked) -> Checked {
                $value
            }
        })*
    };
}
operations! {
    Sum(a, b) = a.add(b);
    Difference(a, b) = a.sub(b);
    Product(a, b) = a.mul(b);
    Quotient(quotient, _) = quotient;
    QuotientUp(quotient, remainder) = Checked::round_up((quotient, remainder));
    Remainder(_, remainder) = remainder;
    Least(a, b) = a.min(b);
    Greatest(a, b) = a.max(b);
    WithSign(a, b) = a.with_sign(b);
    Xor(a, b) = a.xor(b);
    Gcd(a, b) = a.gcd(b);
    AtMost(a, b) = a.le(b);
    Within(a, b) = a.within(b);
    Equal(a, b) = a.eq(b);
    And(a, b) = a.both(b);
    Or(a, b) = a.either(b);
}
