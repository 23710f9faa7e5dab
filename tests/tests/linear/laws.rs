//! The laws of the operations, at every input.

use crate::random::{between, dims, from_packed, index, inputs, invertible, layout, seeded};
use layout_dsl::Why;
use layout_dsl::prelude::{DynLayout, DynLinear};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// One number per dim, by name, so that the order of dims does not matter.
type Named = BTreeMap<String, i64>;

fn named<'a>(dims: impl Iterator<Item = (&'a str, i64)>, numbers: &[i64]) -> Named {
    dims.map(|(name, _)| name.to_owned()).zip(numbers.iter().copied()).collect()
}

fn named_inputs(layout: &DynLinear) -> Vec<Named> {
    inputs(layout).iter().map(|input| named(layout.in_dims(), input)).collect()
}

/// An input that is not named is 0.
fn at(layout: &DynLinear, input: &Named) -> Named {
    let input: Vec<_> = layout.in_dims().map(|(name, _)| input.get(name).copied().unwrap_or(0)).collect();
    named(layout.out_dims(), &layout.apply(&input))
}

fn image(layout: &DynLinear) -> BTreeSet<Named> {
    named_inputs(layout).iter().map(|input| at(layout, input)).collect()
}

/// Whether `f` on `bits` bits is the sum of its values at the set bits, as a CuTe layout is.
fn is_additive(bits: u32, f: impl Fn(i64) -> i64) -> bool {
    (0..1 << bits).all(|x| f(x) == (0..bits).map(|bit| f(x & (1 << bit))).sum::<i64>())
}

fn swizzled([bits, base, shift]: [i64; 3], offset: i64) -> i64 {
    let (from, to) = (base + shift.max(0), base - shift.min(0));
    offset ^ (((offset >> from) % (1 << bits)) << to)
}

fn swizzle() -> impl Strategy<Value = [i64; 3]> {
    (0..3i64, 0..3i64, 0..2i64, prop_oneof![Just(1), Just(-1)])
        .prop_map(|(bits, base, gap, sign)| [bits, base, sign * (bits + gap)])
}

/// Modes of leaves whose extents are powers of two.
fn cute() -> impl Strategy<Value = DynLayout> {
    let stride = prop_oneof![3 => (0..9u32).prop_map(|bit| 1i64 << bit), 1 => 0..12i64];
    vec(vec(((0..3u32).prop_map(|bits| 1i64 << bits), stride), 1..3), 1..3).prop_map(|modes| {
        let (shape, stride): (Vec<Vec<_>>, Vec<Vec<_>>) =
            modes.into_iter().map(|mode| mode.into_iter().unzip()).unzip();
        DynLayout::new(shape, stride).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn predicates_count_the_image(l in layout(&["a", "b"], &["x", "y"])) {
        let (reached, all) = (image(&l).len(), inputs(&l));
        let outputs: usize = l.out_dims().map(|(_, size)| size as usize).product();
        prop_assert_eq!(l.is_injective(), reached == all.len());
        prop_assert_eq!(l.is_surjective(), reached == outputs);
        prop_assert_eq!(l.is_invertible(), reached == all.len() && reached == outputs);

        let free = l.free_variables();
        let pivotal = all.iter().filter(|input| input.iter().zip(&*free).all(|(x, mask)| x & mask == 0));
        let indices: Vec<_> = pivotal.map(|input| index(&l, input)).collect();
        prop_assert_eq!((indices.len(), BTreeSet::from_iter(&indices).len()), (reached, reached));
    }

    #[test]
    fn the_inverse_undoes_both_ways(bases in invertible(7)) {
        let l = from_packed(&[("a", 4), ("b", 32)], &[("x", 16), ("y", 8)], &bases);
        let inverse = l.invert();
        for input in inputs(&l) {
            prop_assert_eq!(&*inverse.apply(&l.apply(&input)), &input[..]);
        }
        prop_assert_eq!(inverse.invert(), l);
    }

    #[test]
    fn the_pseudoinverse_is_a_right_inverse_or_none_exists(l in layout(&["a", "x"], &["x", "y"])) {
        prop_assert_eq!(l.try_invert().is_ok(), l.is_invertible());
        prop_assert_eq!(l.try_pseudoinvert().is_ok(), l.is_surjective());
        if let Ok(inverse) = l.try_pseudoinvert() {
            for output in image(&l) {
                prop_assert_eq!(at(&l, &at(&inverse, &output)), output);
            }
        }
    }

    #[test]
    fn invert_and_compose_finds_each_element_or_one_is_missing(
        (a, b) in dims(&["x", "y"], 2).prop_flat_map(|outs| {
            let wider = vec![(outs[1].0, outs[1].1), (outs[0].0, 2 * outs[0].1)];
            let a = dims(&["p", "q"], 2).prop_flat_map(move |ins| between(ins, outs.clone()));
            (a, dims(&["p", "q", "r"], 2).prop_flat_map(move |ins| between(ins, wider.clone())))
        })
    ) {
        let c = a.try_invert_and_compose(&b);
        prop_assert_eq!(c.is_ok(), image(&a).is_subset(&image(&b)));
        if let Ok(c) = c {
            prop_assert!(c.in_dims().eq(a.in_dims()) && c.out_dims().eq(b.in_dims()));
            for input in named_inputs(&a) {
                prop_assert_eq!(at(&b, &at(&c, &input)), at(&a, &input));
            }
        }
    }

    #[test]
    fn compose_applies_the_first_layout_first(a in layout(&["i", "j"], &["x", "y"]), b in layout(&["x", "y"], &["z"])) {
        let composed = a.try_compose(&b);
        prop_assert_eq!(composed.is_ok(), a.out_dims().all(|(name, size)| Some(size) <= b.in_size(name)));
        if let Ok(composed) = composed {
            for input in named_inputs(&a) {
                prop_assert_eq!(at(&composed, &input), at(&b, &at(&a, &input)));
            }
        }
    }

    #[test]
    fn a_product_is_a_tile_of_tiles(a in layout(&["i", "j"], &["x", "y"]), b in layout(&["j"], &["y", "z"])) {
        let product = a * b;
        prop_assert_eq!(inputs(&product).len(), inputs(&a).len() * inputs(&b).len());
        let stacked = |mut low: Named, high: Named, size: &dyn Fn(&str) -> Option<i64>| {
            for (name, number) in high {
                *low.entry(name.clone()).or_default() += number * size(&name).unwrap_or(1);
            }
            low
        };
        for (low, high) in named_inputs(&a).iter().flat_map(|low| named_inputs(&b).into_iter().map(move |high| (low, high))) {
            let output = stacked(at(&a, low), at(&b, &high), &|name| a.out_size(name));
            prop_assert_eq!(at(&product, &stacked(low.clone(), high, &|name| a.in_size(name))), output);
        }
    }

    #[test]
    fn reordering_and_selecting_keep_the_map(l in layout(&["a", "b"], &["x", "y"])) {
        let reordered = l.transpose_ins(&["b", "a"]).transpose_outs(&["y", "x"]);
        let part = l.sublayout(&["b"], &["x"]);
        for input in named_inputs(&l) {
            prop_assert_eq!(at(&reordered, &input), at(&l, &input));
        }
        for input in named_inputs(&part) {
            prop_assert_eq!(at(&part, &input)["x"], at(&l, &input)["x"]);
        }
    }

    #[test]
    fn a_cute_layout_converts_exactly_when_it_is_linear(plain in cute(), [bits, base, shift] in swizzle()) {
        let offsets: Vec<i64> = plain.offsets().collect();
        let is_linear = (0..offsets.len()).all(|x| x == 0 || offsets[x] == offsets[x & (x - 1)] ^ offsets[x & x.wrapping_neg()]);
        let cute = plain.swizzled(bits as u32, base as u32, shift as i32).unwrap();
        match DynLinear::try_from_cute(&cute) {
            Ok(linear) => {
                prop_assert!(inputs(&linear).iter().map(|input| index(&linear, input)).eq(cute.offsets()));
                let back = linear.to_swizzled_cute([bits, base, shift]);
                prop_assert!(back.offsets().eq(cute.offsets()));
                prop_assert!(is_linear);
            }
            Err(error) => {
                let [first, second] = error.numbers();
                prop_assert!(!is_linear && error.why() == Why::BasesClash && first & second != 0);
            }
        }
    }

    #[test]
    fn find_swizzle_gives_the_first_that_leads_to_cute(bases in vec(prop_oneof![0..32i64, (0..5).prop_map(|bit| 1i64 << bit)], 3)) {
        let l = from_packed(&[("a", 2), ("b", 4)], &[("x", 4), ("y", 8)], &bases);
        let offsets: Vec<i64> = inputs(&l).iter().map(|input| index(&l, input)).collect();
        let mut swizzles = vec![[0, 0, 0]];
        for (bits, base, shift) in (1..3).flat_map(|b| (0..4).flat_map(move |m| (b..=5 - b - m).map(move |s| (b, m, s)))) {
            swizzles.extend([[bits, base, shift], [bits, base, -shift]]);
        }
        let first = swizzles.into_iter().find(|&swizzle| is_additive(3, |x| swizzled(swizzle, offsets[x as usize])));
        prop_assert_eq!(l.try_find_swizzle().ok(), first);
        prop_assert_eq!(l.try_to_cute().is_ok(), first == Some([0, 0, 0]));
        if let Some(swizzle) = first {
            prop_assert!(l.to_swizzled_cute(swizzle).offsets().eq(offsets));
        }
    }

    #[test]
    fn both_texts_read_back(l in layout(&["out", "is", "where"], &["x", "size"])) {
        prop_assert_eq!(l.to_string().parse(), Ok(l));
        prop_assert_eq!(DynLinear::from_triton_text(&l.triton_text().to_string()), Ok(l));
    }
}
