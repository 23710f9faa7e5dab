//! Total arithmetic on typenum's bits and naturals.
//!
//! A recursion costs one level of `recursion_limit` a step, and matching on both operands would
//! cost two. So the second is taken apart with `high` and `low`, and the sums take two bits a step.

#[foreign]
enum Bit {
    B0,
    B1,
}
trait BitExt {}

#[foreign]
enum Nat {
    UTerm,
    UInt(Nat, Bit),
}
trait NatExt {}

enum Division {
    Divided(Nat, Nat),
}

fn not(a: bool) -> bool {
    if a { false } else { true }
}

fn differ(a: bool, b: bool) -> bool {
    if a { !b } else { b }
}

fn majority(a: bool, b: bool, c: bool) -> bool {
    if a { b || c } else { b && c }
}

/// Unlike `if`, this computes both operands first, which costs no level of recursion.
fn eager_if(condition: bool, yes: bool, no: bool) -> bool {
    if condition { yes } else { no }
}

fn high(n: Nat) -> Nat {
    match n {
        UTerm => UTerm,
        UInt(h, _) => h,
    }
}

fn low(n: Nat) -> bool {
    match n {
        UTerm => false,
        UInt(_, l) => l,
    }
}

fn nat_is_zero(n: Nat) -> bool {
    match n {
        UTerm => true,
        UInt(..) => false,
    }
}

/// `2n + bit`, with no leading zero.
fn shift_in(n: Nat, bit: bool) -> Nat {
    match n {
        UTerm => {
            if bit {
                UInt(UTerm, true)
            } else {
                UTerm
            }
        }
        UInt(h, l) => UInt(UInt(h, l), bit),
    }
}

fn nat_increment(n: Nat, carry: bool) -> Nat {
    match n {
        UTerm => shift_in(UTerm, carry),
        UInt(h, l) => UInt(nat_increment(h, l && carry), differ(l, carry)),
    }
}

/// The sum bit of one column.
fn parity(a: bool, b: bool, c: bool) -> bool {
    if a { !differ(b, c) } else { differ(b, c) }
}

/// `4n + 2 * middle + last`, with no leading zero.
fn shift_in_two(n: Nat, middle: bool, last: bool) -> Nat {
    match n {
        UTerm => shift_in(shift_in(UTerm, middle), last),
        UInt(..) => UInt(UInt(n, middle), last),
    }
}

fn nat_add(a: Nat, b: Nat, carry: bool) -> Nat {
    match a {
        UTerm => {
            if carry {
                nat_increment(b, true)
            } else {
                b
            }
        }
        UInt(h, l) => {
            let next = majority(l, low(b), carry);
            let upper = nat_add(high(h), high(high(b)), majority(low(h), low(high(b)), next));
            shift_in_two(upper, parity(low(h), low(high(b)), next), parity(l, low(b), carry))
        }
    }
}

/// `a - b - borrow`, which must not be negative.
fn nat_sub(a: Nat, b: Nat, borrow: bool) -> Nat {
    match a {
        UTerm => UTerm,
        UInt(h, l) => {
            let next = majority(!l, low(b), borrow);
            let upper = nat_sub(high(h), high(high(b)), majority(!low(h), low(high(b)), next));
            shift_in_two(upper, parity(low(h), low(high(b)), next), parity(l, low(b), borrow))
        }
    }
}

/// `a < b`, or `tie` if they are equal.
fn nat_less(a: Nat, b: Nat, tie: bool) -> bool {
    match b {
        UTerm => nat_is_zero(a) && tie,
        UInt(h, l) => {
            nat_less(high(high(a)), high(h), majority(!low(high(a)), low(h), majority(!low(a), l, tie)))
        }
    }
}

fn nat_xor(a: Nat, b: Nat) -> Nat {
    match b {
        UTerm => a,
        UInt(h, l) => shift_in(nat_xor(high(a), h), differ(low(a), l)),
    }
}

fn nat_same(a: Nat, b: Nat) -> bool {
    match b {
        UTerm => nat_is_zero(a),
        UInt(h, l) => {
            let rest = nat_same(high(high(a)), high(h));
            eager_if(differ(l, low(a)) || differ(low(h), low(high(a))), false, rest)
        }
    }
}

/// `2 * total`, plus `b` if it is wanted.
fn double_and_add(wanted: bool, total: Nat, b: Nat) -> Nat {
    match total {
        UTerm => {
            if wanted {
                b
            } else {
                UTerm
            }
        }
        UInt(..) => {
            if wanted {
                nat_add(UInt(total, false), b, false)
            } else {
                UInt(total, false)
            }
        }
    }
}

fn nat_mul(a: Nat, b: Nat) -> Nat {
    match a {
        UTerm => UTerm,
        UInt(h, l) => double_and_add(l, double_and_add(low(h), nat_mul(high(h), b), b), b),
    }
}

/// Brings down one bit in a long division.
fn division_step(so_far: Division, bit: bool, b: Nat) -> Division {
    match so_far {
        Divided(quotient, remainder) => {
            let trial = shift_in(remainder, bit);
            if nat_less(trial, b, false) {
                Divided(shift_in(quotient, false), trial)
            } else {
                Divided(UInt(quotient, true), nat_sub(trial, b, false))
            }
        }
    }
}

fn long_division(a: Nat, b: Nat) -> Division {
    match a {
        UTerm => Divided(UTerm, UTerm),
        UInt(h, l) => division_step(division_step(long_division(high(h), b), low(h), b), l, b),
    }
}

fn is_power_of_two(n: Nat) -> bool {
    match n {
        UTerm => false,
        UInt(h, l) => eager_if(l, nat_is_zero(h), is_power_of_two(h)),
    }
}

/// Division by a power of two, or by 0, which counts as 1.
fn shift_out(a: Nat, b: Nat) -> Division {
    match high(b) {
        UTerm => Divided(a, UTerm),
        UInt(..) => match shift_out(high(a), high(b)) {
            Divided(quotient, remainder) => Divided(quotient, shift_in(remainder, low(a))),
        },
    }
}

fn nat_divide(a: Nat, b: Nat) -> Division {
    match a {
        UTerm => Divided(UTerm, UTerm),
        UInt(..) => {
            if nat_is_zero(b) || is_power_of_two(b) {
                shift_out(a, b)
            } else {
                long_division(a, b)
            }
        }
    }
}

fn nat_quotient(a: Nat, b: Nat) -> Nat {
    match nat_divide(a, b) {
        Divided(quotient, _) => quotient,
    }
}

fn nat_remainder(a: Nat, b: Nat) -> Nat {
    match nat_divide(a, b) {
        Divided(_, remainder) => remainder,
    }
}

fn without_byte(n: Nat) -> Nat {
    high(high(high(high(high(high(high(high(n))))))))
}

/// Whether `n` has more bytes than `bytes` has bits.
fn exceeds(n: Nat, bytes: Nat) -> bool {
    match n {
        UTerm => false,
        UInt(..) => match bytes {
            UTerm => true,
            UInt(fewer, _) => exceeds(without_byte(n), fewer),
        },
    }
}

/// Whether `n` is 2^63 or more.
fn is_too_large(n: Nat) -> bool {
    exceeds(UInt(n, false), magnitude(255))
}
