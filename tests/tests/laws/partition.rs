use crate::cases::*;
use layout_dsl::{Why, eval};
use layout_tests::naive::{Naive, Nest, Offset, sorted, sums};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// A matrix whose modes are `tile` times a little, give or take one, and may be split in two leaves.
fn matrix_of(tile: [i64; 2]) -> impl Strategy<Value = Naive> {
    let counts = vec(select(&[0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3][..]), 2);
    (counts, 0..8i64, 0..4, mask()).prop_flat_map(move |(counts, excess, kind, mask)| {
        let extents = vec![counts[0], tile[0], counts[1] * tile[1] + excess / 7];
        strides_for(extents.clone(), 5).prop_map(move |strides| {
            let ([count, rows, columns], [a, b, c]) = (&extents[..], &strides[..]) else { unreachable!() };
            let flat = Naive::read(&format!("({},{columns}):(1,{})", count * rows, count * rows + 1));
            let layout = match kind {
                0 => Naive::read(&format!("(({rows},{count}),{columns}):(({b},{a}),{c})")),
                1 => Naive::read(&format!("(({count},{rows}),{columns}):(({a},{b}),{c})")),
                2 => identity(&flat.shape),
                _ => Naive { swizzle: Some(([2, 1, 2], 4)), ..flat },
            };
            mixed(&layout, mask)
        })
    })
}

/// The elements at these rows and columns, the rows fastest.
fn elements(matrix: &Naive, indices: [Vec<Offset>; 2]) -> Vec<Offset> {
    let each = matrix.modes().into_iter().zip(indices).map(|(mode, indices)| mode.at_each(indices));
    sums(each).into_iter().map(|offset| matrix.finish(offset)).collect()
}

#[test]
fn a_tile_holds_its_rows_and_columns() {
    let cases = (1..5i64, 1..5i64).prop_flat_map(|(rows, columns)| {
        (
            Just([rows, columns]),
            matrix_of([rows, columns]),
            vec(select(&[-1, 0, 0, 0, 0, 1, 1, 2][..]), 2),
            mask(),
        )
    });
    for_random(cases, 25, |(tile, matrix, at, mask)| {
        let Naive { shape: tiler, stride: coordinate, .. } =
            mixed(&Naive::new(Nest::of(tile), Nest::of(at.clone())), mask);
        let operands = format!("{matrix}, {tiler}, {coordinate}");
        let sizes = matrix.sizes();
        let starts_inside = (0..2).all(|mode| (0..sizes[mode]).contains(&(at[mode] * tile[mode])));
        let exact = ask!("hidden_local_tile_exact({operands})");
        holds!(exact.is_none() || starts_inside && (0..2).all(|mode| sizes[mode] % tile[mode] == 0));
        let ragged = ask!("hidden_local_tile_ragged({operands})");
        holds!(exact.is_none() || exact == ragged);
        let ragged = ragged?;
        holds!(starts_inside);
        let indices =
            [0, 1].map(|mode| (0..tile[mode]).map(|i| (at[mode] * tile[mode] + i).into()).collect());
        holds!((ragged.offsets(), ragged.sizes()), (elements(&matrix, indices), tile.to_vec()));
        holds!(ask!("local_tile({operands})")?, ragged);
        Some(())
    });
}

/// The shares of all threads hold each element `owners` times, and there is no other thread.
fn covers(matrix: &Naive, threads: i64, owners: usize, share: impl Fn(i64) -> Option<Naive>) -> Option<()> {
    holds!([share(-1), share(threads)], [None, None]);
    share(0)?;
    let all = (0..threads).flat_map(|thread| share(thread).expect("every thread has a share").offsets());
    holds!(sorted(all.collect()), sorted(matrix.offsets().repeat(owners)));
    Some(())
}

/// Two extents, numbered 0, 1, 2, … in some order.
fn numbering(extents: &'static [i64]) -> impl Strategy<Value = Naive> {
    vec(select(extents), 2).prop_flat_map(|extents| {
        strides_for(extents.clone(), 0)
            .prop_map(move |strides| Naive::new(Nest::of(extents.clone()), Nest::of(strides)))
    })
}

#[test]
fn threads_share_a_matrix_exactly() {
    let cases = (numbering(&[1, 2, 3]), mask()).prop_flat_map(|(threads, mask)| {
        (matrix_of([threads.sizes()[0], threads.sizes()[1]]), Just(mixed(&threads, mask)))
    });
    for_random(cases, 55, |(matrix, threads)| {
        covers(&matrix, threads.size(), 1, |id| {
            ask!("hidden_local_partition_exact({matrix}, {threads}, {{{id}}})")
        })?;
        let (id, sizes) = (threads.size() - 1, matrix.sizes());
        let index = threads.offsets().iter().position(|&at| at == id.into()).unwrap() as i64;
        let (tile, at) = (threads.sizes(), [index % threads.sizes()[0], index / threads.sizes()[0]]);
        let indices = [0, 1].map(|i| (at[i].into()..sizes[i].into()).step_by(tile[i] as usize).collect());
        holds!(ask!("local_partition({matrix}, {threads}, {id})")?.offsets(), elements(&matrix, indices));
        Some(())
    });
}

#[test]
fn odd_thread_layouts_give_no_element_to_two_threads() {
    let matrix = Naive::read("(6,6):(6,1)");
    let layouts = every(2, &[0, 2, 3], &[-1, 0, 1, 3]);
    for_all(&layouts, 40, |threads| {
        let shares = |threads: Naive| -> Vec<_> {
            let share = |id| ask!("hidden_local_partition_exact({matrix}, {threads}, {{{id}}})");
            (-2..10).map(|id| share(id).map(|share| share.offsets())).collect()
        };
        let fixed = shares(threads.clone());
        holds!(shares(mixed(threads, 15)), fixed);
        let all = sorted(fixed.into_iter().flatten().flatten().collect());
        holds!(all.is_sorted_by(|a, b| a < b) && all.iter().all(|offset| (0..36).contains(offset)));
        all.first().map(|_| ())
    });
}

#[test]
fn a_thread_is_said_to_be_missing_only_if_it_is() {
    let layouts = every(3, &[1, 2, 3], &[-1, 0, 1, 2, 4, 5, 10]);
    for_all(layouts.iter().step_by(7), 100, |threads| {
        let places = format!("make_layout({})", threads.shape);
        for id in 0..12 {
            let question = format!("local_partition({places}, {threads}, {id})");
            match eval(&question).map_err(|error| error.why()) {
                Ok(_) => holds!(threads.at_each(ask!("{question}")?.offsets()), [id]),
                Err(Why::NoSuchThread) => assert!(!threads.offsets().contains(&id), "{question}"),
                Err(why) => assert!(
                    matches!(why, Why::StrideNotPositive | Why::UnnestedStrides | Why::Aliases),
                    "{question}"
                ),
            }
        }
        Some(())
    });
    let padded = |id| ask!("local_partition((2,4):(1,2), (2,4):(5,1), {id})").map(|share| share.offsets()[0]);
    holds!([3, 4, 5, 8, 9].map(padded), [Some(6), None, Some(1), Some(7), None]);
}

#[test]
fn a_part_of_a_tile_counts_from_the_start_of_the_whole() {
    let mma = "make_tiled_mma(SM80_8x8x4_F64F64F64F64_TN)";
    let copy = "make_tiled_copy(2, (4,2), (1,2))";
    let cuts = [
        "local_tile(#, (2,4), (3,1))".into(),
        "local_partition(#, (2,4):(4,1), {5})".into(),
        "slice_and_offset((_,3), #)".into(),
        format!("partition_S({copy}, #, 5)"),
        format!("partition_D({copy}, #, 6)"),
        format!("partition_A({mma}, #, 9)"),
        format!("partition_B({mma}, #, 10)"),
        format!("partition_C({mma}, #, 11)"),
    ];
    let matrices =
        ["(16,24):(24,1)", "({16},24):(-1,{20})", "Sw<2,1,3> o 2 o (16,24):(1,16)", "(16,24):(1@0,1@1)"];
    for (cut, matrix) in pairs::<String, _>(&cuts, &matrices) {
        let tile = format!("local_tile({matrix}, (8,8), (1,2))");
        let indices = ask!("{}", cut.replace('#', "(8,8):(1,8)")).unwrap().offsets();
        let elements = ask!("{tile}").unwrap().offsets();
        let expected: Vec<_> = indices.iter().map(|&index| elements[index as usize]).collect();
        holds!(ask!("{}", cut.replace('#', &tile)).unwrap().offsets(), expected);
    }
}

#[test]
fn a_tiled_copy_gives_each_thread_a_block_of_each_tile() {
    let cases = (numbering(&[1, 2, 3]), numbering(&[1, 2])).prop_flat_map(|(threads, values)| {
        let tile = [0, 1].map(|mode| threads.sizes()[mode] * values.sizes()[mode]);
        (matrix_of(tile), Just(threads), Just(values), 1..3, select(&["s", "d"][..]))
    });
    for_random(cases, 33, |(matrix, threads, values, atom, side)| {
        let copy = format!("make_tiled_copy({atom}, {threads}, {values})");
        let share = |id| ask!("hidden_partition_{side}_exact({matrix}, {copy}, {{{id}}})");
        covers(&matrix, threads.size(), 1, share)?;
        let public = ask!("partition_{}({copy}, {matrix}, {{0}})", side.to_uppercase())?;
        holds!(share(0).as_ref(), Some(&public));
        // Value `v` of thread 0 lies where the layout of values has `v`.
        let block = [0, 1].map(|mode| (0..values.sizes()[mode].into()).collect());
        if matrix.size() > 0 {
            holds!(public.at_each(values.offsets()), elements(&matrix, block));
        }
        Some(())
    });
}

#[test]
fn a_tiled_mma_holds_c_once_and_shares_a_and_b() {
    let mmas = [
        ("SM80_8x8x4_F64F64F64F64_TN, (2,1):(1,2)", 64, [1, 2, 1]),
        ("SM75_16x8x8_F32F16F16F32_TN, (1,1,2), <_,(2,4,2):(1,4,2),_>", 64, [1, 1, 2]),
        ("SM70_8x8x4_F32F16F16F32_NT, (2,2):(2,1)", 32, [2, 2, 1]),
    ];
    let matrices =
        ["({32},16):(1,{40})", "Sw<2,3,3> o 0 o (16,32):(32,1)", "(16,16):(1@0,1@1)"].map(Naive::read);
    for ((mma, threads, owners), matrix) in mmas.into_iter().zip(&matrices) {
        for (name, owners) in ["a", "b", "c"].into_iter().zip(owners) {
            let share = |matrix: &Naive, id| {
                ask!("hidden_partition_{name}_exact({matrix}, make_tiled_mma({mma}), {{{id}}})")
            };
            covers(matrix, threads, owners, |id| share(matrix, id)).unwrap();
            holds!(share(&Naive::read("({20},16):(1,20)"), 0), None);
        }
    }
}

#[test]
fn a_permutation_that_repeats_or_skips_rows_is_refused_for_a_tensor() {
    for permutation in ["(8,2):(1,0)", "(8,2):(1,4)", "16:2", "16:-1"] {
        let mma = format!("make_tiled_mma(SM80_8x8x4_F64F64F64F64_TN, 1, <{permutation}>)");
        holds!(ask!("hidden_partition_c_exact((16,8):(8,1), {mma}, 0)"), None);
    }
}

/// Retiling the elements that a thread holds for the MMA gives those that the matching copy brings it.
#[test]
fn retile_lines_a_fragment_up_with_its_copy() {
    let mma = "make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2), <32,32,16>)";
    let atoms = ["copy_atom(SM75_U32x4_LDSM_N, 16)", "copy_atom(SM75_U16x4_LDSM_T, 16)", "2"];
    for (atom, name) in pairs(&atoms, &["A", "B", "C"]) {
        let (copy, matrix) = (format!("make_tiled_copy_{name}({atom}, {mma})"), "(64,64):(1,70)");
        let held = ask!("partition_{name}({mma}, {matrix}, 77)").unwrap();
        let brought = ask!("partition_D({copy}, {matrix}, 77)").unwrap();
        let retiled = Naive { start: held.start, ..ask!("retile({held}, {copy})").unwrap() };
        holds!((retiled.offsets(), retiled.sizes()), (brought.offsets(), brought.sizes()));
    }
}
