//! Tiled copies that are made from a thread-value layout, and the coordinates of ragged tensors.

use crate::cases::*;
use layout_dsl::{Why, eval};
use layout_tests::naive::{Naive, Offset, sorted, sums};

/// The offsets of each thread's values, the values fastest.
fn by_thread(thread_values: &Naive) -> Vec<Offset> {
    sums(thread_values.modes().iter().rev().map(Naive::offsets))
}

/// The same for a partition of the first tile of `layout`.
fn first_tile(partition: &str, tiled: &str, layout: &str) -> Option<Vec<Offset>> {
    let threads = ask_value!("size({tiled})")?.size();
    let share = |thread| Some(ask!("get({partition}({tiled}, {layout}, {thread}), 0)")?.offsets());
    Some((0..threads).map(share).collect::<Option<Vec<_>>>()?.concat())
}

#[test]
fn a_copy_moves_what_its_thread_values_name() {
    let tilers = [("(4,2)", "(4,2):(1,100)"), ("<2:2,4>", "(2,4):(2,100)"), ("<(2,4):(4,1)>", "(2,4):(4,1)")];
    for_all(pairs(&every(2, &[1, 2, 4], &[0, 1, 2, 4]), &tilers), 55, |(thread_values, (tiler, tile))| {
        let copy = format!("make_tiled_copy_impl(1, {thread_values}, {tiler})");
        let found = first_tile("partition_S", &copy, "(8,8):(1,100)")?;
        holds!(found, Naive::read(tile).at_each(by_thread(thread_values)));
        Some(())
    });
    let why = |tiler| eval(&format!("make_tiled_copy_impl(1, (4,2):(2,1), {tiler})")).unwrap_err().why();
    assert_eq!(["8", "((2,2),2)", "(4,_)"].map(why), [Why::CopyTiler; 3]);
    assert_eq!(["(2,2)", "({8})"].map(why), [Why::OutOfBounds, Why::NotFixed]);
}

#[test]
fn thread_values_undo_the_raked_product() {
    let layouts = every(2, &[1, 2, 3], &[1, 2, 3]);
    for_all(pairs(&layouts, &layouts).step_by(11), 5, |(threads, values)| {
        let indices = ask!("make_layout_tv({threads}, {values})")?.offsets();
        let owners = ask!("raked_product({threads}, {values})")?.at_each(indices);
        holds!(owners, (0..(threads.size() * values.size()).into()).collect::<Vec<_>>());
        Some(())
    });
}

#[test]
fn a_cotiled_copy_moves_those_offsets() {
    let data = ["(4,4):(4,1)", "(2,8):(1,2)", "(2,4):(8,1)"];
    for_all(pairs(&every(2, &[2, 4], &[1, 2, 4, 8]), &data), 15, |(offsets, data)| {
        let found = first_tile("partition_D", &format!("make_cotiled_copy(1, {offsets}, {data})"), data)?;
        holds!(found, by_thread(offsets));
        Some(())
    });
    assert_eq!(eval("make_cotiled_copy(1, (4,2):(2,1), 4:1)").unwrap_err().why(), Why::NotAmongData);
}

#[test]
fn the_layouts_of_an_mma_are_its_partitions() {
    let atoms = ["(1,1,1), <16,16,16>", "(2,1,1), <64,16,16>", "(1,2,2), <16,32,32>"];
    for_all(
        pairs(&atoms, &[("A", 0, 2), ("B", 1, 2), ("C", 0, 1)]),
        100,
        |(atoms, (side, first, second))| {
            let mma = format!("make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, {atoms})");
            let shape = format!("select(tile_shape({mma}), {first}, {second})");
            let (tile, threads) = (format!("make_layout({shape})"), ask_value!("size({mma})")?.size());
            let shares = (0..threads).map(|thread| ask!("partition_{side}({mma}, {tile}, {thread})"));
            let shares = shares.collect::<Option<Vec<_>>>()?;
            let all = by_thread(&ask!("layout{side}_TV({mma})")?);
            holds!(all, shares.iter().flat_map(Naive::offsets).collect::<Vec<_>>());
            holds!(ask_value!("partition_shape_{side}({mma}, {shape})")?, shares[0].shape);

            let copy = format!("make_tiled_copy_{side}(copy_atom(SM75_U32x2_LDSM_N, 16), {mma})");
            for end in ["S", "D"] {
                let expected = first_tile(&format!("partition_{end}"), &copy, &tile)?;
                holds!(by_thread(&ask!("layout{end}_TV({copy})")?), expected);
                holds!(
                    first_tile("partition_S", &format!("make_tiled_copy_{end}(1, {copy})"), &tile)?,
                    expected
                );
            }
            for values in [1, 2, 4, 8].into_iter().filter(|_| *side == "C") {
                let found =
                    first_tile("partition_S", &format!("make_tiled_copy_C_atom({values}, {mma})"), &tile)?;
                holds!(
                    found,
                    shares.iter().flat_map(|share| share.offsets()[..values].to_vec()).collect::<Vec<_>>()
                );
            }
            Some(())
        },
    );
}

/// A tile's places that lie below `limit`, each as its offset times `scale` and the `scale` after.
fn inside(layout: &Naive, coordinates: &str, limit: &str, scale: Offset) -> Option<Vec<Offset>> {
    let mut offsets = Vec::new();
    for (index, offset) in layout.offsets().into_iter().enumerate() {
        if ask_value!("hidden_lies_below({coordinates}, {index}, {limit})")?.size() == 1 {
            offsets.extend(offset * scale..(offset + 1) * scale);
        }
    }
    Some(sorted(offsets))
}

#[test]
fn a_recast_tile_has_the_same_bytes_inside_its_edge() {
    let tiles = [
        ("(2,4):(16,1)", "(2,4):(1@0,1@1)"),
        ("((2,2),2):((1,6),16)", "((2,2),2):((1@1,6@1),1@0)"),
        ("((2,2),2):((1,4),16)", "((2,2),2):((1@1,3@1),1@0)"),
        ("(2,{4}):(1,2)", "(2,{4}):(1@0,1@1)"),
        ("(2,2):(1,2)", "(2,2):(1@0,1@1)"),
    ];
    let edges: Vec<_> = (0..2).flat_map(|start| (0..9).map(move |limit| (start, limit))).collect();
    for (from, to, percent) in [(8, 16, 50), (8, 32, 10), (16, 8, 100), (8, 8, 100)] {
        for_all(pairs(&tiles, &edges), percent, |((layout, strides), (start, limit))| {
            let (old, limit) =
                (format!("starting_at((0,{{{start}}}), {strides})"), format!("(2,{{{limit}}})"));
            let recast = ask!("hidden_recast({layout}, {from}, {to})")?;
            let new = answer(format!("hidden_recast_coordinates({old}, {layout}, ({from},{to}), {limit})"))?;
            holds!(
                inside(&recast, &new, &limit, to / 8),
                inside(&Naive::read(layout), &old, &limit, from / 8)
            );
            Some(())
        });
    }
}
