//! The families of tcgen05's MMA as types, with their sizes as parameters.

#![allow(non_camel_case_types)]

use super::atom::{MmaAtom, spelled};
use super::{Const, Operand, Static, op};
use crate::base::error::Text;
use crate::tables::{Sizes, member_name};
use core::fmt;

type Half<N> = <N as Operand>::IntegerOf<op::quotient, (Const<2>,)>;

/// Fails the build for sizes that no instruction has.
const fn checked_name(family: &str, sizes: &Sizes, numbers: &[usize]) -> Text<48> {
    let name = member_name(family, numbers);
    if !sizes.allow(numbers) {
        let mut message = Text::<256>::new();
        message.byte(b'`');
        message.word(name.as_str());
        message.word("` ");
        message.word(sizes.needs(numbers.len()));
        panic!("{}", message.as_str());
    }
    name
}

macro_rules! family {
    (
        [$name:ident [$($P:ident)*] $sizes:ident $k:tt]
        ($shape:tt, $t:tt : $td:tt, $a:tt : $ad:tt, $b:tt : $bd:tt, $c:tt : $cd:tt)
    ) => {
        #[doc = concat!("`tcgen05.mma` with a K of ", $k, ". Its threads are blocks.")]
        ///
        /// Where it is used, the build fails for sizes that it does not have.
        #[derive(Clone, Copy, Default)]
        pub struct $name<$(const $P: usize),*>;

        impl<$(const $P: usize),*> $name<$($P),*> {
            const TEXT: &Text<48> = &checked_name(stringify!($name), &Sizes::$sizes, &[$($P),*]);
        }

        impl<$(const $P: usize),*> fmt::Debug for $name<$($P),*> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(Self::TEXT.as_str())
            }
        }

        impl<$(const $P: usize),*> MmaAtom for $name<$($P),*>
        where
            Const<M>: Static,
            Const<N>: Static,
        {
            const NAME: &'static str = Self::TEXT.as_str();
            type Shape = spelled!($shape);
            type Threads = spelled!($t:$td);
            type A = spelled!($a:$ad);
            type B = spelled!($b:$bd);
            type C = spelled!($c:$cd);
        }
    };
}

macro_rules! families {
    ($($name:ident $parameters:tt $blocks:tt $k:tt $sizes:ident $inputs:expr;)*) => {$(
        crate::tables::with_tcgen05_layouts!(
            family [$name $parameters $sizes $k] $blocks [Const<M>] [Const<N>] $k [Half<Const<M>>] [Half<Const<N>>]
        );
    )*};
}
crate::tables::with_tcgen05_families!(families);
