//! Arithmetic on single integers, which stays static when its operands are.

use super::*;

#[derive(Clone, Copy)]
pub enum Operator {
    Plus,
    Subtract,
    Times,
    Over,
    Modulo,
    Lesser,
    Greater,
    OverUp,
    NextMultiple,
    CommonDivisor,
    CommonMultiple,
}

/// Division rounds towards zero, as in Rust.
fn calculate(operator: Operator, left: &Tree, right: &Tree) -> Result<Tree> {
    let a = integer(left)?;
    let b = integer(right)?;
    (match operator {
        Over | Modulo => require(le(1, abs(b)), Why::DivisionByZero, 0, 0),
        OverUp | NextMultiple => {
            require(le(0, a), Why::NegativeExtent, a, 0)?;
            require(le(1, b), Why::NotPositive, b, 0)
        }
        _ => Ok(()),
    })?;
    Ok(Leaf(match operator {
        Plus => a + b,
        Subtract => a - b,
        Times => a * b,
        Over => with_sign(with_sign(abs(a) / abs(b), a), b),
        Modulo => with_sign(abs(a) % abs(b), a),
        Lesser => lesser(a, b),
        Greater => greatest(a, b),
        OverUp => div_up(a, b),
        NextMultiple => div_up(a, b) * b,
        CommonDivisor => common_divisor(abs(a), abs(b)),
        CommonMultiple => abs(a) / greatest(common_divisor(abs(a), abs(b)), 1) * abs(b),
    }))
}

pub fn sum(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(Plus, a, b)
}

pub fn difference(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(Subtract, a, b)
}

pub fn multiple(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(Times, a, b)
}

pub fn quotient(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(Over, a, b)
}

pub fn quotient_up(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(OverUp, a, b)
}

pub fn remainder(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(Modulo, a, b)
}

pub fn min(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(Lesser, a, b)
}

pub fn max(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(Greater, a, b)
}

pub fn round_up(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(NextMultiple, a, b)
}

pub fn gcd(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(CommonDivisor, a, b)
}

pub fn lcm(a: &Tree, b: &Tree) -> Result<Tree> {
    calculate(CommonMultiple, a, b)
}

/// Mode by mode. Those that `b` does not reach stay as they are.
pub fn round_up_each(a: &Tree, b: &Tree) -> Result<Tree> {
    match *b {
        Node(ref units) => {
            no_more_modes(units, &modes(a))?;
            let items = each_rounded_up(&modes(a), units)?;
            Ok(if is_node(a) { Node(items) } else { head(&items) })
        }
        _ => round_up(a, b),
    }
}

fn each_rounded_up(items: &Link<Trees>, units: &Trees) -> Result<Link<Trees>> {
    match *units {
        Cons(ref unit, ref rest) => {
            let others = each_rounded_up(&tail(items), rest)?;
            let item = round_up_each(&head(items), unit)?;
            Ok(Cons(item, others).into())
        }
        Nil => {
            check_shape(&Node(items.clone()))?;
            Ok(items.clone())
        }
    }
}

/// `least` for integers of either sign.
fn lesser(a: Int, b: Int) -> Int {
    ZERO - greatest(ZERO - a, ZERO - b)
}

/// `yes` where `condition` holds, else `no`; neither is negative.
pub fn choose(condition: Int, yes: Int, no: Int) -> Int {
    if condition.is(0) {
        no
    } else if condition.is(1) {
        yes
    } else {
        blend(condition, yes, no)
    }
}
