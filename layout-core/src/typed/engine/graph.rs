//! Formulas and steps as a graph of types, which a `const fn` can walk.
//!
//! Constants that point at each other would not do: an incremental build hashes one by following every path.

use super::arithmetic::{Arithmetic, Division};
use super::formula::Constant;
use super::twin::{self, Applied, Blended, Cause, Check, InMode, Input, Int, IntExt, Nat, NoSteps};
use super::twin::{Output, Steps, Then};
use super::{FormulaExt, Word};
use crate::base::error::Why;

#[derive(Clone, Copy)]
pub enum Kind {
    Constant(i64),
    Input(usize),
    Applied(Arithmetic, Division),
    Blended,
    Check(Why),
    Output,
    Sequence,
    InMode(u8),
}

pub trait Node {
    const KIND: Kind;
    /// Those past this many are `NoSteps`.
    const OPERANDS: usize;
    /// Tells formulas apart, as a `TypeId` would if a constant could compare those. A step has none.
    const IDENTITY: Option<u128>;
    type First: Node;
    type Second: Node;
    type Third: Node;
}

const fn identity(kind: Kind, mut operands: &[Option<u128>]) -> Option<u128> {
    const fn mixed(so_far: u128, next: u128) -> u128 {
        const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        let once = (so_far.rotate_left(41) ^ next).wrapping_mul(ODD);
        let twice = (once ^ once >> 64).wrapping_mul(ODD);
        twice ^ twice >> 64
    }
    let mut identity = match kind {
        Kind::Constant(value) => mixed(1, value as u64 as u128),
        Kind::Input(slot) => mixed(2, slot as u128),
        Kind::Applied(arithmetic, division) => mixed(3, (arithmetic as u128) << 8 | division as u128),
        _ => mixed(4, 0),
    };
    while let [Some(operand), later @ ..] = operands {
        (identity, operands) = (mixed(identity, *operand), later);
    }
    Some(identity)
}

macro_rules! nodes {
    ($($sort:ident [$($generics:tt)*] $node:ty = $kind:expr $(, $operand:ty)*;)*) => {$(
        impl<$($generics)*> Node for $node {
            const KIND: Kind = $kind;
            const OPERANDS: usize = <[&str]>::len(&[$(stringify!($operand)),*]);
            nodes!(@$sort $($operand),*);
            nodes!(@operands $($operand,)* NoSteps, NoSteps, NoSteps);
        }
    )*};
    (@formula $($operand:ty),*) => {
        const IDENTITY: Option<u128> = identity(Self::KIND, &[$(<$operand>::IDENTITY),*]);
    };
    (@step $($operand:ty),*) => {
        const IDENTITY: Option<u128> = None;
    };
    (@operands $first:ty, $second:ty, $third:ty $(, $spare:ty)*) => {
        type First = $first;
        type Second = $second;
        type Third = $third;
    };
}
nodes! {
    formula [N: IntExt] Constant<N> = Kind::Constant(N::VALUE);
    formula [N: Nat] Input<N> = Kind::Input(Self::SLOT);
    formula [W: Word, Op: twin::Arithmetic, A: Int, B: Int] Applied<W, Op, A, B> =
        Kind::Applied(Op::KIND, Self::DIVISION), A::Formula, B::Formula;
    formula [W: Word, If: Int, Yes: Int, No: Int] Blended<W, If, Yes, No> =
        Kind::Blended, If::Formula, Yes::Formula, No::Formula;

    step [] NoSteps = Kind::Sequence;
    step [Condition: Int, C: Cause, A: Int, B: Int] Check<Condition, C, A, B> =
        Kind::Check(C::WHY), Condition::Formula, A::Formula, B::Formula;
    step [Earlier: Steps, Later: Steps] Then<Earlier, Later> = Kind::Sequence, Earlier, Later;
    step [Checks: Steps, Mode: Int] InMode<Checks, Mode> = Kind::InMode(Mode::VALUE as u8), Checks;
    step [Leaf: Int, Later: Steps] Output<Leaf, Later> = Kind::Output, Leaf::Formula, Later;
}
