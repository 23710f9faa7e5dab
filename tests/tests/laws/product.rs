use crate::cases::*;
use layout_tests::naive::{Naive, Nest, Offset, distinct, sums};
use proptest::collection::vec;
use proptest::prelude::*;

/// Mode 0 is the block. Copies are in the order of the tile's offsets, and meet only where those do.
fn repeats(block: &Naive, tile: &Naive) -> Option<()> {
    let result = ask!("logical_product({block}, {tile})")?;
    let [first, copies] = &result.modes()[..] else { panic!("{result} is no pair") };
    holds!((first, result.swizzle), (&block.body(), block.swizzle));
    holds!(copies.size(), tile.size());
    let mut places: Vec<_> = tile.offsets().into_iter().zip(copies.offsets()).collect();
    places.sort_unstable();
    places.dedup();
    holds!(places.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
    let own = distinct(first.offsets());
    holds!(distinct(sums([own.clone(), copies.offsets()])).len(), own.len() * places.len());

    let starts = ask!("complement({}, 1000000000)", block.body())?;
    holds!(copies.offsets(), starts.at_each(tile.offsets()));
    Some(())
}

#[test]
fn small_layouts() {
    let blocks = [every_mix(&every(1, &[1, 2, 3], &[0, 1, 3])), both_extents(&every(2, &[2], &[0, 1, 3, 5]))];
    let tiles = [both_extents(&every(1, &[0, 1, 2, 4], &[-1, 0, 1, 2])), every(2, &[2], &[-1, 1, 2])];
    for_all(pairs(&blocks.concat(), &tiles.concat()), 45, |(block, tile)| repeats(block, tile));
}

#[test]
fn larger_layouts() {
    for_random((maybe_swizzled(3), plain(2)), 40, |(block, tile)| repeats(&block, &tile));
}

#[test]
fn arrangements_keep_the_offsets() {
    for_random((plain(3), vec(plain(1), 1..3)), 45, |(block, tilers)| {
        let (tilers, tiler) = by_mode(&block, &tilers);
        let logical = ask!("logical_product({block}, {tiler})")?.modes();
        let (reached, others) = logical.split_at(tilers.len());
        for ((mode, own), tile) in reached.iter().zip(block.modes()).zip(tilers) {
            holds!(Some(mode), ask!("logical_product({own}, {tile})").as_ref());
        }
        let half = |index: usize| reached.iter().map(move |mode| mode.modes()[index].offsets());
        let expected = sums(half(0).chain(half(1)).chain(others.iter().map(Naive::offsets)));
        for name in ["zipped", "tiled", "flat"] {
            holds!(ask!("{name}_product({block}, {tiler})").unwrap().offsets(), expected);
        }
        Some(())
    });
}

#[test]
fn blocked_and_raked_pair_up_the_modes() {
    for_random((plain(3), plain(2)), 40, |(block, tile)| {
        let logical = ask!("logical_product({block}, make_layout({tile}))")?;
        let copies = logical.modes()[1].modes()[0].clone();
        let copies = if matches!(tile.shape, Nest::Leaf(_)) { vec![copies] } else { copies.modes() };
        let halves = [block.modes(), copies];
        for (name, order) in [("blocked", [0, 1]), ("raked", [1, 0])] {
            let modes = ask!("{name}_product({block}, {tile})").unwrap().modes();
            holds!(modes.len(), halves[0].len().max(halves[1].len()));
            for (index, mode) in modes.iter().enumerate() {
                holds!(
                    mode.offsets(),
                    sums(order.iter().filter_map(|&half| halves[half].get(index).map(Naive::offsets)))
                );
            }
        }
        Some(())
    });
}

#[test]
fn tile_to_shape_fills_the_shape_with_disjoint_blocks() {
    let case = (maybe_swizzled(2), vec(0..4i64, 3), 0..2i64, mask(), Just(vec![0, 1, 2]).prop_shuffle());
    for_random(case, 35, |(block, counts, excess, mask, order)| {
        let own: Vec<_> = block.sizes().into_iter().chain([1, 1]).take(3).collect();
        let sizes: Vec<_> = own.iter().zip(counts).map(|(own, count)| own * count + excess).collect();
        let target = mixed(&Naive::new(Nest::of(sizes.clone()), 0.into()), mask).shape;
        let result = ask!("tile_to_shape({block}, {target}, {})", Nest::of(order))?;
        for ((size, wanted), own) in result.sizes().into_iter().zip(sizes).zip(&own) {
            holds!(size, (wanted + own - 1) / own * own);
            holds!(size == wanted || !is_static(&block) || mask & 7 != 0);
        }
        let copies = (result.size() / block.size()) as usize;
        holds!(distinct(result.offsets()).len(), distinct(block.offsets()).len() * copies);
        for (mode, own) in result.modes().iter().zip(block.modes()) {
            holds!(
                mode.at_each(0..Offset::from(own.size().min(mode.size()))),
                own.offsets()[..own.size().min(mode.size()) as usize]
            );
        }
        Some(())
    });
}

#[test]
fn a_scale_serves_one_block() {
    for (rows, depth) in pairs(&[1, 100, 130], &[1, 40, 70]) {
        let problem = format!("({{{rows}}},{rows},{{{depth}}},2)");
        let cases = [
            (format!("blockwise_sfa((64,1,32), K, {problem})"), [64, 32]),
            (format!("blockwise_sfb((64,1,32), MN, {problem})"), [1, 32]),
            (format!("block_scaled_sfa(16, {problem})"), [1, 16]),
            (format!("block_scaled_sfb(32, {problem})"), [1, 32]),
        ];
        for (question, block) in cases {
            let modes = ask!("{question}").unwrap().modes();
            let mut scales = vec![modes[2].offsets()];
            for ((mode, extent), block) in modes.iter().zip([rows, depth]).zip(block) {
                holds!(mode.size() >= *extent);
                let offsets = mode.offsets();
                holds!(offsets.chunks(block).all(|chunk| chunk.iter().all(|&offset| offset == chunk[0])));
                scales.push(offsets.into_iter().step_by(block).collect());
            }
            let all = layout_tests::naive::sorted(sums(scales));
            holds!(all.iter().copied().eq(0..all.len() as Offset));
        }
    }
}
