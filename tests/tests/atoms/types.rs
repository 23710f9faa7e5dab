//! Atoms as types: the macro, the names in `atom` and text agree, and the CPU multiplies by each kind.

use crate::{part, shape_of};
use layout_dsl::atom::{self, MmaAtom};
use layout_dsl::element::{E2M1, I4, U4};
use layout_dsl::prelude::*;
use layout_dsl::{eval, simulate};
use std::cell::Cell;

#[test]
fn the_macro_gives_the_types_of_the_names() {
    macro_rules! check {
        ($([$($text:tt)*] $named:expr;)*) => {$(
            let tiled: Layout!(make_tiled_mma($($text)*)) = make_tiled_mma($named, Wild, Wild);
            assert_eq!(tiled.to_string(), eval(stringify!(make_tiled_mma($($text)*))).unwrap().to_string());
        )*};
    }
    check! {
        [SM100_MMA_MXF4_2x1SM_SS<256, 48, 16>] atom::SM100_MMA_MXF4_2x1SM_SS::<256, 48, 16>;
        [RDNA4_16x16x16_BF16BF16BF16_WMMA_W64] atom::RDNA4_16x16x16_BF16BF16BF16_WMMA_W64;
        [XE_2x16x32_S32U8U8S32_TT] atom::XE_2x16x32_S32U8U8S32_TT;
    }
    let load = layout!(copy_atom(SM100_TMEM_LOAD_16dp256b4x_16b, 16));
    assert_eq!(load.to_string(), "copy_atom(SM100_TMEM_LOAD_16dp256b4x_16b, _16)");
}

/// One instruction on operands that the text's layouts deal out.
macro_rules! check_product {
    ($atom:expr, $threads:literal, $a:literal $of_a:expr, $b:literal $of_b:expr, $c:literal $sum:ty) => {{
        fn name<A: MmaAtom>(_: A) -> &'static str {
            A::NAME
        }
        let (atom, [m, n, k]) = (name($atom), shape_of(name($atom)));
        let (of_a, of_b) = (|i: i64| $of_a((i * i % 23) as u8), |i: i64| $of_b((i * 7 % 19) as u8));
        let (mut a, mut b) =
            ([fragment(shape!($a, 1), of_a(0)); $threads], [fragment(shape!($b, 1), of_b(0)); $threads]);
        let mut c = [fragment(shape!($c, 1, 1), 1 as $sum); $threads];
        let places = |operand| (0..).zip(part(atom, operand).offsets().collect::<Vec<_>>());
        places("A").for_each(|(place, i)| a[place % $threads].set(place / $threads, of_a(i)));
        places("B").for_each(|(place, i)| b[place % $threads].set(place / $threads, of_b(i)));
        simulate::gemm($atom, &a, &b, &mut c);
        for (place, i) in places("C") {
            let products =
                (0..k).map(|l| <$sum>::from(of_a(i % m + m * l)) * <$sum>::from(of_b(i / m + n * l)));
            assert_eq!(
                c[place % $threads].get(place / $threads),
                products.sum::<$sum>() + 1 as $sum,
                "{atom}"
            );
        }
    }};
}

#[test]
fn the_cpu_multiplies_by_each_kind() {
    check_product!(atom::SM80_8x8x32_S32S4U4S32_TN, 32, 8 I4::low_bits, 8 U4::low_bits, 2 i32);
    check_product!(atom::RDNA3_16x16x16_F32F16F16_WMMA, 32, 16 f32::from, 16 E2M1::low_bits, 8 f32);
    check_product!(atom::XE_1x16x8_F32TF32TF32F32_TT, 16, 1 f32::from, 8 f32::from, 1 f32);
    check_product!(atom::SM100_MMA_TF32_2x1SM_SS::<128, 16>, 2, 512 f32::from, 64 f32::from, 1024 f32);
}

#[test]
fn threads_that_work_alone_make_a_whole_product() {
    let mma = layout!(make_tiled_mma(UniversalFMA, (2, 3)));
    let (a, b, mut c) = (Vec::from_iter(1..=8), Vec::from_iter(3..15), [0; 24]);
    let (of_a, of_b) = (Tensor::new(&a, layout!((4, 2))).unwrap(), Tensor::new(&b, layout!((6, 2))).unwrap());
    let sums = Tensor::new(Cell::from_mut(&mut c[..]), layout!((4, 6))).unwrap();
    let threads = [0u32, 1, 2, 3, 4, 5];
    simulate::tiled_gemm(
        mma,
        &threads.map(|thread| of_a.partition_A(mma, thread)),
        &threads.map(|thread| of_b.partition_B(mma, thread)),
        &mut threads.map(|thread| sums.partition_C(mma, thread)),
    );
    assert!((0..24).map(|i| a[i % 4] * b[i / 4] + a[i % 4 + 4] * b[i / 4 + 6]).eq(c));
}
