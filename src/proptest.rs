//! Strategies for your own property tests.
//!
//! [`shapes`] makes shapes, three functions give them strides, and two pick operands that suit a
//! layout. The integers that they make are all static.
//!
//! ```
//! use layout_dsl::proptest::{compact_layouts, dividing_tilers, shapes};
//! use layout_dsl::validate::check_compact;
//! use proptest::prelude::*;
//!
//! let cases = compact_layouts(shapes(2..=2, 256))
//!     .prop_flat_map(|matrix| (Just(matrix.clone()), dividing_tilers(matrix)));
//! proptest!(|((matrix, tiler) in cases)| {
//!     prop_assert_eq!(check_compact(matrix.zipped_divide(tiler)), Ok(()));
//! });
//! ```

use crate::limits::TYPED_RANK;
use crate::{DynLayout, DynOperand, DynValue};
use ::proptest::collection::vec;
use ::proptest::prelude::{BoxedStrategy, Just, Strategy, prop_oneof};
use ::proptest::sample::select;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

/// Tuples whose number of top-level modes is in `ranks`, with from 1 to `max_size` coordinates.
///
/// A mode is an extent from 1 to 16, or a tuple of up to 3 modes, to a depth of 3 in all. Shapes
/// shrink towards flat, short and small ones.
///
/// # Panics
/// Unless `ranks` holds a rank and lies within `1..=16`, and `max_size` is positive.
#[track_caller]
pub fn shapes(ranks: RangeInclusive<usize>, max_size: u32) -> impl Strategy<Value = DynValue> + Clone {
    let is_valid = !ranks.is_empty() && *ranks.start() > 0 && *ranks.end() <= TYPED_RANK;
    assert!(is_valid, "shapes: the ranks {ranks:?} must hold a rank and lie within 1..={TYPED_RANK}");
    assert!(max_size > 0, "shapes: `max_size` must be positive");

    let extent = || (1..=16i64).prop_map(value);
    let inner = prop_oneof![3 => extent(), 1 => vec(extent(), 1..=3).prop_map(value)];
    let mode = prop_oneof![extent(), vec(inner, 1..=3).prop_map(value)];
    vec(mode, ranks).prop_map(move |modes| {
        let shape = value(modes);
        let mut extents = extents_of(&shape);
        // Cutting the largest, and not the last, leaves every mode some of the size.
        while size_of(&extents) > max_size.into()
            && let Some(largest) = extents.iter_mut().max()
        {
            *largest = (*largest + 1) / 2;
        }
        nested_like(&shape, &mut extents.into_iter())
    })
}

/// Layouts with any strides from −16 to 64, so with holes, aliases, broadcasts and negative offsets.
///
/// `shapes` is [`shapes`], or any strategy for shapes, such as `Just(eval("(4,8)")?)`.
///
/// # Panics
/// When it is run, if it is given something that is no shape, or one whose offsets overflow.
pub fn layouts(shapes: impl Strategy<Value = DynValue>) -> impl Strategy<Value = DynLayout> {
    shapes.prop_flat_map(|shape| {
        let stride = prop_oneof![3 => 0..=4i64, 4 => 0..=64i64, 1 => -16..=-1i64];
        vec(stride, extents_of(&shape).len()).prop_map(move |strides| strided(&shape, strides))
    })
}

/// Layouts in which no two coordinates share an offset.
///
/// The leaves come in any order, and each stride is up to 4 past all that the smaller ones span. So
/// there may be holes, but no stride is negative and no modes interleave.
///
/// # Panics
/// As for [`layouts`].
pub fn injective_layouts(shapes: impl Strategy<Value = DynValue>) -> impl Strategy<Value = DynLayout> {
    nested_layouts(shapes, 4)
}

/// Layouts that have each offset of `0..size` once, with their leaves in any order.
///
/// # Panics
/// As for [`layouts`].
pub fn compact_layouts(shapes: impl Strategy<Value = DynValue>) -> impl Strategy<Value = DynLayout> {
    nested_layouts(shapes, 0)
}

fn nested_layouts(shapes: impl Strategy<Value = DynValue>, max_gap: i64) -> impl Strategy<Value = DynLayout> {
    shapes.prop_flat_map(move |shape| {
        let extents = extents_of(&shape);
        let order = Just((0..extents.len()).collect::<Vec<_>>()).prop_shuffle();
        (order, vec(0..=max_gap, extents.len())).prop_map(move |(order, gaps)| {
            let (mut strides, mut span) = (gaps, 1i64);
            for leaf in order {
                strides[leaf] = strides[leaf].saturating_add(span);
                span = span.saturating_add(strides[leaf].saturating_mul((extents[leaf] - 1).max(0)));
            }
            strided(&shape, strides)
        })
    })
}

/// Coordinates inside a layout of either kind, in every form that `at` takes: each tuple of the
/// shape gets a tuple or a 1-D index.
///
/// # Panics
/// If the layout is empty.
#[track_caller]
pub fn coordinates(layout: impl Into<DynLayout>) -> BoxedStrategy<DynValue> {
    fn inside(shape: &DynValue) -> BoxedStrategy<DynValue> {
        let index = (0..size_of(&extents_of(shape))).prop_map(value);
        let Some(modes) = shape.as_tuple() else { return index.boxed() };
        let entries: Vec<_> = modes.iter().map(inside).collect();
        prop_oneof![1 => index, 3 => entries.prop_map(value)].boxed()
    }
    inside(&shape_with_elements("coordinates", layout.into()))
}

/// Tilers with an integer for each top-level mode, which cut a layout of either kind into whole tiles.
///
/// In a nested mode, a tile is some whole leaves times a divisor of the next, so it straddles none.
///
/// # Panics
/// If the layout is empty.
#[track_caller]
pub fn dividing_tilers(layout: impl Into<DynLayout>) -> BoxedStrategy<DynValue> {
    let shape = shape_with_elements("dividing_tilers", layout.into());
    let tiles = |mode: &DynValue| select(tiles_of(&extents_of(mode))).prop_map(value);
    match shape.as_tuple() {
        Some(modes) => modes.iter().map(tiles).collect::<Vec<_>>().prop_map(value).boxed(),
        None => tiles(&shape).boxed(),
    }
}

/// In rising order, so that they shrink to 1.
fn tiles_of(extents: &[i64]) -> Vec<i64> {
    let (mut tiles, mut whole_leaves) = (Vec::from([1]), 1);
    for &extent in extents {
        // Past 2³², divisors in the middle are left out rather than searched for.
        for divisor in (1..=extent.isqrt().min(1 << 16)).filter(|divisor| extent % divisor == 0) {
            tiles.extend([whole_leaves * divisor, whole_leaves * (extent / divisor)]);
        }
        whole_leaves *= extent;
    }
    tiles.sort_unstable();
    tiles.dedup();
    tiles
}

#[track_caller]
fn shape_with_elements(strategy: &str, layout: DynLayout) -> DynValue {
    assert!(layout.size() > 0, "{strategy}({layout:#}): the layout is empty");
    layout.shape()
}

fn value(operand: impl DynOperand) -> DynValue {
    DynValue::new(operand).unwrap_or_else(|error| panic!("{error}"))
}

fn extents_of(shape: &DynValue) -> Vec<i64> {
    shape.to_integers().unwrap_or_else(|| panic!("`{shape:#}` is not a shape"))
}

fn size_of(extents: &[i64]) -> i64 {
    extents.iter().fold(1, |size, &extent| size.saturating_mul(extent))
}

fn nested_like(shape: &DynValue, leaves: &mut dyn Iterator<Item = i64>) -> DynValue {
    match shape.as_tuple() {
        Some(modes) => value(modes.iter().map(|mode| nested_like(mode, leaves)).collect::<Vec<_>>()),
        None => value(leaves.next().expect("there is an integer for each leaf")),
    }
}

fn strided(shape: &DynValue, strides: Vec<i64>) -> DynLayout {
    DynLayout::new(shape, nested_like(shape, &mut strides.into_iter()))
        .unwrap_or_else(|error| panic!("{error}"))
}
