//! Dividing, resizing and flattening, on every small layout.

use crate::random::{from_packed, index, inputs, layout, seeded, volume};
use layout_dsl::Why;
use layout_dsl::prelude::*;
use proptest::prelude::*;
use std::collections::HashMap;

fn all(ins: &[(&str, i64)], outs: &[(&str, i64)]) -> Vec<DynLinear> {
    let (bases, size) = (volume(ins).ilog2(), volume(outs));
    let packed = |code: i64| Vec::from_iter((0..bases).map(|basis| code / size.pow(basis) % size));
    (0..size.pow(bases)).map(|code| from_packed(ins, outs, &packed(code))).collect()
}

#[test]
fn a_quotient_is_found_exactly_for_a_product() {
    let (ins, outs) = ([("a", 4), ("b", 2)], [("x", 4), ("y", 2)]);
    let quotients = all(&[("a", 2), ("b", 2)], &[("x", 2), ("y", 2)]);
    for factor in all(&[("a", 2)], &[("x", 2)]) {
        let left: HashMap<_, _> = quotients.iter().map(|&rest| (factor * rest, rest)).collect();
        let right: HashMap<_, _> = quotients.iter().map(|&rest| (rest * factor, rest)).collect();
        for whole in all(&ins, &outs) {
            let found = [whole.try_divide_left(&factor), whole.try_divide_right(&factor)];
            let expected =
                [&left, &right].map(|products| products.get(&whole).copied().ok_or(Why::NotAFactor));
            assert_eq!(found.map(|rest| rest.map_err(|error| error.why())), expected, "{whole} by {factor}");
        }
    }
}

#[test]
fn a_factor_has_no_dim_that_is_larger_or_new() {
    let whole = DynLinear::identity_1d(4, "a", "x");
    for (factor, dim) in [("zeros_1d(8,a,x)", "a"), ("strided_1d(2,4,a,x)", "x"), ("zeros_1d(1,b,x)", "b")] {
        let error = whole.try_divide_right(&factor.parse().unwrap()).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("divide_right({dim}): the second layout is no factor of the first, as this shows")
        );
    }
}

#[test]
fn consecutive_inputs_give_an_aligned_run() {
    for layout in all(&[("a", 4), ("b", 2)], &[("x", 4), ("y", 2)]) {
        let is_run = |n: i64| {
            inputs(&layout).iter().all(|input| {
                let start = index(&layout, &[input[0] / n * n, input[1]]);
                start % n == 0 && index(&layout, input) == start + input[0] % n
            })
        };
        assert_eq!(
            Some(layout.num_consecutive_in_out()),
            [4, 2, 1].into_iter().find(|&n| is_run(n)),
            "{layout}"
        );
    }
    let into_the_next_dim = DynLinear::identity_1d(2, "a", "x") * DynLinear::identity_1d(2, "a", "y");
    assert_eq!([into_the_next_dim, DynLinear::EMPTY].map(|layout| layout.num_consecutive_in_out()), [2, 1]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn dims_are_matched_by_name(a in layout(&["a", "b"], &["x", "y"]), b in layout(&["b", "c"], &["y", "x"])) {
        let whole = a * b;
        let in_order = |layout: DynLinear| layout.transpose_ins(&["a", "b", "c"]).transpose_outs(&["x", "y"]);
        prop_assert_eq!(in_order(a * whole.divide_left(&a)), in_order(whole));
        prop_assert_eq!(in_order(whole.divide_right(&b) * b), in_order(whole));
    }

    #[test]
    fn resizing_and_flattening_keep_the_outputs(l in layout(&["a", "b"], &["x", "y"]), dim in 0..2usize, bits in 0..5u32) {
        let ins: Vec<_> = l.in_dims().collect();
        let resized = l.resize_in_dim(ins[dim].0, 1i64 << bits);
        prop_assert!(resized.in_size(ins[dim].0) == Some(1i64 << bits) && resized.out_dims().eq(l.out_dims()));
        for input in inputs(&resized) {
            prop_assert_eq!(resized.apply(&input), l.apply(&[input[0] % ins[0].1, input[1] % ins[1].1]));
        }
        let flat = l.flatten_ins().flatten_outs();
        prop_assert!(flat.in_dims().eq([(ins[0].0, volume(&ins))]));
        prop_assert_eq!(flat.out_dims().next().unwrap().0, l.out_dims().next().unwrap().0);
        for (number, input) in (0..).zip(inputs(&l)) {
            prop_assert_eq!(flat.apply(&[number]), [index(&l, &input)]);
        }
        let out = l.out_dims().nth(dim).unwrap().0;
        prop_assert_eq!(l.sublayout_is_zero(&[ins[0].0], &[out]), (0..ins[0].1).all(|x| l.apply(&[x, 0])[dim] == 0));
    }
}

#[test]
fn types_divide_at_compile_time() {
    fn check(a: impl Linear, b: impl Linear) {
        let (whole, value) = (a.product(b), a.to_dyn() * b.to_dyn());
        assert_eq!(whole.divide_left(a).flatten_ins().to_dyn(), value.divide_left(&a.to_dyn()).flatten_ins());
        assert_eq!(
            whole.divide_right(b).flatten_outs().to_dyn(),
            value.divide_right(&b.to_dyn()).flatten_outs()
        );
    }
    const ROWS: usize = 32;
    type Rows = Layout!(sliced(nvidia_mma(2, (2, 2), (16, 8), (ROWS, 1)), 1));
    check(layout!(block_load(2, (2, 2), 1, 2)), Rows::new());
}
