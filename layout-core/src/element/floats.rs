//! Small floating-point types, as bit patterns that convert to `f32`.

macro_rules! floats {
    ($($(#[$doc:meta])* $name:ident($bits:ident: $ty:ty) = $value:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub $ty);

        impl From<$name> for f32 {
            #[inline]
            fn from($name($bits): $name) -> f32 {
                $value
            }
        }
    )*};
}
floats! {
    /// The bits of an IEEE half-precision number.
    F16(bits: u16) = match bits & 0x7c00 {
        0x7c00 => f32::from_bits(u32::from(bits & 0x8000) << 16 | 0x7f80_0000 | u32::from(bits & 0x3ff) << 13),
        _ => finite(bits >> 15, bits & 0x7fff, 10, 15),
    };
    /// The bits of a bfloat16: the upper half of an `f32`.
    BF16(bits: u16) = f32::from_bits(u32::from(bits) << 16);
    /// The bits of an FP8 number with 4 of exponent and 3 of mantissa, and no infinity.
    E4M3(bits: u8) = if bits & 0x7f == 0x7f { f32::NAN } else { finite((bits >> 7).into(), (bits & 0x7f).into(), 3, 7) };
    /// The bits of an FP8 number with 5 of exponent and 2 of mantissa: the upper half of an [`F16`].
    E5M2(bits: u8) = F16(u16::from(bits) << 8).into();
    /// The bits of a microscaling factor, `2^(bits − 127)`; 255 is NaN.
    E8M0(bits: u8) = match bits {
        0 => f32::MIN_POSITIVE / 2.0,
        255 => f32::NAN,
        _ => f32::from_bits(u32::from(bits) << 23),
    };
}

impl F16 {
    /// The nearest half, with ties to even. On a GPU, `nvptx::round_to_f16` takes one instruction.
    ///
    /// ```
    /// # use layout_dsl::element::F16;
    /// assert_eq!(f32::from(F16::from_f32(2049.0)), 2048.0);
    /// ```
    #[inline]
    pub const fn from_f32(value: f32) -> Self {
        let magnitude = match value.abs() {
            nan if nan.is_nan() => 0x7e00,
            65520.0.. => 0x7c00,
            // Beside 0.5, the last bit of an `f32` is worth that of a subnormal `F16`.
            small if small < 1.0 / 16384.0 => (small + 0.5).to_bits() - 0.5f32.to_bits(),
            normal => rounded_off(normal.to_bits() - ((127 - 15) << 23), 13),
        };
        F16((value.to_bits() >> 16 & 0x8000 | magnitude) as u16)
    }
}

impl BF16 {
    /// The nearest bfloat16, with ties to even.
    #[inline]
    pub const fn from_f32(value: f32) -> Self {
        let bits = value.to_bits();
        BF16(if value.is_nan() { bits >> 16 | 0x40 } else { rounded_off(bits, 16) } as u16)
    }
}

/// Drops the lowest `count` bits, with ties to even.
#[inline]
const fn rounded_off(bits: u32, count: u32) -> u32 {
    (bits + (1 << (count - 1)) - 1 + (bits >> count & 1)) >> count
}

/// Reads the magnitude as an `f32` with the same mantissa, then corrects its bias, which is exact
/// for subnormal numbers too.
#[inline]
fn finite(sign: u16, magnitude: u16, mantissa_bits: u32, bias: u32) -> f32 {
    let unbiased = f32::from_bits(u32::from(sign) << 31 | u32::from(magnitude) << (23 - mantissa_bits));
    unbiased * f32::from_bits((254 - bias) << 23)
}
