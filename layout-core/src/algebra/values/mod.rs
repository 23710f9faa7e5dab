//! The primitives of the algebra, as values, and what the value form needs around it.
//! `typed::engine::primitives` has the same primitives as type functions.

mod int;
mod labels;
mod limits;
mod link;
mod lists;
mod offsets;
mod print;

pub use int::*;
pub use limits::{MAX_COALESCED, MAX_RANK, bounded, within_limits};
pub use link::Link;
pub use offsets::DynOffsets;
pub use print::{Printed, PrintedOperands};

use crate::base::error::{Fault, Why};

pub type Result<T> = core::result::Result<T, Fault>;

/// A reason as an operand, by the name that the typed primitives give it.
pub type Cause = Why;

/// In the value form an atom is known by its name.
pub type CopyAtom = crate::tables::AtomName;
pub type MmaAtom = crate::tables::AtomName;

pub fn fault(why: Why, first: impl Into<Int>, second: impl Into<Int>) -> Fault {
    Fault::new(why, first.into().value(), second.into().value())
}

#[inline]
pub fn require(condition: Int, why: Why, first: impl Into<Int>, second: impl Into<Int>) -> Result<()> {
    if condition.overflowed() {
        Err(fault(Why::Overflow, 0, 0))
    } else if condition.value() == 0 {
        Err(fault(why, first, second))
    } else {
        Ok(())
    }
}

pub fn in_mode<T>(result: Result<T>, mode: Int) -> Result<T> {
    result.map_err(|fault| Fault { mode: u8::try_from(mode.value()).ok(), ..fault })
}
