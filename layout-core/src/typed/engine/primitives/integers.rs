//! The integers of the algebra. A result is static when its operands settle it.
//!
//! Nearly all operands are static and not negative, so each operation asks for that first, and a
//! repeated call is one hit in rustc's cache. The `mixed_` functions have all other cases.

/// How a run-time integer is stored.
enum Word {}

enum Int {
    Pos(Nat),
    Neg(Nat),
    Run(Word, Formula),
    /// A coordinate stride: `scale@axis`.
    Basis(Int, Nat),
    /// A static value that overflowed.
    Huge,
}
trait IntExt {}

unsafe extern "Rust" {
    fn wide() -> Word;
    fn narrow() -> Word;
    /// `word` without what was prepared for one value only.
    fn plain_word(word: Word) -> Word;
    /// The word for a value that is not negative and no larger than one in `word`.
    fn unsigned_word(word: Word) -> Word;
    /// The word for a product, which keeps a known divisor.
    fn product_word(a: Word, b: Word) -> Word;
    /// The word that holds the unsigned values of both.
    fn common_word(a: Word, b: Word) -> Word;
}

fn known(a: Int) -> bool {
    match a {
        Pos(_) | Neg(_) => true,
        _ => false,
    }
}

/// For `lift`'s tables. To check a row, rustc would otherwise unfold `a` against each value that `n` may have.
fn once_known(a: Int, n: Nat) -> Int {
    match n {
        UTerm | UInt(..) => a,
    }
}

fn is_huge(a: Int) -> bool {
    match a {
        Huge => true,
        Basis(scale, _) => is_huge(scale),
        _ => false,
    }
}

fn is_negative(a: Int) -> bool {
    match a {
        Neg(_) => true,
        _ => false,
    }
}

fn magnitude(a: Int) -> Nat {
    match a {
        Pos(n) | Neg(n) => n,
        _ => UTerm,
    }
}

fn signed(minus: bool, n: Nat) -> Int {
    if is_too_large(n) {
        Huge
    } else if minus && !nat_is_zero(n) {
        Neg(n)
    } else {
        Pos(n)
    }
}

fn unsigned(n: Nat) -> Int {
    match n {
        UTerm => 0,
        UInt(..) => {
            if is_too_large(n) {
                Huge
            } else {
                Pos(n)
            }
        }
    }
}

fn nat_product(a: Nat, b: Nat) -> Int {
    match high(b) {
        UTerm => {
            if low(b) {
                Pos(a)
            } else {
                0
            }
        }
        UInt(..) => unsigned(nat_mul(a, b)),
    }
}

fn truth(holds: bool) -> Int {
    if holds { 1 } else { 0 }
}

fn word_of(a: Int) -> Word {
    match a {
        Run(word, _) => word,
        Pos(n) => {
            if exceeds(n, magnitude(15)) {
                wide()
            } else {
                narrow()
            }
        }
        _ => wide(),
    }
}

/// The result of an operation that the static values do not settle.
fn at_run_time(word: Word, arithmetic: Arithmetic, a: Int, b: Int) -> Int {
    if is_huge(a) || is_huge(b) { Huge } else { Run(word, Applied(word, arithmetic, a, b)) }
}

/// The result of an operation that gives back an operand.
fn unchanged(a: Int) -> Int {
    match a {
        Run(word, formula) => Run(plain_word(word), formula),
        _ => a,
    }
}

fn is_zero(a: Int) -> bool {
    match a {
        Pos(n) => nat_is_zero(n),
        _ => false,
    }
}

fn is_one(a: Int) -> bool {
    match a {
        Pos(n) => match n {
            UInt(h, _) => nat_is_zero(h),
            UTerm => false,
        },
        _ => false,
    }
}

/// One more than a count of modes or leaves, which is static.
fn next(count: Int) -> Int {
    1 + count
}

/// Whether `a` and `b` are static and equal.
fn is(a: Int, b: Int) -> bool {
    match a {
        Pos(x) => match b {
            Pos(y) => nat_same(x, y),
            _ => false,
        },
        Neg(x) => is_negative(b) && nat_same(x, magnitude(b)),
        Basis(scale, index) => Pos(index).is(axis(b)) && scale.is(within_axis(b)),
        _ => false,
    }
}

/// Whether `a` and `b` are static and `a` is less.
fn below(a: Int, b: Int) -> bool {
    match b {
        Pos(y) => match a {
            Pos(x) => nat_less(x, y, false),
            _ => is_negative(a),
        },
        Neg(y) => is_negative(a) && nat_less(y, magnitude(a), false),
        _ => false,
    }
}

fn static_sum(a: Int, minus: bool, y: Nat) -> Int {
    if !differ(is_negative(a), minus) {
        signed(minus, nat_add(magnitude(a), y, false))
    } else if nat_less(magnitude(a), y, false) {
        signed(minus, nat_sub(y, magnitude(a), false))
    } else {
        signed(!minus, nat_sub(magnitude(a), y, false))
    }
}

fn add(a: Int, b: Int) -> Int {
    match a {
        Pos(x) => match b {
            Pos(y) => {
                if nat_is_zero(y) {
                    a
                } else {
                    unsigned(nat_add(x, y, false))
                }
            }
            _ => mixed_add(a, b),
        },
        _ => mixed_add(a, b),
    }
}

fn mixed_add(a: Int, b: Int) -> Int {
    match a {
        Pos(_) | Neg(_) => {
            if a.is(0) {
                unchanged(b)
            } else if known(b) {
                static_sum(a, is_negative(b), magnitude(b))
            } else {
                at_run_time(wide(), Sum, a, b)
            }
        }
        _ => {
            if b.is(0) {
                unchanged(a)
            } else {
                at_run_time(wide(), Sum, a, b)
            }
        }
    }
}

fn sub(a: Int, b: Int) -> Int {
    match a {
        Pos(x) => match b {
            Pos(y) => {
                if nat_less(x, y, false) {
                    Neg(nat_sub(y, x, false))
                } else {
                    Pos(nat_sub(x, y, false))
                }
            }
            _ => mixed_sub(a, b),
        },
        _ => mixed_sub(a, b),
    }
}

fn mixed_sub(a: Int, b: Int) -> Int {
    if known(a) && known(b) {
        static_sum(a, !is_negative(b), magnitude(b))
    } else {
        at_run_time(wide(), Difference, a, b)
    }
}

fn mul(a: Int, b: Int) -> Int {
    match a {
        Pos(x) => match b {
            Pos(y) => nat_product(x, y),
            _ => mixed_mul(a, b),
        },
        _ => mixed_mul(a, b),
    }
}

fn mixed_mul(a: Int, b: Int) -> Int {
    match b {
        Basis(scale, index) => {
            if a.is(0) {
                0
            } else {
                Basis(a * scale, index)
            }
        }
        _ => {
            if a.is(0) || b.is(1) {
                unchanged(a)
            } else if b.is(0) || a.is(1) {
                unchanged(b)
            } else if known(a) && known(b) {
                signed(differ(is_negative(a), is_negative(b)), nat_mul(magnitude(a), magnitude(b)))
            } else {
                at_run_time(product_word(word_of(a), word_of(b)), Product, a, b)
            }
        }
    }
}

fn div(a: Int, b: Int) -> Int {
    match a {
        Pos(x) => match b {
            Pos(y) => Pos(nat_quotient(x, y)),
            _ => mixed_div(a, b),
        },
        _ => mixed_div(a, b),
    }
}

fn mixed_div(a: Int, b: Int) -> Int {
    if a.is(0) || b.is(1) {
        unchanged(a)
    } else if known(a) && known(b) {
        Pos(nat_quotient(magnitude(a), magnitude(b)))
    } else {
        at_run_time(unsigned_word(word_of(a)), Quotient, a, b)
    }
}

fn rem(a: Int, b: Int) -> Int {
    match a {
        Pos(x) => match b {
            Pos(y) => Pos(nat_remainder(x, y)),
            _ => mixed_rem(a, b),
        },
        _ => mixed_rem(a, b),
    }
}

fn mixed_rem(a: Int, b: Int) -> Int {
    if a.is(0) || b.is(1) {
        0
    } else if known(a) && known(b) {
        Pos(nat_remainder(magnitude(a), magnitude(b)))
    } else {
        at_run_time(unsigned_word(word_of(a)), Remainder, a, b)
    }
}

fn div_up(a: Int, b: Int) -> Int {
    match a % b {
        Pos(rest) => {
            if nat_is_zero(rest) {
                a / b
            } else {
                a / b + 1
            }
        }
        _ => at_run_time(unsigned_word(word_of(a)), QuotientUp, a, b),
    }
}

/// The lesser of two integers that are not negative.
fn least(a: Int, b: Int) -> Int {
    if known(a) && known(b) {
        if a.below(b) { a } else { b }
    } else {
        at_run_time(common_word(word_of(a), word_of(b)), Least, a, b)
    }
}

fn greatest(a: Int, b: Int) -> Int {
    match a {
        Pos(x) => match b {
            Pos(y) => {
                if nat_less(x, y, false) {
                    b
                } else {
                    a
                }
            }
            _ => mixed_greatest(a, b),
        },
        _ => mixed_greatest(a, b),
    }
}

fn mixed_greatest(a: Int, b: Int) -> Int {
    if known(a) && known(b) { if a.below(b) { b } else { a } } else { at_run_time(wide(), Greatest, a, b) }
}

fn abs(a: Int) -> Int {
    match a {
        Neg(n) => Pos(n),
        Run(word, _) => at_run_time(unsigned_word(word), WithSign, a, a),
        _ => a,
    }
}

fn with_sign(a: Int, of: Int) -> Int {
    if known(a) && known(of) {
        if is_negative(of) { signed(!is_negative(a), magnitude(a)) } else { a }
    } else {
        at_run_time(wide(), WithSign, a, of)
    }
}

/// Of integers that are not negative.
fn xor(a: Int, b: Int) -> Int {
    if known(a) && known(b) {
        Pos(nat_xor(magnitude(a), magnitude(b)))
    } else {
        at_run_time(wide(), Xor, a, b)
    }
}

/// Of integers that are not negative.
fn common_divisor(a: Int, b: Int) -> Int {
    if !known(a) || !known(b) {
        at_run_time(common_word(word_of(a), word_of(b)), Gcd, a, b)
    } else if is_zero(b) {
        a
    } else {
        common_divisor(b, a % b)
    }
}

// Conditions that may be known only at run time are integers: 1 or 0.

fn le(a: Int, b: Int) -> Int {
    match a {
        Pos(x) => match b {
            Pos(y) => truth(nat_less(x, y, true)),
            _ => mixed_le(a, b),
        },
        _ => mixed_le(a, b),
    }
}

fn mixed_le(a: Int, b: Int) -> Int {
    if known(a) && known(b) { truth(!b.below(a)) } else { at_run_time(narrow(), AtMost, a, b) }
}

fn within(index: Int, extent: Int) -> Int {
    if known(index) && known(extent) {
        truth(!is_negative(index) && index.below(extent))
    } else {
        at_run_time(narrow(), Within, index, extent)
    }
}

fn eq(a: Int, b: Int) -> Int {
    match a {
        Pos(x) => match b {
            Pos(y) => truth(nat_same(x, y)),
            _ => mixed_eq(a, b),
        },
        _ => mixed_eq(a, b),
    }
}

fn mixed_eq(a: Int, b: Int) -> Int {
    if known(a) && known(b) { truth(a.is(b)) } else { at_run_time(narrow(), Equal, a, b) }
}

fn both(a: Int, b: Int) -> Int {
    if a.is(0) || b.is(1) {
        a
    } else if b.is(0) || a.is(1) {
        b
    } else {
        at_run_time(narrow(), And, a, b)
    }
}

fn either(a: Int, b: Int) -> Int {
    if a.is(1) || b.is(0) {
        a
    } else if b.is(1) || a.is(0) {
        b
    } else {
        at_run_time(narrow(), Or, a, b)
    }
}

/// One of two integers that are not negative, by a run-time condition.
fn blend(condition: Int, yes: Int, no: Int) -> Int {
    let word = common_word(word_of(yes), word_of(no));
    if is_huge(condition) || is_huge(yes) || is_huge(no) {
        Huge
    } else {
        Run(word, Blended(word, condition, yes, no))
    }
}

fn along(scale: Int, index: Int) -> Int {
    Basis(scale, magnitude(index))
}

/// The outermost axis of a coordinate stride, or -1.
fn axis(a: Int) -> Int {
    match a {
        Basis(_, index) => Pos(index),
        _ => 0 - 1,
    }
}

/// A coordinate stride without its outermost axis.
fn within_axis(a: Int) -> Int {
    match a {
        Basis(scale, _) => scale,
        _ => unchanged(a),
    }
}

fn has_axis(a: Int) -> bool {
    match a {
        Basis(..) => true,
        _ => false,
    }
}
