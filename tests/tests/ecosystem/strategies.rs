use crate::{parse, sample};
use layout_dsl::proptest::*;
use layout_dsl::{eval, prelude::*};
use proptest::strategy::{Just, Strategy};
use proptest::test_runner::{TestError, TestRunner};
use std::collections::BTreeSet;

fn distinct_offsets(layout: &DynLayout) -> BTreeSet<i64> {
    layout.offsets().collect()
}

#[test]
fn shapes_keep_their_bounds_and_vary() {
    let found = sample(layouts(shapes(2..=4, 100)), 300);
    assert!(found.iter().all(|layout| (1..=100).contains(&layout.size())));
    assert!(found.iter().map(DynLayout::rank).collect::<BTreeSet<_>>().into_iter().eq(2..=4));
    assert!(found.iter().map(DynLayout::depth).collect::<BTreeSet<_>>().into_iter().eq(1..=3));
    assert!(found.iter().any(|layout| layout.offsets().any(|offset| offset < 0)));
    assert!(found.iter().any(|layout| (distinct_offsets(layout).len() as i64) < layout.size()));
    for max_size in [1, u32::MAX] {
        let widest = sample(injective_layouts(shapes(16..=16, max_size)), 20);
        assert!(widest.iter().all(|layout| layout.size() <= max_size.into()));
    }
}

#[test]
fn injective_and_compact_layouts_are_so() {
    let injective = sample(injective_layouts(shapes(1..=3, 200)), 200);
    assert!(injective.iter().all(|layout| distinct_offsets(layout).len() as i64 == layout.size()));
    assert!(injective.iter().any(|layout| layout.cosize() > layout.size()));
    for layout in sample(compact_layouts(shapes(1..=3, 200)), 200) {
        assert!(distinct_offsets(&layout).into_iter().eq(0..layout.size()), "{layout:#}");
    }
    let orders = sample(compact_layouts(Just(eval("(2,(3,4))").unwrap())), 100);
    assert_eq!(orders.iter().map(DynLayout::to_string).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn coordinates_are_inside_and_come_in_every_form() {
    for layout in sample(layouts(shapes(1..=3, 200)), 50) {
        for coordinate in sample(coordinates(layout.clone()), 10) {
            assert!(layout.try_at(&coordinate).is_ok(), "{coordinate:#} in {layout:#}");
        }
    }
    // 8 elements, each as `i`, `(i,j)` and `(i,(j,k))`.
    let found = sample(coordinates(layout!((2, (2, 2)))), 600);
    assert_eq!(found.iter().map(|c| c.to_string()).collect::<BTreeSet<_>>().len(), 24);
}

#[test]
fn tilers_divide() {
    let mut cases = sample(layouts(shapes(1..=3, 200)), 100);
    cases.extend(["12:2", "({12},({4},6)):(100,({1},8))", "Sw<3,3,3> o 0 o (8,64):(64,1)"].map(parse));
    for layout in cases {
        let sorted = |layout: &DynLayout| {
            let mut offsets: Vec<_> = layout.offsets().collect();
            offsets.sort_unstable();
            offsets
        };
        for tiler in sample(dividing_tilers(layout.clone()), 8) {
            assert_eq!(sorted(&layout.zipped_divide(&tiler)), sorted(&layout), "{layout:#} by {tiler:#}");
        }
    }
    let tiles = sample(dividing_tilers(parse("((4,6)):((1,8))")), 100);
    let tiles: BTreeSet<_> = tiles.iter().map(|tiler| tiler.to_integers().unwrap()[0]).collect();
    assert!(tiles.into_iter().eq([1, 2, 4, 8, 12, 24]));
}

#[test]
fn a_failure_shrinks_to_a_small_layout() {
    let strategy = compact_layouts(shapes(1..=4, 4096)).prop_map(|layout| layout.size());
    let outcome = TestRunner::deterministic().run(&strategy, |size| {
        proptest::prop_assert!(size < 2);
        Ok(())
    });
    assert!(matches!(outcome, Err(TestError::Fail(_, 2))), "{outcome:?}");
}

#[test]
#[should_panic = "coordinates((0,4):(1,8)): the layout is empty"]
fn an_empty_layout_has_no_coordinates() {
    let _ = coordinates(parse("(0,4):(1,8)"));
}
