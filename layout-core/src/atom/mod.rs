//! Atoms: which thread holds which element in one hardware instruction.
//!
//! The names are CuTe's, without template arguments. Implement [`MmaAtom`] or [`CopyAtom`] to add
//! your own.

#![allow(non_camel_case_types)]

mod copy;
mod mma;
#[cfg(feature = "types")]
mod traits;

#[cfg(feature = "alloc")]
pub(crate) use {copy::COPY_ATOMS, mma::MMA_ATOMS};
#[cfg(feature = "types")]
pub use {copy::types::*, mma::types::*, traits::*};

/// An atom in the value form: its name, and its fields in the notation.
#[cfg(feature = "alloc")]
pub(crate) type Described = (&'static str, &'static str);

/// The type of a shape or stride whose leaves are all in the table of static integers.
macro_rules! spelled {
    (($($item:tt),*)) => { ($($crate::atom::spelled!($item),)*) };
    ($n:literal) => { $crate::Const<$n> };
    ($shape:tt : $stride:tt) => { $crate::Strided<$crate::atom::spelled!($shape), $crate::atom::spelled!($stride)> };
}
use spelled;
