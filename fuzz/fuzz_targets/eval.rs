//! Any text gives a value or an error, never a panic, and a layout obeys the laws that need no
//! second evaluator. Two layouts with a `;` between them are composed and divided too.

#![no_main]

use layout_dsl::{DynLayout, eval};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A `;` may also end one expression, or stand in its comment.
    if text.contains(';') {
        evaluate(text);
    }
    let layouts: Vec<_> = text.splitn(2, ';').filter_map(evaluate).collect();
    for layout in &layouts {
        check_one(layout);
        layouts.iter().for_each(|tiler| check_two(layout, tiler));
    }
});

fn evaluate(text: &str) -> Option<DynLayout> {
    match eval(text) {
        Ok(value) => value.as_layout().or(value.as_placed().map(|(_, layout)| layout)),
        Err(error) => {
            assert!(error.columns().unwrap().end <= text.chars().count() + 2, "{error}");
            assert!(error.to_string().len() < 1100);
            None
        }
    }
}

/// The first offsets, unless the strides are coordinates.
fn offsets(layout: &DynLayout) -> Option<Vec<i64>> {
    Some(layout.try_offsets().ok()?.take(24).collect())
}

/// With the last mode unbounded.
fn at(layout: &DynLayout, index: i64) -> Option<i64> {
    layout.crd2idx(index).ok()?.as_integer()
}

fn check_one(layout: &DynLayout) {
    assert_eq!(format!("{layout:#}").parse().as_ref(), Ok(layout));
    assert!(layout.size() >= 0 && layout.cosize() >= 0);
    let Some(own) = offsets(layout) else { return };
    assert_eq!(layout.offsets().size_hint().1, Some(layout.size() as usize));
    for (index, offset) in own.iter().enumerate() {
        assert_eq!(layout.try_at(index), Ok(*offset));
    }
    if let Ok(coalesced) = layout.try_coalesce() {
        assert_eq!((offsets(&coalesced).as_ref(), coalesced.size()), (Some(&own), layout.size()));
    }
    if let Ok(inverse) = layout.try_right_inverse() {
        assert!(inverse.offsets().take(24).zip(0..).all(|(index, offset)| layout.at(index) == offset));
    }
    if let Ok(inverse) = layout.try_left_inverse() {
        assert!(own.iter().all(|&offset| at(layout, inverse.at(offset)) == Some(offset)));
    }
    if let Ok(complement) = layout.try_complement(64) {
        assert!(complement.offsets().take(24).is_sorted_by(|a, b| a < b));
    }
}

fn check_two(layout: &DynLayout, tiler: &DynLayout) {
    let Some(indices) = offsets(tiler).filter(|_| offsets(layout).is_some_and(|own| !own.is_empty())) else {
        return;
    };
    for result in [layout.try_compose(tiler), layout.try_logical_divide(tiler)].iter().flatten() {
        for (offset, &index) in offsets(result).into_iter().flatten().zip(&indices) {
            assert!(index < 0 || at(layout, index) == Some(offset), "{result} at {index}");
        }
    }
}
