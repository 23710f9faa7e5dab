//! Elements of fewer than 8 bits. By itself each is a byte, whose other bits are 0.

use super::Element;
use super::floats::{finite, narrowed};
use crate::typed::Const;
use core::fmt;

pub(crate) mod sealed {
    pub trait Bits {
        fn from_low_bits(byte: u8) -> Self;
        fn into_low_bits(self) -> u8;
    }
}

/// An element of which a [`Packed`](crate::tensor::Packed) tensor holds several in a byte. The trait is sealed.
pub trait Packable: Element + sealed::Bits {}

macro_rules! elements {
    ($($(#[$doc:meta])* $name:ident: $bits:literal as $number:ident $(, $Packable:ident)?;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(u8);

        impl $name {
            /// The element that has the low bits of `byte`.
            #[inline(always)]
            pub const fn low_bits(byte: u8) -> Self {
                $name(byte & ((1 << $bits) - 1))
            }

            /// Its bits, as the low ones of a byte.
            #[inline(always)]
            pub const fn to_bits(self) -> u8 {
                self.0
            }
        }

        impl Element for $name {
            type Bits = Const<$bits>;
            const FORMAT: &'static str = stringify!($name);
        }

        $(
            impl $Packable for $name {}

            impl sealed::Bits for $name {
                #[inline(always)]
                fn from_low_bits(byte: u8) -> Self {
                    $name::low_bits(byte)
                }

                #[inline(always)]
                fn into_low_bits(self) -> u8 {
                    self.0
                }
            }
        )?

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Debug::fmt(&$number::from(*self), f)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(&$number::from(*self), f)
            }
        }
    )*};
}
elements! {
    /// One bit. A [`Packed`](crate::tensor::Packed) tensor holds eight in a byte.
    #[doc(alias = "uint1b_t")]
    #[derive(PartialOrd, Ord)]
    U1: 1 as i32, Packable;
    /// Four bits. A [`Packed`](crate::tensor::Packed) tensor holds two in a byte.
    #[doc(alias = "uint4b_t")]
    #[derive(PartialOrd, Ord)]
    U4: 4 as i32, Packable;
    /// A signed integer of four bits. A [`Packed`](crate::tensor::Packed) tensor holds two in a byte.
    #[doc(alias("int4b_t", "Int4", "S4"))]
    I4: 4 as i32, Packable;
    /// An FP4 number, with 2 bits of exponent and 1 of mantissa. A [`Packed`](crate::tensor::Packed) tensor holds
    /// two in a byte. `f32::from` gives its number, and `==` compares the bits.
    #[doc(alias("float_e2m1_t", "Float4E2M1FN", "fp4"))]
    E2M1: 4 as f32, Packable;
    /// An FP6 number, with 2 bits of exponent and 3 of mantissa. In a tensor it takes a byte. `f32::from` gives its
    /// number, and `==` compares the bits.
    #[doc(alias("float_e2m3_t", "Float6E2M3FN", "fp6"))]
    E2M3: 6 as f32;
    /// An FP6 number, with 3 bits of exponent and 2 of mantissa. In a tensor it takes a byte. `f32::from` gives its
    /// number, and `==` compares the bits.
    #[doc(alias("float_e3m2_t", "Float6E3M2FN", "fp6"))]
    E3M2: 6 as f32;
}

macro_rules! integers {
    ($($name:ident $byte:ty, $least:literal $most:literal;)*) => {$(
        impl $name {
            #[doc = concat!("The value, if it is from ", $least, " to ", $most, ".")]
            pub const fn new(value: $byte) -> Option<Self> {
                if matches!(value, $least..=$most) { Some($name::low_bits(value as u8)) } else { None }
            }

            #[doc = concat!("The value, from ", $least, " to ", $most, ".")]
            #[inline(always)]
            pub const fn get(self) -> $byte {
                (self.0 as $byte) << (8 - Self::BITS) >> (8 - Self::BITS)
            }
        }

        impl From<$name> for i32 {
            #[inline]
            fn from(value: $name) -> i32 {
                value.get().into()
            }
        }
    )*};
}
integers! {
    U1 u8, 0 1;
    U4 u8, 0 15;
    I4 i8, -8 7;
}

macro_rules! floats {
    ($($name:ident $largest:literal $mantissa_bits:literal $bias:literal;)*) => {$(
        impl $name {
            /// The nearest number, with ties to even, in software.
            #[doc = concat!("All that is past ±", $largest, " gives that. There is no NaN, so one gives +", $largest, ",")]
            /// as it does in NVIDIA's `cvt`.
            #[inline]
            pub const fn nearest(value: f32) -> Self {
                let magnitude = narrowed(value.abs().min($largest), $mantissa_bits, $bias) as u8;
                $name(((value.is_sign_negative() && !value.is_nan()) as u8) << (Self::BITS - 1) | magnitude)
            }
        }

        impl From<$name> for f32 {
            #[inline]
            fn from($name(bits): $name) -> f32 {
                let sign = 1 << ($name::BITS - 1);
                finite((bits >= sign).into(), (bits % sign).into(), $mantissa_bits, $bias)
            }
        }
    )*};
}
floats! {
    E2M1 6.0 1 1;
    E2M3 7.5 3 1;
    E3M2 28.0 2 3;
}
