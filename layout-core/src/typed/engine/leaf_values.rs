//! The run-time values of an operand, which its form lacks for printing and comparing.

use super::{Form, Lower, Style, Visitor, Word};
use crate::base::error::{Fault, Text, Why};
use crate::typed::Dyn;
use core::fmt;

/// An operand's run-time leaves, from left to right.
pub struct LeafValues {
    values: [i64; Self::CAPACITY],
    len: usize,
    is_saturated: bool,
}

impl LeafValues {
    /// Enough for two layouts at the limit. Operands past that show as `?` in a message.
    const CAPACITY: usize = 4 * crate::base::limits::TYPED_LEAVES + 2;

    #[inline(always)]
    pub fn of(mut operand: impl Lower) -> Self {
        let mut leaves = LeafValues { values: [0; Self::CAPACITY], len: 0, is_saturated: false };
        operand.visit(&mut leaves);
        leaves
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[i64] {
        &self.values[..self.len]
    }

    /// Puts an overflow down to an operand that did not fit to begin with, if there is one.
    pub fn blame(&self, fault: Fault) -> Fault {
        match fault.why {
            Why::Overflow if self.is_saturated => Fault::new(Why::OperandRange, 0, 0),
            _ => fault,
        }
    }
}

impl Visitor for LeafValues {
    #[inline(always)]
    fn leaf<W: Word>(&mut self, leaf: &mut Dyn<W>) {
        if let Some(slot) = self.values.get_mut(self.len) {
            *slot = { leaf.0 }.widen();
            self.len += 1;
        }
    }

    #[inline(always)]
    fn saturated(&mut self) {
        self.is_saturated = true;
    }
}

/// `{}` prints as CuTe does, and `{:#}` prints input notation.
pub fn display<T: Lower>(operand: T, f: &mut fmt::Formatter) -> fmt::Result {
    fn write(form: &Form, mut values: &[i64], f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Text::<4096>::new();
        form.write(&mut values, if f.alternate() { Style::Input } else { Style::Cute }, &mut text);
        f.pad(text.as_str())
    }
    write(&T::FORM, LeafValues::of(operand).as_slice(), f)
}
