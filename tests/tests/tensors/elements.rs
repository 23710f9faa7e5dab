//! Every bit pattern of the small floats, against the `half` crate and the formats' definitions.

#![cfg(not(miri))]

use half::{bf16, f16};
use layout_dsl::element::{BF16, E4M3, E5M2, E8M0, F16};

#[track_caller]
fn assert_same(found: impl Into<f32>, expected: f32) {
    let found = found.into();
    assert!(
        found.to_bits() == expected.to_bits() || found.is_nan() && expected.is_nan(),
        "{found} ≠ {expected}"
    );
}

#[test]
fn halves_decode() {
    for bits in 0..=u16::MAX {
        assert_same(F16(bits), f16::from_bits(bits).to_f32());
        assert_same(BF16(bits), bf16::from_bits(bits).to_f32());
    }
}

#[test]
fn halves_round_to_nearest_even() {
    // At and beside each point where the rounding of either format can change.
    for bits in (0..1u32 << 20).flat_map(|high| [0, 1, 0xfff].map(|low| high << 12 | low)) {
        let value = f32::from_bits(bits);
        assert_same(F16::from_f32(value), f16::from_f32(value).to_f32());
        assert_same(BF16::from_f32(value), bf16::from_f32(value).to_f32());
    }
}

#[test]
fn bytes_decode() {
    for bits in 0..=u8::MAX {
        assert_same(E5M2(bits), f16::from_bits(u16::from(bits) << 8).to_f32());
        assert_same(E8M0(bits), if bits == 255 { f32::NAN } else { 2f64.powi(i32::from(bits) - 127) as f32 });
        let magnitude = match (i32::from(bits >> 3 & 15), f32::from(bits & 7) / 8.0) {
            (15, 0.875) => f32::NAN,
            (0, fraction) => fraction / 64.0,
            (exponent, fraction) => (1.0 + fraction) * 2f32.powi(exponent - 7),
        };
        assert_same(E4M3(bits), if bits < 128 { magnitude } else { -magnitude });
    }
    assert_same(E4M3(0x7e), 448.0);
}
