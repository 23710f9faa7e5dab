//! Small floating-point types, as bit patterns that convert to and from `f32`.

use super::hardware;
use core::{fmt, ops};

macro_rules! floats {
    ($($(#[$doc:meta])* $name:ident($bits:ident: $ty:ty) = $value:expr;)*) => {$(
        $(#[$doc])*
        ///
        /// `f32::from` gives its number, exactly, and that is how it prints. `==` compares the bits.
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub $ty);

        impl From<$name> for f32 {
            #[inline]
            fn from($name($bits): $name) -> f32 {
                $value
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Debug::fmt(&f32::from(*self), f)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(&f32::from(*self), f)
            }
        }
    )*};
}
floats! {
    /// The bits of an IEEE half-precision number.
    #[doc(alias("half_t", "__half", "Float16"))]
    F16(bits: u16) = hardware::widen_f16(bits).unwrap_or_else(|| match bits & 0x7c00 {
        0x7c00 => f32::from_bits(u32::from(bits & 0x8000) << 16 | 0x7f80_0000 | u32::from(bits & 0x3ff) << 13),
        _ => finite(bits >> 15, bits & 0x7fff, 10, 15),
    });
    /// The bits of a bfloat16: the upper half of an `f32`.
    #[doc(alias("bfloat16_t", "__nv_bfloat16", "BFloat16"))]
    BF16(bits: u16) = f32::from_bits(u32::from(bits) << 16);
    /// The bits of an FP8 number with 4 of exponent and 3 of mantissa, and no infinity.
    #[doc(alias("float_e4m3_t", "Float8E4M3FN", "fp8"))]
    E4M3(bits: u8) = match hardware::widen_e4m3s(bits.into()) {
        Some(halves) => F16(halves as u16).into(),
        None if bits & 0x7f == 0x7f => f32::NAN,
        None => finite((bits >> 7).into(), (bits & 0x7f).into(), 3, 7),
    };
    /// The bits of an FP8 number with 5 of exponent and 2 of mantissa: the upper half of an [`F16`].
    #[doc(alias("float_e5m2_t", "Float8E5M2", "fp8"))]
    E5M2(bits: u8) = F16(u16::from(bits) << 8).into();
    /// The bits of a microscaling factor, `2^(bits − 127)`; 255 is NaN.
    #[doc(alias("float_ue8m0_t", "Float8E8M0FNU", "ue8m0"))]
    E8M0(bits: u8) = {
        // The mantissa's top bit makes 2⁻¹²⁷ of 0 and NaN of 255. A `match` would branch on a GPU.
        let at_an_end = bits.wrapping_add(1) < 2;
        f32::from_bits(u32::from(bits) << 23 | u32::from(at_an_end) << 22)
    };
}

impl F16 {
    /// The nearest half, with ties to even, by the GPU's [instruction](super::Float) if there is one.
    ///
    /// ```
    /// # use layout_dsl::element::F16;
    /// assert_eq!(F16::nearest(2049.0).to_string(), "2048");
    /// ```
    #[doc(alias = "__float2half")]
    #[inline]
    pub fn nearest(value: f32) -> Self {
        hardware::round_f16(value).map_or_else(|| F16::from_f32(value), F16)
    }

    /// [`nearest`](Self::nearest) for constants. It is software on a GPU too, and slow there.
    #[inline]
    pub const fn from_f32(value: f32) -> Self {
        let magnitude = match value.abs() {
            nan if nan.is_nan() => 0x7e00,
            65520.0.. => 0x7c00,
            magnitude => narrowed(magnitude, 10, 15),
        };
        F16((value.to_bits() >> 16 & 0x8000 | magnitude) as u16)
    }
}

impl BF16 {
    /// The nearest bfloat16, with ties to even, by the GPU's [instruction](super::Float) if there is one.
    #[doc(alias = "__float2bfloat16")]
    #[inline]
    pub fn nearest(value: f32) -> Self {
        hardware::round_bf16(value).map_or_else(|| BF16::from_f32(value), BF16)
    }

    /// [`nearest`](Self::nearest) for constants. It is software on a GPU too, and slow there.
    #[inline]
    pub const fn from_f32(value: f32) -> Self {
        let bits = value.to_bits();
        let rounded = if value.is_nan() { bits | 0x40_0000 } else { bits + 0x7fff + (bits >> 16 & 1) };
        BF16((rounded >> 16) as u16)
    }
}

macro_rules! bytes {
    ($($name:ident $round:ident $largest:literal $mantissa_bits:literal $bias:literal;)*) => {$(
        impl $name {
            /// The nearest finite number, with ties to even, by the GPU's [instruction](super::Float) if
            #[doc = concat!("there is one. All that is past ±", $largest, " gives that, and so does an infinity.")]
            #[inline]
            pub fn nearest(value: f32) -> Self {
                $name(match hardware::$round(value) {
                    Some(pair) => pair as u8,
                    None if value.is_nan() => 0x7f,
                    None => {
                        let magnitude = narrowed(value.abs().min($largest as f32), $mantissa_bits, $bias);
                        (value.to_bits() >> 24 & 0x80 | magnitude) as u8
                    }
                })
            }
        }
    )*};
}
bytes! {
    E4M3 round_e4m3s 448 3 7;
    E5M2 round_e5m2s 57344 2 15;
}

macro_rules! arithmetic {
    ($($Operator:ident $method:ident)*) => {$(
        arithmetic!(F16: $Operator $method);
        arithmetic!(BF16: $Operator $method);
    )*};
    ($name:ident: $Operator:ident $method:ident) => {
        /// The exact result, rounded to the nearest.
        impl ops::$Operator for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                // An `f32` has over twice the digits, so rounding to it first changes nothing.
                $name::nearest(f32::from(self).$method(f32::from(other)))
            }
        }
    };
}
arithmetic!(Add add Sub sub Mul mul Div div);

/// The bits of the number nearest to `magnitude`, which must be within the format's range.
#[inline]
pub(super) const fn narrowed(magnitude: f32, mantissa_bits: u32, bias: u32) -> u32 {
    let least_normal = 128 - bias;
    let exponent = magnitude.max(f32::from_bits(least_normal << 23)).to_bits() >> 23;
    // Beside this, the last bit of an `f32` is worth that of the format, so the sum rounds as the format does.
    let anchor = f32::from_bits((exponent + 23 - mantissa_bits) << 23);
    (magnitude + anchor).to_bits() - anchor.to_bits() + ((exponent - least_normal) << mantissa_bits)
}

/// Reads the magnitude as an `f32` with the same mantissa, then corrects its bias, which is exact
/// for subnormal numbers too.
#[inline]
pub(super) fn finite(sign: u16, magnitude: u16, mantissa_bits: u32, bias: u32) -> f32 {
    let unbiased = f32::from_bits(u32::from(sign) << 31 | u32::from(magnitude) << (23 - mantissa_bits));
    unbiased * f32::from_bits((254 - bias) << 23)
}
