//! Ownership and banks, against each thread's own partition.

use crate::json;
use layout_dsl::inspect::{Options, Side, banks, ownership, show};
use layout_dsl::{Why, eval};
use serde_json::json;
use std::collections::BTreeMap;

const COPY: &str = "make_tiled_copy(2, (4,2):(2,1), (1,4))";
const MMA: &str = "make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2):(2,1), <32,(2,4,4):(1,8,2),16>)";
const QUAD_PAIR: &str = "make_tiled_mma(SM70_8x8x4_F32F16F16F32_NT)";

/// With `#` for the thread.
fn partitions() -> Vec<String> {
    let load = format!("make_tiled_copy_A(copy_atom(SM75_U32x4_LDSM_N, 16), {MMA})");
    vec![
        format!("partition_S({COPY}, ({{8}},16,2):(20,1,200), #)"),
        format!("partition_D({COPY}, ((2,4),(4,4)):((4,32),(1,8)), #)"),
        format!("partition_S({load}, Sw<2,3,3> o (32,32):(32,1), #)"),
        format!("partition_A({MMA}, (32,16):(16,1), #)"),
        format!("partition_B({MMA}, (32,16):(1,32), #)"),
        format!("partition_C({MMA}, (32,32):(40,1), #)"),
        format!("partition_C({QUAD_PAIR}, (8,16):(16,1), #)"),
        "local_partition((6,12):(12,1), (3,(2,2)):(2,(1,6)), #)".into(),
        "local_partition((8,4):(4,1), (2,4):(4,1), #, (1,X))".into(),
        "local_partition((4,8):(8,1), (2,4):(8,1), #)".into(),
        "local_partition(12:3, 4, #)".into(),
        "local_partition((4,8):(8,1), (2,4):(5,1), #)".into(),
        format!("partition_S({COPY}, local_tile((16,32):(33,1), (8,16), (1,1)), #)"),
    ]
}

fn offsets(partition: &str, thread: i64) -> Option<Vec<i64>> {
    eval(&format!("offsets({})", partition.replace('#', &thread.to_string()))).ok()?.to_integers()
}

#[test]
fn elements_and_owners_agree_with_each_partition() {
    for partition in partitions() {
        let owned = ownership(partition.replace('#', "1"), &Options::new()).unwrap();
        let mut owners = BTreeMap::<_, Vec<_>>::new();
        for thread in 0..130 {
            let Some(offsets) = offsets(&partition, thread) else {
                assert_eq!(owned.element(thread, 0).unwrap_err().why(), Why::NoSuchThread, "{partition}");
                continue;
            };
            assert_eq!(owned.values(), offsets.len() as i64);
            for (value, offset) in (0..).zip(offsets) {
                let held = owned.element(thread, value).unwrap();
                assert_eq!(held.offset, Some(offset), "{partition}: {held}");
                owners.entry(held.element).or_default().push((value, thread));
            }
        }
        assert_eq!(owners.len() as i64, owned.extents().iter().product::<i64>(), "{partition}");
        for (element, mut expected) in owners {
            expected.sort_unstable();
            let found: Vec<_> =
                owned.owners(&element).unwrap().iter().map(|held| (held.value, held.thread)).collect();
            assert_eq!(found, expected, "{partition}: {element:?}");
        }
    }
}

#[test]
fn the_access_of_a_partition_lists_each_threads_offsets() {
    let mut refused = 0;
    for partition in partitions() {
        match banks(partition.replace('#', "0"), &Options::new()) {
            Ok(found) => {
                let (all, threads) = (found.access.offsets().collect::<Vec<_>>(), found.access.extent(0));
                for thread in 0..threads {
                    let own = all.iter().copied().skip(thread as usize).step_by(threads as usize).collect();
                    assert_eq!(Some(own), offsets(&partition, thread), "{partition}");
                }
            }
            Err(error) => {
                assert_eq!(error.why(), Why::ThreadsNotCompact, "{partition}: {error}");
                refused += 1;
            }
        }
    }
    assert_eq!(refused, 3);
}

#[test]
fn an_overhang_is_not_taken_for_the_next_column() {
    let owned = ownership("local_partition((6,4):(1,6), (4,2), 3)", &Options::new()).unwrap();
    let held = owned.element(3, 1).unwrap();
    assert_eq!((&held.element[..], held.is_inside, held.offset), (&[7, 0][..], false, None));
    assert_eq!(owned.owners(&[1, 1]).unwrap().len(), 1);
    assert_eq!(owned.owners(&[7, 0]).unwrap_err().why(), Why::OutOfBounds);
    assert_eq!(owned.owners(&[1]).unwrap_err().why(), Why::RankMismatch);
    assert_eq!(owned.element(3, 4).unwrap_err().why(), Why::OutOfBounds);
}

#[test]
fn owners_are_found_among_strides_that_overlap_or_run_backwards() {
    for strides in [[1, 2, 3], [5, -2, 3], [0, 4, 0], [-1, -3, 7], [6, 4, 9]] {
        let layout = layout_dsl::DynLayout::new((3, (4, 2)), (strides[0], (strides[1], strides[2]))).unwrap();
        let owned = ownership(&layout, &Options::new().tile(&[4, 5])).unwrap();
        for index in 0..20 {
            let found = owned.owners(&[index % 4, index / 4]).unwrap();
            let expected = (0..24).filter(|&at| layout.at(at) == index);
            assert!(
                found.iter().map(|held| held.thread + 3 * held.value).eq(expected),
                "{layout} at {index}"
            );
        }
    }
}

/// The PTX ISA's formulas for `mma.m16n8k16` and `ldmatrix`.
#[test]
fn atoms_are_drawn_as_the_isa_states_them() {
    let label = |text: &str, options: &Options| {
        let cells = show(text, options).unwrap().cells;
        move |row: usize, column: usize| format!("{}{}", cells[row][column].text, cells[row][column].detail)
    };
    let atom = label("atom(SM80_16x8x16_F32F16F16F32_TN, A)", &Options::new());
    let tiled = label("make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN)", &Options::new().side(Side::A));
    let [rows, registers] =
        ["SRC", "DST"].map(|part| label(&format!("atom(SM75_U32x4_LDSM_N, {part})"), &Options::new()));
    for (lane, i) in (0..32).flat_map(|lane| (0..8).map(move |i| (lane, i))) {
        let (row, column) = (lane / 4 + 8 * (i / 2 % 2), lane % 4 * 2 + i % 2 + 8 * (i / 4));
        let found = [
            atom(row, column),
            tiled(row, column),
            rows(lane, i),
            registers(i / 2 * 8 + lane / 4, column % 8),
        ];
        assert_eq!(found, [(); 4].map(|()| format!("T{lane}V{i}")));
    }
}

#[test]
fn a_linear_layout_is_owned_as_it_applies() {
    let text = "blocked((2,2),(4,8),(2,2),(1,0),(16,32))";
    let (linear, owned) =
        (eval(text).unwrap().as_linear().unwrap(), ownership(text, &Options::new()).unwrap());
    for (thread, value) in (0..128).flat_map(|thread| (0..4).map(move |value| (thread, value))) {
        let element = linear.apply(&[value, thread % 32, thread / 32, 0]);
        assert_eq!(owned.element(thread, value).unwrap().element, element.as_slice());
    }
}

#[test]
fn the_suggested_swizzle_removes_the_conflicts() {
    let access = |memory: &str| format!("partition_A({MMA}, {memory}(64,64):(64,1), 0)");
    let plain = json(&["banks", &access("")]);
    assert_eq!((&plain["vector"], &plain["conflicts"]["degree"]), (&json!(2), &json!(8)));
    assert_eq!(plain["sectors"], json!({ "touched": 8, "needed": 4, "lines": 8 }));
    let swizzle = format!("Sw<{},{},{}> o ", plain["swizzle"][0], plain["swizzle"][1], plain["swizzle"][2]);
    assert_eq!(json(&["banks", &access(&swizzle)])["conflicts"]["degree"], 1);
}

#[test]
fn a_copy_moves_what_its_atom_moves_and_a_queue_is_as_long_as_the_conflict() {
    let copy = format!("partition_S({COPY}, (8,16):(16,1), 0)");
    assert_eq!(banks(&copy, &Options::new()).unwrap().vector, 2);
    assert_eq!(banks(&copy, &Options::new().vector(8)).unwrap_err().why(), Why::NotContiguous);
    for (stride, bits, vector) in
        [(0, 32, 1), (2, 32, 1), (33, 32, 1), (16, 8, 1), (24, 16, 4), (32, 16, 8), (-8, 4, 2)]
    {
        let options = Options::new().element_bits(bits).vector(vector);
        let found = banks(format!("(40,{vector}):({stride},1)"), &options).unwrap();
        assert_eq!(found.picture().rows.len(), found.conflicts.degree as usize, "{found}");
    }
}

#[test]
fn conflicts_are_reported_even_if_the_search_for_a_swizzle_gives_up() {
    let found =
        banks("((32,2),1099511627776):((1099511627776,7),1)", &Options::new().vector(1).element_bits(32))
            .unwrap();
    assert_eq!(
        (found.conflicts.degree, found.swizzle.map_err(|error| error.why())),
        (32, Err(Why::SearchLimit))
    );
}

#[test]
fn banks_take_the_width_that_the_expression_states() {
    let bits = |expression: &str, options| banks(expression, &options).unwrap().element_bits;
    assert_eq!(bits("atom(Layout_K_SW128_Atom, 8)", Options::new()), 8);
    assert_eq!(bits("atom(Layout_K_SW128_Atom, 8)", Options::new().element_bits(32)), 32);
    assert_eq!(bits("upcast(atom(Layout_K_SW128_Atom, 8), 4)", Options::new()), 32);
    assert_eq!(bits("downcast(atom(Layout_K_SW128_Atom, 8), 2)", Options::new()), 4);
    assert_eq!(bits("in_elements(ByteSw<3,4,3>, 32) o (8,32):(32,1)", Options::new()), 32);
    assert_eq!(bits("ascend(zN, 8, 32, 32)", Options::new()), 8);
    assert_eq!(bits(&format!("partition_A({MMA}, (32,16):(16,1), 0)"), Options::new()), 16);
}

#[test]
fn banks_never_narrow_a_named_atom() {
    let mma = "make_tiled_mma(SM80_16x8x32_S32S8S8S32_TN)";
    let load = format!("make_tiled_copy_A(copy_atom(SM75_U32x4_LDSM_N, 8), {mma})");
    let under =
        |swizzle| banks(format!("partition_S({load}, {swizzle} o (16,64):(64,1), 0)"), &Options::new());
    let whole_rows = under("Sw<2,4,3>").unwrap();
    assert_eq!((whole_rows.element_bits, whole_rows.vector, whole_rows.conflicts.degree), (8, 16, 1));
    assert_eq!(under("Sw<3,3,3>").unwrap_err().why(), Why::Misaligned);
}

#[test]
fn banks_count_the_offset_of_a_tile() {
    let vector = |start| banks(format!("{start} + (32,8):(8,1)"), &Options::new()).unwrap().vector;
    assert_eq!([0, 1, 4, 8].map(vector), [8, 1, 4, 8]);
}

#[test]
fn values_outside_the_tile_get_a_note() {
    let notes = |layout, tile| show(layout, &Options::new().tile(tile)).unwrap().notes.concat();
    assert!(notes("(4,2):(2,1)", &[2, 2]).contains("outside the tile"));
    assert!(notes("(4,2):(2,-1)", &[2, 4]).contains("outside the tile"));
    assert!(!notes("(4,2):(2,1)", &[2, 4]).contains("outside the tile"));
}
