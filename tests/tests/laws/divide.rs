use crate::cases::*;
use layout_tests::naive::{Naive, Offset, distinct, sorted, sums};
use proptest::collection::vec;

/// The 1-D indices at which tiles start, if each goes to the first index that is still free.
fn starts(tile: &Naive, count: i64) -> Vec<Offset> {
    let (own, mut taken) = (tile.offsets(), std::collections::BTreeSet::new());
    let mut free = 0..;
    let mut next = || {
        let start = free.find(|index| !taken.contains(index)).unwrap();
        taken.extend(own.iter().map(|index| start + index));
        start
    };
    (0..count).map(|_| next()).collect()
}

/// `R(i, j) = L(T(i) + start of tile j)`, and the tiles hold each index of L once.
fn divides(layout: &Naive, tile: &Naive) -> Option<()> {
    let result = ask!("logical_divide({layout}, {tile})")?;
    let [size, count] = result.sizes()[..] else { panic!("{result} is no pair") };
    holds!(size, tile.size());
    let starts = starts(tile, count);
    holds!(result.offsets(), layout.at_each(sums([tile.offsets(), starts.clone()])));
    let indices = sorted(sums([distinct(tile.offsets()), starts]));
    holds!(indices.iter().copied().eq(0..indices.len() as Offset));
    // Less than one whole period of the tile hangs over.
    let moving = tile.leaves().into_iter().filter(|&(extent, _)| extent > 1);
    let period = moving.map(|(extent, stride)| extent * stride as i64).fold(1, i64::max);
    holds!((0..period).contains(&(indices.len() as i64 - layout.size())));
    Some(())
}

fn small_tiles() -> Vec<Naive> {
    [both_extents(&every(1, &[0, 1, 2, 3, 4], &[-1, 0, 1, 2])), every(2, &[2], &[0, 1, 2, 3, 4])].concat()
}

fn small_matrices() -> Vec<Naive> {
    let layouts = pairs(&[0, 1, 2, 3, 4, 6], &[1, 2, 3]).flat_map(|(rows, columns)| {
        [*rows, 10].map(|pitch| Naive::read(&format!("({rows},{columns}):(1,{pitch})")))
    });
    both_extents(&layouts.collect::<Vec<_>>())
}

#[test]
fn small_layouts() {
    for_all(pairs(&small_matrices(), &small_tiles()), 20, |(layout, tile)| divides(layout, tile));
}

#[test]
fn every_mix_of_leaves() {
    let layouts = every_mix(&["(4,3):(3,1)", "(6,2):(1,6)", "(1,5):(0,2)"].map(Naive::read));
    let tiles = every_mix(&["2:1", "4:1", "2:2", "1:1", "(2,2):(2,1)"].map(Naive::read));
    for_all(pairs(&layouts, &tiles), 25, |(layout, tile)| divides(layout, tile));
}

#[test]
fn larger_layouts() {
    for_random((any_kind(4), plain(2)), 25, |(layout, tile)| divides(&layout, &tile));
}

#[test]
fn by_mode_and_its_arrangements() {
    for_random((any_kind(4), vec(plain(1), 1..3)), 30, |(layout, tilers)| {
        let (tilers, tiler) = by_mode(&layout, &tilers);
        let logical = ask!("logical_divide({layout}, {tiler})")?;
        let (modes, mut tiles, mut rests) = (layout.modes(), Vec::new(), Vec::new());
        for (index, mode) in logical.modes().into_iter().enumerate() {
            if let Some(tile) = tilers.get(index) {
                holds!(Some(&mode), ask!("logical_divide({}, {tile})", modes[index]).as_ref());
                tiles.push(mode.modes()[0].offsets());
                rests.push(mode.modes()[1].offsets());
            } else {
                holds!(mode, modes[index]);
                rests.push(mode.offsets());
            }
        }
        let sizes = |lists: &[Vec<Offset>]| lists.iter().map(|list| list.len() as i64).collect::<Vec<_>>();
        let whole = |lists: &[Vec<Offset>]| vec![sizes(lists).iter().product()];
        let arrangements = [
            ("zipped", [whole(&tiles), whole(&rests)]),
            ("tiled", [whole(&tiles), sizes(&rests)]),
            ("flat", [sizes(&tiles), sizes(&rests)]),
        ];
        let expected: Vec<_> =
            sums([tiles, rests].concat()).into_iter().map(|at| layout.finish(at)).collect();
        for (name, sizes) in arrangements {
            let result = ask!("{name}_divide({layout}, {tiler})").unwrap();
            holds!((&result.offsets(), result.sizes()), (&expected, sizes.concat()));
        }
        Some(())
    });
}

/// What a tensor divides with: each element appears exactly once.
fn divides_exactly(name: &str, layout: &Naive, tiler: &str) -> Option<()> {
    let result = ask!("hidden_{name}_divide_exact({layout}, {tiler})")?;
    holds!(sorted(result.offsets()), sorted(layout.offsets()));
    holds!(ask!("{name}_divide({layout}, {tiler})").unwrap_or(result.clone()), result);
    Some(())
}

#[test]
fn an_exact_divide_neither_loses_nor_repeats_nor_adds() {
    for_all(pairs(&small_matrices(), &small_tiles()), 8, |(layout, tile)| {
        divides_exactly("logical", layout, &tile.to_string())
    });
    let names = proptest::sample::select(&["logical", "zipped", "tiled", "flat"][..]);
    for_random((&names, any_kind(4), plain(2)), 15, |(name, layout, tile)| {
        divides_exactly(name, &layout, &tile.to_string())
    });
    for_random((&names, any_kind(4), vec(plain(1), 1..3)), 10, |(name, layout, tiles)| {
        divides_exactly(name, &layout, &by_mode(&layout, &tiles).1)
    });
}

#[test]
fn an_exact_divide_takes_every_tile_that_divides() {
    for (extent, tile) in pairs(&[0, 1, 2, 3, 4, 6, 12], &[1, 2, 3, 4, 6]) {
        for layout in every_mix(&[Naive::read(&format!("{extent}:3"))]) {
            let tilers = [format!("{tile}"), format!("{{{tile}}}")];
            holds!(tilers.map(|t| divides_exactly("zipped", &layout, &t).is_some()), [extent % tile == 0; 2]);
        }
    }
}
