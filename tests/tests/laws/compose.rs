use crate::cases::*;
use layout_dsl::DynLayout;
use layout_tests::naive::{Naive, Offset, distinct, sums};
use proptest::collection::vec;
use proptest::strategy::Strategy;

/// `R(c) = A(B(c))`, and R has the modes of B.
fn composes(a: &Naive, b: &Naive) -> Option<()> {
    let result = ask!("composition({a}, {b})")?;
    holds!(result.offsets(), a.at_each(b.offsets()));
    holds!(answer(format!("compatible({}, {})", b.shape, result.shape)).unwrap(), "true");
    Some(())
}

#[test]
fn small_layouts() {
    let outers = both_extents(&[every(2, &[1, 2, 3, 4], &[7])].concat());
    let inners = [every(1, &[0, 1, 2, 3, 4, 6], &[-2, -1, 0, 1, 2, 3, 4]), every(2, &[2, 3], &[-1, 1, 2])];
    for_all(pairs(&outers, &inners.concat()), 50, |(a, b)| composes(a, b));
}

#[test]
fn every_mix_of_leaves() {
    let outers = every_mix(&["(2,3):(1,2)", "(4,1):(1,9)", "(1,3):(0,2)"].map(Naive::read));
    let inners = every_mix(&["4:1", "3:-2", "1:3", "2:0", "(2,2):(1,3)", "(2,3):(3,1)"].map(Naive::read));
    for_all(pairs(&outers, &inners), 50, |(a, b)| composes(a, b));
}

#[test]
fn larger_layouts() {
    for_random((any_kind(4), plain(3)), 35, |(a, b)| composes(&a, &b));
}

#[test]
fn by_mode_drops_the_modes_that_it_does_not_reach() {
    for_random((any_kind(4), vec(plain(2), 1..3)), 40, |(a, tilers)| {
        let (tilers, tiler) = by_mode(&a, &tilers);
        let result = ask!("composition({a}, {tiler})")?;
        let modes = a.modes();
        let bodies = sums(modes.iter().zip(tilers).map(|(mode, b)| mode.at_each(b.offsets())));
        holds!(result.offsets(), bodies.into_iter().map(|offset| a.finish(offset)).collect::<Vec<_>>());
        holds!(result.sizes(), tilers.iter().map(Naive::size).collect::<Vec<_>>());
        Some(())
    });
}

#[test]
fn coordinate_strides_step_through_the_mode_that_they_name() {
    let inner = (plain(3), vec(0..2usize, 3)).prop_map(|(b, axes)| {
        let mut axes = axes.into_iter();
        let stride = b.stride.map(&mut |leaf| layout_tests::naive::Leaf {
            axes: axes.next().into_iter().collect(),
            ..leaf.clone()
        });
        Naive { stride, ..b }
    });
    for_random((plain(4), inner), 30, |(a, b)| {
        let result = ask!("composition({a}, {b})")?;
        let mut expected = vec![0; b.size() as usize];
        for (axis, mode) in a.modes().iter().enumerate() {
            let stride = b.stride.map(&mut |leaf| layout_tests::naive::Leaf {
                value: if leaf.axes == [axis] { leaf.value } else { 0 },
                run_time: false,
                axes: Vec::new(),
            });
            let offsets = mode.at_each(Naive::new(b.shape.clone(), stride).offsets());
            expected.iter_mut().zip(offsets).for_each(|(sum, offset)| *sum += offset);
        }
        holds!(result.offsets(), expected);
        Some(())
    });
}

/// What a tensor composes with: it reaches no offset that the tensor lacks.
fn stays_inside(a: &Naive, tiler: &str) -> Option<()> {
    let result = ask!("hidden_composition_inside({a}, {tiler})")?;
    let own = distinct(a.offsets());
    holds!(result.offsets().iter().all(|offset| own.binary_search(offset).is_ok()));
    holds!(ask!("composition({a}, {tiler})").map_or(result.offsets(), |r| r.offsets()), result.offsets());
    Some(())
}

#[test]
fn a_view_stays_inside() {
    let outers = both_extents(&every(2, &[0, 1, 2, 3], &[5]));
    let tilers =
        ["0", "1", "2", "{3}", "4", "<2>", "<_>", "<1,_>", "2:-1", "2:0", "{0}:0", "2:{2}", "<2:2,1>"];
    for_all(pairs(&outers, &tilers), 30, |(a, tiler)| stays_inside(a, tiler));
    for_random((any_kind(4), plain(2)), 25, |(a, b)| stays_inside(&a, &b.to_string()));
    for_random((any_kind(4), vec(plain(1), 1..3)), 15, |(a, b)| stays_inside(&a, &by_mode(&a, &b).1));
}

/// Whether some layout of this size has these offsets: its first leaf is then the longest even run.
fn is_a_layout(offsets: &[Offset]) -> bool {
    let run = (1..offsets.len()).find(|&i| offsets[i] != i as Offset * offsets[1]).unwrap_or(offsets.len());
    let starts: Vec<_> = offsets.iter().copied().step_by(run).collect();
    run == offsets.len() || sums([offsets[..run].to_vec(), starts.clone()]) == offsets && is_a_layout(&starts)
}

/// The 5,420 awkward pairs: A is `(a,b):(1,100)`, and B is injective and stays inside it.
#[test]
fn the_sweep_has_no_wrong_answer_and_misses_none() {
    let inners = every(2, &[2, 3, 4], &[1, 2, 3, 4, 5, 6, 7, 8]);
    let inners: Vec<_> =
        inners.iter().map(|b| (b, b.offsets(), [0, 15].map(|mask| parsed(&mixed(b, mask))))).collect();
    let (mut cases, mut possible, mut found) = (0, 0, [0, 0]);
    for (rows, columns) in pairs(&[2, 3, 4, 6, 8], &[2, 3, 4, 6, 8]) {
        let a = Naive::read(&format!("({rows},{columns}):(1,100)"));
        let outers: [DynLayout; 2] = [0, 15].map(|mask| parsed(&mixed(&a, mask)));
        for (b, indices, forms) in &inners {
            if distinct(indices.clone()).len() < indices.len()
                || indices[indices.len() - 1] >= a.size().into()
            {
                continue;
            }
            let expected = a.at_each(indices.clone());
            let modes: Vec<_> = b.modes().iter().map(|mode| a.at_each(mode.offsets())).collect();
            cases += 1;
            possible += usize::from(modes.iter().all(|mode| is_a_layout(mode)) && sums(modes) == expected);
            for ((outer, inner), found) in outers.iter().zip(forms).zip(&mut found) {
                let Ok(result) = outer.try_compose(inner) else { continue };
                let result = Naive::read(&format!("{result:#}"));
                assert_eq!(
                    (result.offsets(), result.sizes()),
                    (expected.clone(), b.sizes()),
                    "{outer} o {inner}"
                );
                *found += 1;
            }
        }
    }
    assert_eq!((cases, possible, found[0]), (5420, 2040, 2040));
    assert!(found[1] >= 1262, "{} with run-time leaves", found[1]);
}
