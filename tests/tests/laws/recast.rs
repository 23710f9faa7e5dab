use crate::cases::*;
use layout_tests::naive::{Leaf, Naive, Offset, distinct, sorted, sums};
use proptest::sample::select;

const FACTORS: &[i64] = &[1, 2, 3, 4];

fn mirrored(layout: &Naive) -> Naive {
    let stride = layout.stride.map(&mut |leaf| Leaf { value: leaf.value.abs(), ..leaf.clone() });
    Naive { stride, ..layout.clone() }
}

fn narrow_offsets(wide: &Naive, factor: i64) -> Vec<Offset> {
    let starts = wide.offsets().iter().map(|offset| offset * Offset::from(factor)).collect();
    sums([(0..factor.into()).collect(), starts])
}

fn widens(layout: &Naive, factor: i64) -> Option<()> {
    let result = ask!("upcast({layout}, {factor})")?;
    let expected = mirrored(layout).offsets().iter().map(|offset| offset / Offset::from(factor)).collect();
    holds!(distinct(mirrored(&result).offsets()), distinct(expected));
    holds!(layout.leaves().iter().zip(result.leaves()).all(|(old, new)| old.1 * new.1 >= 0));
    Some(())
}

/// What a tensor recasts with: the wide elements are made of exactly the layout's own.
fn widens_exactly(layout: &Naive, factor: i64) -> Option<()> {
    let wide = ask!("hidden_upcast_exact({layout}, {factor})")?;
    holds!(sorted(narrow_offsets(&wide, factor)), sorted(layout.offsets()));
    Some(())
}

fn narrows(layout: &Naive, factor: i64) -> Option<()> {
    let result = ask!("downcast({layout}, {factor})")?;
    holds!(sorted(result.offsets()), sorted(narrow_offsets(layout, factor)));
    Some(())
}

#[test]
fn upcast() {
    for_all(pairs(&small(), &[2, 4]), 35, |(layout, factor)| widens(layout, *factor));
    for_random((maybe_swizzled(4), select(FACTORS)), 45, |(layout, factor)| widens(&layout, factor));
}

#[test]
fn upcast_of_a_tensor() {
    let layouts = both_extents(&every(2, &[0, 1, 2, 3, 4], &[-2, -1, 0, 1, 2, 4]));
    for_all(pairs(&layouts, &[2, 4]), 3, |(layout, factor)| widens_exactly(layout, *factor));
    for_random((maybe_swizzled(4), select(FACTORS)), 25, |(layout, factor)| widens_exactly(&layout, factor));
}

#[test]
fn downcast() {
    for_all(&small(), 30, |layout| narrows(layout, 3));
    for_random((maybe_swizzled(4), select(FACTORS)), 60, |(layout, factor)| narrows(&layout, factor));
}

#[test]
fn a_byte_swizzle_in_elements_moves_the_same_addresses() {
    let swizzles = [[1, 4, 3], [3, 4, 3], [2, 1, 2], [2, 2, -3], [1, 0, 1]];
    for_all(pairs(&swizzles, &[4, 8, 16, 32, 64]), 75, |(&[bits, base, shift], &width)| {
        let elements = ask!("in_elements(ByteSw<{bits},{base},{shift}>, {width}) o 1024:1")?;
        let addresses = Naive::read(&format!("Sw<{bits},{},{shift}> o 0 o 1024:{width}", base + 3));
        holds!(elements.offsets().iter().map(|at| at * width).collect::<Vec<_>>(), addresses.offsets());
        Some(())
    });
}
