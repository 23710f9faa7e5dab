//! The families of wgmma as types, with N as a parameter.

#![allow(non_camel_case_types, non_upper_case_globals)]

use super::atom::{MmaAtom, spelled};
use super::{Const, Natural, Static};
use crate::base::error::Text;
use crate::tables::member_name;
use core::fmt;

mod sealed {
    pub trait Width {
        /// An eighth of it.
        type Groups: super::Natural + Default;
    }
}

/// The N of a wgmma on floating-point elements: a multiple of 8 up to 256. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "the N of a wgmma must be a multiple of 8 up to 256, and not `{Self}`"
)]
pub trait AnyWidth: Static + sealed::Width {}

/// The N of a wgmma on integers: 8, 24 or a multiple of 16 up to 256. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "the N of a wgmma on integers must be 8, 24 or a multiple of 16 up to 256, and not `{Self}`"
)]
pub trait IntegerWidth: AnyWidth {}

macro_rules! widths {
    (all: $($all:literal)*; floats: $($floats:literal)*) => {
        widths!($($all)* $($floats)*);
        $(#[diagnostic::do_not_recommend] impl IntegerWidth for Const<$all> {})*
    };
    ($($n:literal)*) => {$(
        impl sealed::Width for Const<$n> {
            type Groups = Const<{ $n / 8 }>;
        }
        #[diagnostic::do_not_recommend]
        impl AnyWidth for Const<$n> {}
    )*};
}
widths! {
    all: 8 16 24 32 48 64 80 96 112 128 144 160 176 192 208 224 240 256;
    floats: 40 56 72 88 104 120 136 152 168 184 200 216 232 248
}

macro_rules! family {
    ([$name:ident $widths:ident $place:literal $ptx:literal] ($shape:tt, $t:tt : $td:tt, $a:tt : $ad:tt, $b:tt : $bd:tt, $c:tt : $cd:tt)) => {
        #[doc = concat!("`wgmma` of `", $ptx, "`, with A in ", $place, ".")]
        #[derive(Clone, Copy, Default, PartialEq, Eq)]
        pub struct $name<const N: usize>;

        impl<const N: usize> $name<N> {
            const TEXT: &Text<48> = &member_name(stringify!($name), &[N]);
        }

        impl<const N: usize> fmt::Debug for $name<N> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(Self::TEXT.as_str())
            }
        }

        impl<const N: usize> MmaAtom for $name<N>
        where
            Const<N>: $widths,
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
    ($($shared:ident $registers:ident $k:tt $widths:ident $d:ident $a:ident $b:ident $ptx:literal;)*) => {$(
        crate::tables::with_wgmma_layouts!(family [$shared $widths "shared memory" $ptx] $k [Const<N>] [<Const<N> as sealed::Width>::Groups], shared);
        crate::tables::with_wgmma_layouts!(family [$registers $widths "registers" $ptx] $k [Const<N>] [<Const<N> as sealed::Width>::Groups], registers);
    )*};
}
crate::tables::with_wgmma_families!(families);

/// The members that have a name of their own in Rust, both as a type and as its value.
macro_rules! members {
    ($($n:literal $shared:ident $registers:ident;)*) => {$(
        #[doc(hidden)]
        pub type $shared = SM90_64xNx16_F32F16F16_SS<$n>;
        #[doc(hidden)]
        pub const $shared: $shared = SM90_64xNx16_F32F16F16_SS;
        #[doc(hidden)]
        pub type $registers = SM90_64xNx16_F32F16F16_RS<$n>;
        #[doc(hidden)]
        pub const $registers: $registers = SM90_64xNx16_F32F16F16_RS;
    )*};
}
members! {
    8 SM90_64x8x16_F32F16F16_SS SM90_64x8x16_F32F16F16_RS;
    16 SM90_64x16x16_F32F16F16_SS SM90_64x16x16_F32F16F16_RS;
    24 SM90_64x24x16_F32F16F16_SS SM90_64x24x16_F32F16F16_RS;
    32 SM90_64x32x16_F32F16F16_SS SM90_64x32x16_F32F16F16_RS;
    40 SM90_64x40x16_F32F16F16_SS SM90_64x40x16_F32F16F16_RS;
    48 SM90_64x48x16_F32F16F16_SS SM90_64x48x16_F32F16F16_RS;
    56 SM90_64x56x16_F32F16F16_SS SM90_64x56x16_F32F16F16_RS;
    64 SM90_64x64x16_F32F16F16_SS SM90_64x64x16_F32F16F16_RS;
    72 SM90_64x72x16_F32F16F16_SS SM90_64x72x16_F32F16F16_RS;
    80 SM90_64x80x16_F32F16F16_SS SM90_64x80x16_F32F16F16_RS;
    88 SM90_64x88x16_F32F16F16_SS SM90_64x88x16_F32F16F16_RS;
    96 SM90_64x96x16_F32F16F16_SS SM90_64x96x16_F32F16F16_RS;
    104 SM90_64x104x16_F32F16F16_SS SM90_64x104x16_F32F16F16_RS;
    112 SM90_64x112x16_F32F16F16_SS SM90_64x112x16_F32F16F16_RS;
    120 SM90_64x120x16_F32F16F16_SS SM90_64x120x16_F32F16F16_RS;
    128 SM90_64x128x16_F32F16F16_SS SM90_64x128x16_F32F16F16_RS;
    136 SM90_64x136x16_F32F16F16_SS SM90_64x136x16_F32F16F16_RS;
    144 SM90_64x144x16_F32F16F16_SS SM90_64x144x16_F32F16F16_RS;
    152 SM90_64x152x16_F32F16F16_SS SM90_64x152x16_F32F16F16_RS;
    160 SM90_64x160x16_F32F16F16_SS SM90_64x160x16_F32F16F16_RS;
    168 SM90_64x168x16_F32F16F16_SS SM90_64x168x16_F32F16F16_RS;
    176 SM90_64x176x16_F32F16F16_SS SM90_64x176x16_F32F16F16_RS;
    184 SM90_64x184x16_F32F16F16_SS SM90_64x184x16_F32F16F16_RS;
    192 SM90_64x192x16_F32F16F16_SS SM90_64x192x16_F32F16F16_RS;
    200 SM90_64x200x16_F32F16F16_SS SM90_64x200x16_F32F16F16_RS;
    208 SM90_64x208x16_F32F16F16_SS SM90_64x208x16_F32F16F16_RS;
    216 SM90_64x216x16_F32F16F16_SS SM90_64x216x16_F32F16F16_RS;
    224 SM90_64x224x16_F32F16F16_SS SM90_64x224x16_F32F16F16_RS;
    232 SM90_64x232x16_F32F16F16_SS SM90_64x232x16_F32F16F16_RS;
    240 SM90_64x240x16_F32F16F16_SS SM90_64x240x16_F32F16F16_RS;
    248 SM90_64x248x16_F32F16F16_SS SM90_64x248x16_F32F16F16_RS;
    256 SM90_64x256x16_F32F16F16_SS SM90_64x256x16_F32F16F16_RS;
}
