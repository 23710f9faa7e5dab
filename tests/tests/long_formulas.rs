//! Operations on many run-time leaves, whose formulas are too large to write out, give what `DynLayout` does.

use layout_dsl::prelude::*;
use layout_dsl::{DynValue, Error, FastDiv, Value, full_inverse, try_full_inverse, try_get_hier_coord};

/// A refusal counts by its message, which has its reason, its numbers and its mode.
#[track_caller]
fn agree(typed: Result<impl Value, Error>, text: String) -> bool {
    let typed = typed.map(|value| value.to_string()).map_err(|error| error.to_string());
    let parsed = text.parse::<DynValue>().map(|value| value.to_string());
    let parsed = parsed.map_err(|error| error.to_string().replace("column 1: ", ""));
    assert_eq!(typed, parsed, "{text}");
    typed.is_ok()
}

/// Every array of `N` of `values`.
fn arrays<const N: usize>(values: &[u32]) -> impl Iterator<Item = [u32; N]> {
    let digit = |number: usize, place: usize| values[number / values.len().pow(place as u32) % values.len()];
    (0..values.len().pow(N as u32)).map(move |number| core::array::from_fn(|place| digit(number, place)))
}

#[test]
fn a_divide_by_mode_has_the_same_results_and_refusals() {
    let mut answers = [0; 2];
    for [a, b, c, d, tile] in arrays(&[0, 1, 2, 3, 4]) {
        let layout = layout!((4, (a, b, c)):(1, (4, d, 100)));
        let text = format!("logical_divide({layout:#}, <2, {{{tile}}}>)");
        answers[usize::from(agree(layout.try_logical_divide((Const::<2>, tile)), text))] += 1;
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}

#[test]
fn prepared_extents_divide_and_stay_prepared() {
    for [a, b, c, offset] in arrays(&[1, 2, 3, 7]) {
        let [x, y, z] = [a, b, c].map(|extent| FastDiv::new(extent).unwrap());
        let [dy, dz] = [a, a * b].map(|stride| FastDiv::new(stride).unwrap());
        let layout = layout!((x, y, z):(1, dy, dz));
        agree(try_get_hier_coord(layout, offset), format!("get_hier_coord({layout:#}, {{{offset}}})"));

        let kept = layout!((z, (x, y, z)):(1, (dy, 100, dz))).try_logical_divide((Wild, 1u32)).unwrap();
        assert_eq!(kept.mode::<0>().shape().0.to_string(), c.to_string());
        assert!((0..c).all(|index| kept.at(index) == i64::from(index)));
    }
}

/// Each level of these formulas uses the one before 17 times, and they nest 300 deep.
#[test]
fn the_most_leaves_whose_order_only_their_values_tell() {
    let (n, order) = (2u32, [5, 0, 9, 14, 2, 7, 11, 15, 1, 4, 13, 6, 10, 3, 8, 12]);
    let [a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q] = order.map(|bit| 1u32 << bit);
    let layout = layout!((n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n):(a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q));
    assert!(agree(try_full_inverse(layout), format!("full_inverse({layout:#})")));
    assert_eq!(full_inverse(layout).at(layout.at(12345)), 12345);

    let data = vec![7u8; 1 << 16];
    let line = Tensor::new(&data, layout).unwrap().with_layout(layout!(65536:1));
    assert_eq!(line.get(65535), 7);
}
