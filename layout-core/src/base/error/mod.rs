//! The one run-time error type.

mod fault;
mod packed;
mod text;
mod why;

pub use fault::{END_OF_PART, Fault, UNKNOWN};
pub use text::{Message, Operands, Text};
pub use why::Why;

use core::fmt::{self, Write};
use core::ops::Range;
use packed::Packed;

/// A refusal: the operation, its operands in CuTe notation, and the mode and numbers at fault.
///
/// It is `Copy` and never allocates, so very long operands are cut short. It prints the message
/// that the build fails with when the operands are static.
///
/// ```
/// use layout_dsl::{Why, prelude::*};
///
/// let rows = 64u32;
/// let error = layout!((rows, 3):(1, 2048)).try_compose(layout!(96:1)).unwrap_err();
/// assert_eq!(error.why(), Why::Straddles);
/// assert_eq!(error.numbers(), [96, 64]);
/// assert!(error.to_string().starts_with(
///     "composition(({64},3):(1,2048), 96:1): a tile of 96 straddles a mode of 64"
/// ));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Error {
    operation: &'static str,
    fault: Fault,
    operands: Packed,
    /// The first column and the width of the text at fault, or zeros.
    place: [u16; 2],
}

impl Error {
    pub(crate) const fn from_text(operation: &'static str, fault: Fault, operands: &str) -> Self {
        Error { operation, fault, operands: Packed::new(operands), place: [0; 2] }
    }

    pub(crate) const fn named(self, operation: &'static str) -> Self {
        Error { operation, ..self }
    }

    pub(crate) fn at_columns(self, columns: Range<usize>) -> Self {
        let place = [columns.start, columns.len()].map(|n| u16::try_from(n).unwrap_or(u16::MAX));
        Error { place, ..self }
    }

    /// For an error in text: the characters at fault, counted from 1.
    pub const fn columns(&self) -> Option<Range<usize>> {
        match self.place {
            [0, _] => None,
            [first, width] => Some(first as usize..first as usize + width as usize),
        }
    }

    #[cold]
    pub(crate) fn new(operation: &'static str, fault: Fault, operands: fmt::Arguments) -> Self {
        let mut text = Operands::new();
        // The buffer cuts what does not fit and never fails.
        let _ = text.write_fmt(operands);
        Error::from_text(operation, fault, text.as_str())
    }

    /// The operation that refused, under its name in the notation, or `parse`.
    pub const fn operation(&self) -> &'static str {
        if self.fault.why.is_syntax() { "parse" } else { self.operation }
    }

    /// The reason.
    pub const fn why(&self) -> Why {
        self.fault.why
    }

    /// The top-level mode at fault, if the operation went mode by mode.
    pub const fn mode(&self) -> Option<usize> {
        match self.fault.mode {
            Some(mode) => Some(mode as usize),
            None => None,
        }
    }

    /// The numbers that `{0}` and `{1}` stand for in the message of [`Why`].
    pub const fn numbers(&self) -> [i64; 2] {
        self.fault.numbers
    }

    pub(crate) const fn operands(&self) -> Operands {
        self.operands.unpack()
    }

    pub(crate) const fn message(&self) -> Message {
        self.fault.message(self.operation, self.operands.unpack().as_str())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(columns) = self.columns() {
            write!(f, "column {}: ", columns.start)?;
        }
        f.write_str(self.message().as_str())
    }
}

/// The message again, so that `unwrap` and `main` show it.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}

const _: () = assert!(size_of::<Error>() < 128);
