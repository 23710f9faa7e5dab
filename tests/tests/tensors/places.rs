//! One element at a time.

use crate::{numbered, sampled};
use layout_dsl::prelude::*;

/// A debug build finds an element without the typed algebra.
#[test]
fn an_element_is_found_and_refused_as_its_layout_says() {
    let data = numbered(128);
    for (rows, pitch) in [(2u32, 7i64), (0, 1)] {
        let layout = layout!(Sw<2,1,2> o rows o ((rows, 2), (2, 2)):((pitch, 1), (16, 40)));
        let tensor = Tensor::new(&data, layout).unwrap();
        let entries = [-1, 0, 1, 2, 3, 4, i128::from(i64::MAX), i128::MIN];
        let text = |result: Result<i64, layout_dsl::Error>| result.map_err(|error| error.to_string());
        for (i, j) in sampled(entries.into_iter().flat_map(|i| entries.map(|j| (i, j)))) {
            let nested = (i, (j, Const::<1>));
            assert_eq!(text(tensor.try_get(nested)), text(layout.try_at(nested)));
            assert_eq!(text(tensor.try_get(j)), text(layout.try_at(j)));
        }
    }
}

#[test]
fn an_integer_is_a_leaf_only_if_it_fits() {
    macro_rules! check {
        ($($T:ty)*) => {$(
            let powers = (0..<$T>::BITS).map(|bit| (1 as $T) << bit);
            for value in powers.flat_map(|power| [power, power.wrapping_sub(1), !power, power.wrapping_neg()]) {
                let stride = try_make_layout(Const::<1>, value).map(|layout| layout.stride().get());
                let due = i128::try_from(value).ok().filter(|value| value.unsigned_abs() >> 63 == 0);
                assert_eq!(stride.ok().map(i128::from), due, "{value}");
            }
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}
