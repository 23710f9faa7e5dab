//! Elements of fewer than 8 bits.

use layout_dsl::element::{E2M1, E2M3, E3M2, I4, U1, U4};
use layout_dsl::prelude::*;

/// Against the definition of the OCP's microscaling formats.
fn check_float(exponent_bits: i32, mantissa_bits: i32, widen: fn(u8) -> f32, nearest: fn(f32) -> u8) {
    let (sign, bias) = (1u8 << (exponent_bits + mantissa_bits), (1 << (exponent_bits - 1)) - 1);
    for bits in 0..sign {
        let (exponent, mantissa) = (i32::from(bits >> mantissa_bits), bits % (1 << mantissa_bits));
        let digits = f32::from(mantissa + (u8::from(exponent > 0) << mantissa_bits));
        let value = digits * 2f32.powi(exponent.max(1) - bias - mantissa_bits);
        assert_eq!([widen(bits), widen(bits | sign)].map(f32::to_bits), [value, -value].map(f32::to_bits));
        assert_eq!([nearest(value), nearest(-value)], [bits, bits | sign]);
        if bits > 0 {
            let tie = (widen(bits - 1) + value) / 2.0;
            assert_eq!([tie.next_down(), tie, tie.next_up()].map(nearest), [bits - 1, bits & !1, bits]);
        }
    }
    let far = [1e9, f32::INFINITY, f32::NAN, -f32::NAN, f32::NEG_INFINITY];
    assert_eq!(far.map(nearest), [sign - 1, sign - 1, sign - 1, sign - 1, 2 * sign - 1]);
}

#[test]
fn small_floats_widen_exactly_and_round_to_even() {
    check_float(2, 1, |bits| E2M1::low_bits(bits).into(), |value| E2M1::nearest(value).to_bits());
    check_float(2, 3, |bits| E2M3::low_bits(bits).into(), |value| E2M3::nearest(value).to_bits());
    check_float(3, 2, |bits| E3M2::low_bits(bits).into(), |value| E3M2::nearest(value).to_bits());
}

#[test]
fn small_integers_hold_their_range() {
    for byte in 0..=255u8 {
        assert_eq!(U1::new(byte).map(U1::get), (byte < 2).then_some(byte));
        assert_eq!(U4::new(byte).map(U4::get), (byte < 16).then_some(byte));
        assert_eq!(
            I4::new(byte as i8).map(I4::get),
            Some(byte as i8).filter(|value| (-8..8).contains(value))
        );
        assert_eq!((i32::from(I4::low_bits(byte)) - i32::from(byte)) % 16, 0);
    }
}

#[test]
fn a_packed_bit_is_written_alone() {
    for (bit, fill) in (0..16).flat_map(|bit| [(bit, 0), (bit, 255)]) {
        let mut bytes = [fill; 2];
        Tensor::new(&mut bytes, layout!(2:1)).unwrap().sub_bytes().set(bit, U1::low_bits(!fill));
        assert_eq!(u16::from_le_bytes(bytes), u16::from_le_bytes([fill; 2]) ^ 1 << bit);
    }
}

#[test]
fn packed_bits_are_copied_from_any_start() {
    let source = 0x9e37_79b9_7f4a_7c15u64;
    for (bytes, column) in (0..5u32).map(|column| (source.to_le_bytes(), column)) {
        let bits = Tensor::new(&bytes, layout!(8:1)).unwrap().sub_bytes::<U1>();
        let (run, mut target) = (bits.compose(layout!((16, 5):(1, 4))).slice(coord!(_, column)), [0u8; 2]);
        copy(&run, &mut Tensor::new(&mut target, layout!(2:1)).unwrap().sub_bytes());
        assert_eq!(u16::from_le_bytes(target), (source >> (4 * column)) as u16);
    }
}
