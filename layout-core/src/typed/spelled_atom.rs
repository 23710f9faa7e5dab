//! Atoms that have no struct of their own, so that only those who use one pay to compile it.

#![allow(non_camel_case_types, non_upper_case_globals)]

#[cfg(any(feature = "amd", feature = "intel"))]
use super::atom::spelled;
use super::atom::{CopyAtom, MmaAtom};
use super::{Layout, Operand};
use crate::base::error::Text;
use core::fmt;
use core::marker::PhantomData;

/// The atom whose name has the bytes of three numbers, and whose layouts are the tuple `Fields`.
#[doc(hidden)]
#[derive(Clone, Copy, Default)]
pub struct Spelled<const X: u128, const Y: u128, const Z: u128, Fields>(PhantomData<Fields>);

const fn name_of(numbers: [u128; 3]) -> Text<48> {
    let mut name = Text::new();
    each!(index, 0..48, {
        if let letter @ 1.. = (numbers[index / 16] >> (index % 16 * 8)) as u8 {
            name.byte(letter);
        }
    });
    name
}

impl<const X: u128, const Y: u128, const Z: u128, Fields> Spelled<X, Y, Z, Fields> {
    const TEXT: &Text<48> = &name_of([X, Y, Z]);
}

impl<const X: u128, const Y: u128, const Z: u128, Fields> fmt::Debug for Spelled<X, Y, Z, Fields> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::TEXT.as_str())
    }
}

impl<const X: u128, const Y: u128, const Z: u128, S: Operand, T: Layout, A: Layout, B: Layout, C: Layout>
    MmaAtom for Spelled<X, Y, Z, (S, T, A, B, C)>
{
    const NAME: &'static str = Self::TEXT.as_str();
    type Shape = S;
    type Threads = T;
    type A = A;
    type B = B;
    type C = C;
}

impl<const X: u128, const Y: u128, const Z: u128, S: Layout, D: Layout, R: Layout> CopyAtom
    for Spelled<X, Y, Z, (S, D, R)>
{
    const NAME: &'static str = Self::TEXT.as_str();
    type Source = S;
    type Destination = D;
    type Reference = R;
}

#[cfg(any(feature = "amd", feature = "intel"))]
const fn third(name: &str, index: usize) -> u128 {
    crate::tables::name_as_numbers(name)[index]
}

/// Names for the very types that the macro spells, and for their values.
#[cfg(any(feature = "amd", feature = "intel"))]
macro_rules! aliases {
    ($($names:tt ($shape:tt, $($extents:tt : $strides:tt),*))*) => {$(
        aliases!(@ $names $shape (spelled!($shape), $(spelled!($extents:$strides)),*));
    )*};
    (@ [$($name:ident)*] $shape:tt $fields:ty) => {$(
        #[doc = concat!("The MMA of shape `", stringify!($shape), "`.")]
        pub type $name = Spelled<
            { third(stringify!($name), 0) }, { third(stringify!($name), 1) }, { third(stringify!($name), 2) }, $fields,
        >;
        #[doc(hidden)]
        pub const $name: $name = Spelled(PhantomData);
    )*};
}
#[cfg(feature = "amd")]
crate::tables::with_amd_atoms!(aliases);
#[cfg(feature = "intel")]
crate::tables::with_intel_atoms!(aliases);
