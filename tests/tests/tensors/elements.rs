//! Every bit pattern of the small floats, against the `half` crate and the formats' definitions.

#![cfg(not(miri))]

use half::{bf16, f16};
use layout_dsl::element::{BF16, E4M3, E5M2, E8M0, F16, Float, U4};
use layout_dsl::prelude::*;
use layout_dsl::{atom, nvptx, tiled};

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
        assert_eq!(
            (F16::nearest(value), BF16::nearest(value)),
            (F16::from_f32(value), BF16::from_f32(value))
        );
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

/// Each finite number rounds to itself, and the point halfway to the next divides the two.
fn check_bytes_round<T: Float + PartialEq + std::fmt::Debug>(from_bits: fn(u8) -> T, largest: u8) {
    let check = |value: f32, bits: u8| {
        assert_eq!(
            (T::nearest(value), T::nearest(-value)),
            (from_bits(bits), from_bits(bits | 0x80)),
            "{value}"
        );
    };
    for bits in 0..largest {
        let halfway = (from_bits(bits).widen() + from_bits(bits + 1).widen()) / 2.0;
        check(from_bits(bits).widen(), bits);
        check(halfway.next_down(), bits);
        check(halfway, bits + bits % 2);
        check(halfway.next_up(), bits + 1);
    }
    check(f32::from_bits(1), 0);
    for value in [1.0, 1.01, 1.1, 2.0, f32::INFINITY] {
        check(value * from_bits(largest).widen(), largest);
    }
    assert!(T::nearest(f32::NAN).widen().is_nan());
}

#[test]
fn bytes_round_to_nearest_even_and_saturate() {
    check_bytes_round(E4M3, 0x7e);
    check_bytes_round(E5M2, 0x7b);
}

#[test]
fn halves_compute_as_the_half_crate_does() {
    let sample = || (0..=u16::MAX).step_by(523);
    for (a, b) in sample().flat_map(|a| sample().map(move |b| (a, b))) {
        macro_rules! check {
            ($($operator:tt)*) => {$(
                assert_same(F16(a) $operator F16(b), (f16::from_bits(a) $operator f16::from_bits(b)).to_f32());
                assert_same(BF16(a) $operator BF16(b), (bf16::from_bits(a) $operator bf16::from_bits(b)).to_f32());
            )*};
        }
        check!(+ - * /);
    }
}

#[test]
fn elements_print_as_numbers() {
    let all = (F16(0x3e00), BF16(0xc000), E4M3(0x7e), E5M2(0x7c), E8M0(126), U4::low_bits(9));
    assert_eq!(format!("{all:?}"), "(1.5, -2.0, 448.0, inf, 0.5, 9)");
    assert_eq!(format!("{:6.2}|{:<4}|{:2}", all.0, all.1, all.5), "  1.50|-2  | 9");
}

#[test]
fn fragments_round_on_a_cpu() {
    let mut sums = fragment(shape!(2, 2), 0.0f32);
    sums.set_array([2049.0, -1e-7, 259.0, 1e9f32]);
    assert!(nvptx::round_to_f16(&sums).iter().eq(sums.iter().map(F16::from_f32)));
    assert!(nvptx::round_to_bf16(&sums).iter().eq(sums.iter().map(BF16::from_f32)));
    assert!(nvptx::round_to::<f16, _>(&sums).iter().eq(sums.iter().map(f16::from_f32)));
    let theirs = nvptx::round_to::<bf16, _>(&sums);
    assert!(theirs.iter().map(Float::widen).eq(sums.iter().map(|sum| bf16::from_f32(sum).to_f32())));
}

/// That these build is the point. Off a GPU, each gets as far as its instruction.
#[test]
fn products_take_the_half_crates_types() {
    fn issues(product: impl FnOnce() + std::panic::UnwindSafe) {
        let payload = std::panic::catch_unwind(product).unwrap_err();
        // The words depend on whether the feature `kernels` is on.
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        assert!(text.unwrap().contains("runs only"));
    }
    let (a, b, c) = (shape!(8, 1), shape!(4, 1), shape!(4, 1, 1));
    let (halves, brains) = (atom::SM80_16x8x16_F16F16F16F16_TN, atom::SM80_16x8x16_F32BF16BF16F32_TN);
    let (half, brain) = (f16::ONE, bf16::ONE);
    // SAFETY: off a GPU, an instruction only panics.
    unsafe {
        issues(|| nvptx::gemm(halves, &fragment(a, half), &fragment(b, F16(0)), &mut fragment(c, half)));
        // The sums are still inferred to be `f32`.
        issues(|| nvptx::gemm(brains, &fragment(a, brain), &fragment(b, brain), &mut fragment(c, 0.0)));
        let mma = make_tiled_mma(halves, Wild, Wild);
        issues(|| tiled::gemm(mma, &fragment(a, half), &fragment(b, F16(0)), &mut fragment(c, half)));
    }
}
