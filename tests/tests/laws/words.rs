//! The small operations on tuples, integers and widths.

use crate::cases::*;
use layout_dsl::{Why, eval};
use layout_tests::naive::{Naive, Nest, Offset, distinct, sorted, sums};

fn why(question: &str) -> Why {
    eval(question).unwrap_err().why()
}

#[test]
fn modes_are_reversed_inserted_and_removed() {
    for_random((plain(4), 0..5usize), 70, |(layout, index)| {
        let offsets = |layout: &Naive| layout.modes().iter().map(Naive::offsets).collect::<Vec<_>>();
        let mut modes = offsets(&layout);
        holds!(offsets(&ask!("reverse({layout})")?), modes.iter().rev().cloned().collect::<Vec<_>>());
        for name in ["append_ones", "prepend_ones"] {
            let longer = ask!("{name}({layout}, 5)")?;
            holds!((longer.offsets(), longer.sizes().len()), (layout.offsets(), 5));
        }
        let index = index % (modes.len() + 1);
        let longer = ask!("insert({layout}, 2:7, {index})")?;
        holds!(offsets(&ask!("remove({longer}, {index})")?), modes);
        modes.insert(index, vec![0, 7]);
        holds!(offsets(&longer), modes);
        let zeros = ask_value!("repeat_like({layout}, 0)")?;
        holds!(zeros, layout.shape.map(&mut |_| Nest::from(0).leaves()[0].clone()));
        holds!(answer(format!("weakly_congruent(product_each(({0},)), ({0},))", layout.shape))?, "true");
        Some(())
    });
    assert_eq!(why("insert((4,8), 2, 3)"), Why::NoSuchMode);
}

#[test]
fn slice_and_dice_part_the_modes() {
    let layouts = every(3, &[2, 3], &[0, 1, 5]);
    for_all(pairs(&layouts, &[0, 1, 2, 3, 4, 5, 6, 7]), 100, |(layout, marks)| {
        let is_kept = |mode: usize| marks >> mode & 1 == 1;
        let coordinate =
            format!("({})", [0, 1, 2].map(|mode| if is_kept(mode) { "_" } else { "1" }).join(","));
        let sizes = |kept| {
            (0..3).filter(|&mode| is_kept(mode) == kept).map(|mode| layout.sizes()[mode]).collect::<Vec<_>>()
        };
        holds!(ask_value!("slice({coordinate}, {})", layout.shape)?.values(), sizes(true));
        holds!(ask_value!("slice_({}, {coordinate})", layout.shape)?.values(), sizes(true));
        holds!(ask_value!("dice({coordinate}, {})", layout.shape)?.values(), sizes(false));
        let offset = ask_value!("crd2idx(dice({coordinate}, {coordinate}), dice({coordinate}, {layout}))")?;
        holds!(offset, ask_value!("slice_offset({coordinate}, {layout})")?);
        Some(())
    });
    assert_eq!(why("dice((128,256,64), (1,_,1))"), Why::CoordinateFirst);
    assert_eq!(eval("dice((1,X), (4,8))").unwrap().to_string(), "(_4)");
}

#[test]
fn divisors_and_multiples() {
    let numbers: Vec<i64> = (-6..13).collect();
    for_all(pairs(&numbers, &numbers), 100, |(&a, &b)| {
        let greatest = (1..13).rev().find(|n| a % n == 0 && b % n == 0).filter(|_| a != 0 || b != 0);
        let least = (1..=(a * b).abs()).find(|n| n % a == 0 && n % b == 0);
        for b in [b.to_string(), format!("{{{b}}}")] {
            holds!(ask_value!("gcd({a}, {b})")?.size(), greatest.unwrap_or(0));
            holds!(ask_value!("lcm({a}, {b})")?.size(), least.unwrap_or(0));
        }
        if a >= 0 && b > 0 {
            holds!(answer(format!("evenly_divides((6,{a}), (_,{b}))"))?, (a % b == 0).to_string());
        }
        Some(())
    });
    assert_eq!(why("lcm(4611686018427387904, 3)"), Why::Overflow);
}

#[test]
fn the_nullspace_is_all_that_moves_nothing() {
    for_all(every(3, &[1, 2, 3], &[0, 1, 7]), 100, |layout| {
        let still = (0..layout.size().into()).zip(layout.offsets()).filter(|(_, offset)| *offset == 0);
        holds!(
            ask!("nullspace({layout})")?.offsets(),
            still.map(|(index, _)| index).collect::<Vec<Offset>>()
        );
        Some(())
    });
}

#[test]
fn another_shape_has_the_same_offsets() {
    for_random((maybe_swizzled(3), 1..5i64), 30, |(layout, rows)| {
        let columns = Some(layout.size() / rows).filter(|columns| columns * rows == layout.size())?;
        let result = ask!("with_shape({layout}, ({rows},{columns}))")?;
        holds!((result.offsets(), result.sizes()), (layout.offsets(), vec![rows, columns]));
        Some(())
    });
}

#[test]
fn a_fragment_is_dense() {
    for_random(maybe_swizzled(4), 80, |layout| {
        let result = ask!("make_fragment_like({layout})").filter(|_| layout.size() > 0)?;
        let offsets = distinct(result.offsets());
        holds!(result.sizes(), layout.sizes());
        holds!(offsets, (0..offsets.len() as Offset).collect::<Vec<_>>());
        Some(())
    });
}

#[test]
fn the_bytes_hold_every_offset() {
    for_random((maybe_swizzled(4), 1..20i64), 95, |(layout, bits)| {
        let bytes = Offset::from(ask_value!("size_in_bytes({layout}, {bits})")?.size());
        let offsets = sorted(layout.offsets());
        let (Some(lowest), Some(highest)) = (offsets.first(), offsets.last()) else { return Some(()) };
        let needed = ((highest + 1 - lowest.min(&0)) * Offset::from(bits) + 7) / 8;
        holds!(bytes == needed || bytes > needed && layout.swizzle.is_some());
        Some(())
    });
    assert_eq!(eval("size_in_bytes(Sw<3,3,3> o (8,8):(64,1), 8)").unwrap().as_integer(), Some(512));
}

#[test]
fn other_widths_cover_the_same_bits() {
    let bits = |layout: &Naive, width: i64| {
        sorted(sums([
            (0..width.into()).collect(),
            layout.offsets().iter().map(|at| at * Offset::from(width)).collect(),
        ]))
    };
    let widths = [4, 6, 8, 16];
    for_all(pairs(&widths, &widths), 90, |(&from, &to)| {
        for layout in ["(3,24):(48,1)", "((12,2),{2}):((1,24),96)"].map(Naive::read) {
            holds!(bits(&ask!("recast_layout({layout}, {from}, {to})")?, to), bits(&layout, from));
        }
        Some(())
    });
}

#[test]
fn an_operand_is_cut_into_atoms() {
    for_all(pairs(&[(8, 4), (16, 8)], &[(1, 2), (3, 4)]), 100, |(&(rows, depth), &(down, across))| {
        let block = "Sw<1,1,2> o (8,8):(8,1)";
        let whole = ask!("tile_to_shape({block}, ({},{},2))", rows * down, depth * across)?;
        let atoms = ask!("tile_to_mma_shape({block}, (({rows},{depth}),{down},{across},2))")?;
        let indices = format!(
            "(({rows},{depth}),{down},{across},2):((1,{0}),{rows},{1},{2})",
            rows * down,
            rows * down * depth,
            whole.size() / 2
        );
        let offsets = whole.offsets();
        holds!(
            atoms.offsets(),
            Naive::read(&indices).offsets().iter().map(|&at| offsets[at as usize]).collect::<Vec<_>>()
        );
        Some(())
    });
    assert_eq!(why("tile_to_mma_shape((8,8):(8,1), (16,16))"), Why::MmaShape);
}

#[test]
fn a_mask_has_the_blocks_of_a_line() {
    for_all(every(2, &[1, 2, 4], &[0, 1, 2, 4]), 40, |cluster| {
        for (index, mode) in (0..cluster.size()).flat_map(|index| [(index, 0), (index, 1)]) {
            let at = [index % cluster.sizes()[0], index / cluster.sizes()[0]];
            let mask =
                ask_value!("make_layout_image_mask({cluster}, ({{{}}},{{{}}}), {mode})", at[0], at[1])?;
            let start = cluster.modes()[1 - mode].offsets()[at[1 - mode] as usize];
            holds!(
                mask.size(),
                cluster.modes()[mode].offsets().iter().fold(0, |mask, at| mask | 1 << (start + at))
            );
        }
        Some(())
    });
    assert_eq!(why("make_layout_image_mask((4,8):(1,4), (0,0), 0)"), Why::MaskWidth);
}

#[test]
fn a_new_layout_gets_only_offsets_of_the_old() {
    for_random((maybe_swizzled(3), maybe_swizzled(2)), 12, |(old, new)| {
        let start = Offset::from(ask_value!("hidden_start_of_room({old}, {new})")?.size());
        holds!(start, sorted(old.offsets())[0]);
        holds!(new.offsets().iter().all(|offset| old.offsets().contains(&(start + offset))));
        Some(())
    });
}
