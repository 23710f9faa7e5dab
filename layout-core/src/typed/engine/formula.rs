//! The values of formulas. Each distinct formula is one small function, which all operations share.

use super::Word;
use super::arithmetic::{Arithmetic, Division};
use super::graph::Node;
use super::slots::Slot;
use super::twin::{self, Applied, Blended, Input, Int, IntExt, Nat};
use crate::base::checked::Checked;
use core::marker::PhantomData;

pub trait FormulaExt: Node {
    /// The operations in `value`, which repeats what the formula uses twice.
    const COST: u32 = 0;
    /// The slot, if this is an operand's leaf.
    const SLOT: usize = 0;

    /// # Safety
    /// `inputs` must be the slots of the operands that the formula was made from.
    unsafe fn value(inputs: *const Slot) -> Checked;

    /// The value's low 32 bits. LLVM would leave a sum in 64 if one of its leaves has that many.
    ///
    /// # Safety
    /// As for `value`.
    #[inline(always)]
    unsafe fn low_word(inputs: *const Slot) -> u32 {
        // SAFETY: the caller's promise.
        unsafe { Self::value(inputs) }.value as u32
    }
}

pub struct Constant<N>(PhantomData<N>);

impl<N: IntExt> FormulaExt for Constant<N> {
    #[inline(always)]
    unsafe fn value(_: *const Slot) -> Checked {
        Checked { value: N::VALUE, overflowed: false }
    }
}

impl<N: Nat> FormulaExt for Input<N> {
    const SLOT: usize = N::VALUE as usize;

    #[inline(always)]
    unsafe fn value(inputs: *const Slot) -> Checked {
        // SAFETY: the caller's promise.
        unsafe { (*inputs.add(Self::SLOT)).value }
    }
}

impl<W: Word, Op: twin::Arithmetic, A: Int, B: Int> FormulaExt for Applied<W, Op, A, B> {
    const COST: u32 = A::Formula::COST.saturating_add(B::Formula::COST).saturating_add(1);

    #[inline(always)]
    unsafe fn value(inputs: *const Slot) -> Checked {
        // SAFETY: the caller's promise, and a prepared integer is an operand's leaf.
        let (a, b) = unsafe {
            let (a, b) = (A::Formula::value(inputs), B::Formula::value(inputs));
            if const { matches!(Self::DIVISION, Division::None) } {
                (a, b)
            } else if const { matches!(Self::DIVISION, Division::Prepared) } {
                (*inputs.add(B::Formula::SLOT)).reciprocal.assume_init().divide(a, b)
            } else if const { matches!(Self::DIVISION, Division::Narrow) } {
                a.divide(b, true)
            } else {
                a.divide(b, false)
            }
        };
        W::fitted(Op::apply(a, b))
    }

    #[inline(always)]
    unsafe fn low_word(inputs: *const Slot) -> u32 {
        // SAFETY: the caller's promise.
        unsafe {
            if const { matches!(Op::KIND, Arithmetic::Sum) } {
                A::Formula::low_word(inputs).wrapping_add(B::Formula::low_word(inputs))
            } else if const { matches!(Op::KIND, Arithmetic::Product) } {
                A::Formula::low_word(inputs).wrapping_mul(B::Formula::low_word(inputs))
            } else {
                Self::value(inputs).value as u32
            }
        }
    }
}

impl<W: Word, Op: twin::Arithmetic, A: Int, B: Int> Applied<W, Op, A, B> {
    pub(super) const DIVISION: Division = match Op::KIND {
        Arithmetic::Quotient | Arithmetic::QuotientUp | Arithmetic::Remainder => {
            match (A::NARROW && B::NARROW, B::IS_PREPARED) {
                (false, _) => Division::Wide,
                (true, false) => Division::Narrow,
                (true, true) => Division::Prepared,
            }
        }
        _ => Division::None,
    };
}

impl<W: Word, Condition: Int, Yes: Int, No: Int> FormulaExt for Blended<W, Condition, Yes, No> {
    const COST: u32 = (Condition::Formula::COST.saturating_add(1))
        .saturating_add(Yes::Formula::COST.saturating_add(No::Formula::COST));

    #[inline(always)]
    unsafe fn value(inputs: *const Slot) -> Checked {
        // SAFETY: the caller's promise.
        W::fitted(unsafe {
            Condition::Formula::value(inputs).blend(Yes::Formula::value(inputs), No::Formula::value(inputs))
        })
    }
}
