use crate::cases::*;
use layout_dsl::{Why, eval};
use layout_tests::naive::{Naive, Nest, Offset, distinct, sums};
use proptest::collection::vec;
use proptest::prelude::*;

#[test]
fn every_form_of_a_coordinate_has_the_same_offset() {
    for_random((any_kind(4), 0..2000i64, any::<bool>()), 85, |(layout, index, run_time)| {
        let index = index.checked_rem(layout.size())?;
        let (expected, shape) = (layout.at_each([index.into()])[0], &layout.shape);
        let flat = if run_time { format!("{{{index}}}") } else { index.to_string() };
        let natural = ask_value!("idx2crd({flat}, {shape})").unwrap();
        holds!(
            natural.values().iter().zip(shape.values()).all(|(entry, extent)| (0..extent).contains(entry))
        );
        holds!(ask_value!("crd2idx({natural}, {shape})").unwrap().size(), index);
        let by_mode = match shape {
            Nest::Tuple(_) => ask_value!("idx2crd({flat}, product_each({shape}))").unwrap(),
            leaf => ask_value!("idx2crd({flat}, {leaf})").unwrap(),
        };
        for coordinate in [flat, natural.to_string(), by_mode.to_string()] {
            holds!(ask_value!("crd2idx({coordinate}, {layout})").unwrap().as_offset(), expected);
            holds!(ask_value!("hidden_point_inside({layout}, {coordinate})").unwrap().as_offset(), expected);
        }
        Some(())
    });
}

#[test]
fn the_last_mode_is_unbounded_unless_the_index_is_checked() {
    for_all(pairs(&small(), &[-1, 0, 3, 4, 11]), 60, |(layout, &index)| {
        let inside = ask_value!("hidden_at_inside({layout}, {{{index}}})");
        holds!(inside.is_some(), (0..layout.size()).contains(&index));
        let offset = ask_value!("crd2idx({{{index}}}, {layout})")?;
        holds!(layout.size() == 0 || [offset.as_offset()] == layout.at_each([index.into()])[..]);
        holds!(inside.is_none_or(|inside| inside.values() == offset.values()));
        Some(())
    });
}

/// For each mode `_` or an index, which may be outside it.
fn coordinate() -> impl Strategy<Value = Vec<Option<i64>>> {
    vec(proptest::option::of(proptest::sample::select(&[-1, 0, 0, 0, 0, 1, 1, 1, 2, 3, 5][..])), 4)
}

#[test]
fn a_slice_and_its_offset_give_the_elements_that_it_names() {
    for_random((any_kind(4), coordinate(), any::<bool>()), 40, |(layout, entries, run_time)| {
        let modes: Vec<_> = layout.modes().into_iter().zip(entries).collect();
        let write = |(_, entry): &(Naive, Option<i64>)| match entry {
            Some(index) if run_time => format!("{{{index}}}"),
            Some(index) => index.to_string(),
            None => "_".into(),
        };
        let list = modes.iter().map(write).collect::<Vec<_>>().join(",");
        let coordinate = if matches!(layout.shape, Nest::Tuple(_)) { format!("({list})") } else { list };

        let inside = ask!("hidden_slice_inside({layout}, {coordinate})");
        holds!(
            inside.is_some(),
            modes.iter().all(|(mode, at)| at.is_none_or(|at| (0..mode.size()).contains(&at)))
        );
        let inside = inside?;
        let each = modes.iter().map(|(mode, at)| at.map_or(mode.offsets(), |at| mode.at_each([at.into()])));
        holds!(inside.offsets(), sums(each).into_iter().map(|at| layout.finish(at)).collect::<Vec<_>>());
        holds!(ask!("slice_and_offset({coordinate}, {layout})").unwrap(), inside);
        Some(())
    });
}

#[test]
fn a_domain_offset_keeps_what_lies_beyond_it() {
    for_random((any_kind(3), vec(-1..3i64, 3)), 15, |(layout, mut starts)| {
        starts.truncate(layout.sizes().len());
        let result = ask!("hidden_slice_from({layout}, {})", Nest::of(starts.clone()))?;
        let modes = layout.modes();
        let each = modes.iter().zip(starts).map(|(mode, start)| mode.offsets().split_off(start as usize));
        holds!(result.offsets(), sums(each).into_iter().map(|at| layout.finish(at)).collect::<Vec<Offset>>());
        Some(())
    });
}

#[test]
fn a_coordinate_tensor_takes_offsets_into_its_start() {
    for_random(plain(4), 100, |Naive { shape, .. }| {
        let tensor = format!("hidden_make_identity_tensor({shape})");
        holds!(ask!("{tensor}")?.offsets(), identity(&shape).offsets());
        if let Some(tile) = ask!("local_tile({tensor}, <2>, ({{1}}))") {
            holds!(
                distinct(tile.offsets()),
                distinct(ask!("local_tile({}, <2>, ({{1}}))", identity(&shape))?.offsets())
            );
        }
        Some(())
    });
}

#[test]
fn a_start_is_never_dropped() {
    let moved = "starting_at(5, 4:1)";
    assert_eq!(ask!("{moved}").unwrap().offsets(), [5, 6, 7, 8]);
    let uses =
        ["offsets(#)", "hidden_at(#, 0)", "composition(9:1, #)", "make_layout(#, 2:4)", "append(2:4, #)"];
    let more = ["upcast(#, 2)", "left_inverse(#)", "complement(#)", "starting_at(1, #)", "Sw<1,0,1> o #"];
    for question in uses.iter().chain(&more) {
        holds!(answer(question.replace('#', moved)), None);
    }
    assert_eq!(eval(&format!("append(2:4, {moved})")).unwrap_err().why(), Why::HasStart);
    holds!(answer("starting_at((1,2), 4:1)".into()), None);
    holds!(answer("starting_at((1,_), 4:1@0)".into()), None);
}

#[test]
fn ranges_keep_what_lies_between_their_ends() {
    let layouts = both_extents(&every(2, &[0, 1, 3], &[-2, 0, 1, 3]));
    let ranges: Vec<_> = (-1..5).flat_map(|start| (0..5).map(move |end| (start, end))).collect();
    for_all(pairs(&layouts, &ranges), 10, |(layout, &(start, end))| {
        let result = ask!("hidden_slice_ranges({layout}, (_,_), (_,{{{start}}}), (_,{{{end}}}))");
        let [rows, columns] = &layout.modes()[..] else { unreachable!() };
        holds!(result.is_some(), 0 <= start && start <= end && end <= columns.size());
        let kept = columns.offsets().get(start as usize..end as usize)?.to_vec();
        holds!(result?.offsets(), sums([rows.offsets(), kept]));
        Some(())
    });
}

#[test]
fn a_moved_layout_starts_at_the_coordinate() {
    for_random((any_kind(3), 0..200i64), 80, |(layout, index)| {
        let index = index.checked_rem(layout.size())?;
        let moved = ask!("domain_offset({index}, {layout})")?;
        let step = layout.body().offsets()[index as usize];
        let expected: Vec<_> = layout.body().offsets().iter().map(|at| layout.finish(at + step)).collect();
        holds!(moved.offsets(), expected);
        Some(())
    });
}

#[test]
fn the_coordinate_at_an_offset_has_that_offset() {
    let law = |layout: &Naive| {
        let (offsets, mut found) = (layout.offsets(), 0);
        for offset in -1..30i64 {
            let Some(coordinate) = ask_value!("get_hier_coord({layout}, {offset})") else { continue };
            let flat = ask_value!("get_flat_coord({layout}, {{{offset}}})").unwrap();
            for coordinate in [coordinate, flat] {
                holds!(ask_value!("hidden_at_inside({layout}, {coordinate})").unwrap().size(), offset);
            }
            found += 1;
        }
        (found > 0 && found == distinct(offsets).iter().filter(|offset| (0..30).contains(*offset)).count())
            .then_some(())
    };
    for_all(small().iter().step_by(5), 35, law);
    for_random(maybe_swizzled(3), 60, |layout| law(&layout));
    assert_eq!(eval("idx2crd(10, (4,8), (10,1))").unwrap().to_string(), "(_1,_0)");
    assert_eq!(eval("get_hier_coord((4,8):(10,1), 9)").unwrap_err().why(), Why::NoSuchOffset);
}
