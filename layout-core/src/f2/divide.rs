//! Undoing a product.

use super::DynLinear;
use super::dims::Dims;
use super::refusal::{Operation, Shown};
use crate::base::error::{Error, Why};

impl DynLinear {
    /// The `C` with `minor * C = self`, up to the order of the dims. It has all the dims of `self`, in
    /// that order, and there is no other such layout.
    ///
    /// # Errors
    /// If there is none. The error shows a dim that is too small or missing, or a basis that differs.
    ///
    /// ```
    /// use layout_dsl::linear::DynLinear;
    ///
    /// let pairs = DynLinear::identity_1d(2, "register", "x");
    /// let layout = pairs * DynLinear::identity_1d(4, "lane", "x");
    /// assert_eq!(layout.try_divide_left(&pairs)?.to_string(), "linear(register(),lane(1,2),out(x(4)))");
    /// assert!(layout.try_divide_left(&DynLinear::identity_1d(2, "lane", "x")).is_err());
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    pub const fn try_divide_left(&self, minor: &DynLinear) -> Result<Self, Error> {
        self.divided(Operation("divide_left"), minor, true)
    }

    /// The `C` with `C * major = self`. All else is as in [`try_divide_left`](Self::try_divide_left).
    ///
    /// # Errors
    /// If there is none.
    ///
    /// ```
    /// use layout_dsl::linear::DynLinear;
    ///
    /// let lanes = DynLinear::identity_1d(4, "lane", "x");
    /// let layout = DynLinear::identity_1d(2, "register", "x") * lanes;
    /// assert_eq!(layout.try_divide_right(&lanes)?.to_string(), "linear(register(1),lane(),out(x(2)))");
    /// # Ok::<(), layout_dsl::Error>(())
    /// ```
    pub const fn try_divide_right(&self, major: &DynLinear) -> Result<Self, Error> {
        self.divided(Operation("divide_right"), major, false)
    }

    /// The largest `n` for which the first in-dim runs through aligned runs of `n` neighbours in the
    /// first out-dim, whatever the other inputs: the largest `identity_1d(n, in, out)` that
    /// [divides](Self::try_divide_left) the layout from the left. It is the widest vector of registers.
    ///
    /// ```
    /// use layout_dsl::prelude::*;
    ///
    /// let registers = layout!(blocked((1, 8), (4, 8), (4, 1), (1, 0), (16, 64)));
    /// let shared = layout!(swizzled_shared(4, 1, 8, (1, 0), (16, 64)));
    /// assert_eq!(registers.invert_and_compose(shared).to_dyn().num_consecutive_in_out(), 4);
    /// ```
    pub const fn num_consecutive_in_out(&self) -> i64 {
        let mut bits = 0;
        while bits < self.ins.bits(0) && bits < self.outs.bits(0) {
            each!(column, 0..self.packed().len(), {
                let basis = self.columns[column];
                if if column == bits as usize { basis != 1 << bits } else { (basis >> bits) & 1 == 1 } {
                    return 1 << bits;
                }
            });
            bits += 1;
        }
        1 << bits
    }

    /// Reads the only candidate off the bases, and multiplies to check it.
    const fn divided(&self, operation: Operation, factor: &DynLinear, is_minor: bool) -> Result<Self, Error> {
        let mut rest = DynLinear::onto(attempt!(quotient(operation, &self.outs, &factor.outs)));
        rest.ins = attempt!(quotient(operation, &self.ins, &factor.ins));
        each!(column, 0..rest.ins.total_bits(), {
            let basis = self.columns[rest.ins.bit_in(&self.ins, column, is_minor) as usize];
            each!(bit, 0..rest.outs.total_bits(), {
                rest.columns[column as usize] |=
                    ((basis >> rest.outs.bit_in(&self.outs, bit, is_minor)) & 1) << bit;
            });
        });
        let (minor, major) = if is_minor { (factor, &rest) } else { (&rest, factor) };
        let product = attempt!(minor.times(operation, major)).with_outs(&self.outs);
        let product = attempt!(product.with_ins(operation, &self.ins));
        each!(column, 0..self.packed().len(), {
            if product.columns[column] != self.columns[column] {
                return operation.refuse(&[Shown::Basis(self, column)], Why::NotAFactor, [0, 0]);
            }
        });
        Ok(rest)
    }
}

impl Dims {
    /// Where a bit lies in `whole`, whose fields have these as their high ends, or else their low ends.
    const fn bit_in(&self, whole: &Dims, bit: u32, is_high: bool) -> u32 {
        let dim = self.dim_of_bit(bit);
        let edge = dim + is_high as usize;
        bit + whole.start(edge) - self.start(edge)
    }
}

const fn quotient(operation: Operation, whole: &Dims, factor: &Dims) -> Result<Dims, Error> {
    let mut rest = *whole;
    each!(dim, 0..factor.len(), {
        rest = match whole.position(factor.name(dim)) {
            Some(own) if whole.bits(own) >= factor.bits(dim) => {
                attempt!(rest.resized(operation, own, whole.bits(own) - factor.bits(dim)))
            }
            _ => return operation.refuse(&[factor.name(dim).shown()], Why::NotAFactor, [0, 0]),
        };
    });
    Ok(rest)
}
