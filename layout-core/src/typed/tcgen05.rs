//! The families of tcgen05's MMA as types, with their sizes as parameters.

#![allow(non_camel_case_types)]

use super::atom::{MmaAtom, spelled};
use super::{Const, Operand, Static, op};
use crate::base::error::Text;
use crate::tables::member_name;
use core::fmt;

type Half<N> = <N as Operand>::IntegerOf<op::quotient, (Const<2>,)>;

/// The sizes that there are, as bounds. Generic code says `where NAME<M, N>: MmaAtom` instead.
mod sizes {
    use super::Const;

    pub trait Width<const STEP: usize, const HAS_8: bool> {}

    macro_rules! widths {
        ($($step:literal: $($n:literal)*;)*) => {$($(
            impl<const HAS_8: bool> Width<$step, HAS_8> for Const<$n> {}
        )*)*};
    }
    widths! {
        8: 8 16 24 32 40 48 56 64 72 80 88 96 104 112 120 128 136 144 152 160 168 176 184 192 200 208 216 224 232 240 248 256;
        16: 16 32 48 64 80 96 112 128 144 160 176 192 208 224 240 256;
        32: 32 64 96 128 160 192 224 256;
    }
    impl Width<16, true> for Const<8> {}

    macro_rules! rules {
        ($($name:ident [$(($m:literal, $step:literal)),*] $has_8:literal $text:literal;)*) => {$(
            #[diagnostic::on_unimplemented(message = "this `tcgen05.mma` has no M and N of `{Self}`", note = $text, note = "N is at most 256")]
            #[allow(clippy::upper_case_acronyms)]
            pub trait $name {}
            $(
                #[diagnostic::do_not_recommend]
                impl<const N: usize> $name for (Const<$m>, Const<N>) where Const<N>: Width<$step, $has_8> {}
            )*
        )*};
    }
    crate::tables::with_tcgen05_sizes!(rules);

    #[diagnostic::on_unimplemented(message = "16 or 32 elements share a scale, and not `{Self}`")]
    pub trait Vector {}
    impl Vector for Const<16> {}
    impl Vector for Const<32> {}
}

macro_rules! family {
    (
        [$name:ident [$($P:ident)*] [$($V:ident)?] $sizes:ident $k:tt]
        ($shape:tt, $t:tt : $td:tt, $a:tt : $ad:tt, $b:tt : $bd:tt, $c:tt : $cd:tt)
    ) => {
        #[doc = concat!("`tcgen05.mma` with a K of ", $k, ". Its threads are blocks.")]
        ///
        /// It is an atom only for the sizes that the instruction has, so generic code asks for `Self: MmaAtom`.
        #[derive(Clone, Copy, Default)]
        pub struct $name<$(const $P: usize),*>;

        impl<$(const $P: usize),*> $name<$($P),*> {
            const TEXT: &Text<48> = &member_name(stringify!($name), &[$($P),*]);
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
            (Const<M>, Const<N>): sizes::$sizes,
            $(Const<$V>: sizes::Vector,)?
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
    ($($name:ident [M N $($V:ident)?] $blocks:tt $k:tt $sizes:ident $inputs:expr;)*) => {$(
        crate::tables::with_tcgen05_layouts!(
            family [$name [M N $($V)?] [$($V)?] $sizes $k] $blocks
            [Const<M>] [Const<N>] $k [Half<Const<M>>] [Half<Const<N>>]
        );
    )*};
}
crate::tables::with_tcgen05_families!(families);
