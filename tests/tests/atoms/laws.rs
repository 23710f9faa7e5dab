//! What holds of the layouts of every atom.

use crate::{exists, part, shape_of};
use layout_dsl::notation::families;
use layout_dsl::{DynLayout, eval};
use std::collections::HashSet;

/// Each atom with a name of its own, and of each family the smallest and an odd one.
fn atoms(is_mma: bool) -> Vec<String> {
    let mut atoms = Vec::new();
    for family in families().into_iter().filter(|family| family.is_mma == is_mma) {
        let (name, vector) = (*family.name, if family.parameters().len() == 3 { ",16" } else { "" });
        let members: Vec<_> = match family.parameters() {
            [] => ["1x", "2x", "8x", "24x"].map(|n| name.replace("Nx", n)).into(),
            _ => ["64,8", "64,48", "128,16", "128,96", "256,32"]
                .map(|sizes| format!("{name}<{sizes}{vector}>"))
                .into(),
        };
        let before = atoms.len();
        atoms.extend(members.into_iter().filter(|member| exists(member)));
        atoms.dedup();
        assert!(atoms.len() > before, "{name}");
    }
    atoms
}

/// How often a layout reaches each of `0..count`. It must reach nothing else.
fn visits(layout: &DynLayout, count: i64) -> Vec<u32> {
    let mut visits = vec![0; count as usize];
    layout.offsets().for_each(|offset| visits[offset as usize] += 1);
    visits
}

#[test]
fn each_operand_covers_its_matrix_and_a_partition_is_a_threads_values() {
    let mut seen = HashSet::new();
    for atom in atoms(true) {
        let ([m, n, k], ids) = (shape_of(&atom), part(&atom, "THR"));
        for (operand, rows, columns) in [("A", m, k), ("B", n, k), ("C", m, n)] {
            let layout = part(&atom, operand);
            if !seen.insert((operand, rows, columns, layout.clone(), ids.clone())) {
                continue;
            }
            // Threads may share an input, but all alike, and never a sum.
            let copies = if operand == "C" { 1 } else { layout.size() / (rows * columns) };
            let reached = visits(&layout, rows * columns);
            assert!(
                copies > 0 && reached.iter().all(|&times| i64::from(times) == copies),
                "{operand} of {atom}"
            );

            let (thread, threads) = (ids.size() * 2 / 3, ids.size());
            let tile = format!("({rows},{columns}):(1,{rows})");
            let share = eval(&format!(
                "offsets(partition_{operand}(make_tiled_mma({atom}), {tile}, {}))",
                ids.at(thread)
            ));
            let mine =
                (0..layout.size() / threads).map(|value| layout.at(thread + threads * value).to_string());
            let printed = share.unwrap().to_string();
            let offsets = printed.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
            assert!(mine.eq(offsets), "{operand} of {atom}");
        }
    }
}

#[test]
fn a_warps_scales_reach_every_row() {
    for atom in ["SM120_16x8x32_TN_VS", "SM120_16x8x64_TN_VS"] {
        let [m, n, k] = shape_of(atom);
        for (scales, rows) in [("SFA", m), ("SFB", n)] {
            assert!(
                visits(&part(atom, scales), rows * k).iter().all(|&times| times > 0),
                "{scales} of {atom}"
            );
        }
    }
}

/// The places that a layout of elements of `bits` reaches, which must be among 128 lanes of 512 columns.
fn places_in_tensor_memory(layout: &DynLayout, bits: i64) -> i64 {
    let mut places: Vec<_> = layout.offsets().map(|offset| offset * bits).collect();
    assert!(places.iter().all(|bit| bit >> 21 < 128 && bit % (1 << 21) < 512 * 32), "{layout}");
    places.sort_unstable();
    places.dedup();
    places.len() as i64
}

#[test]
fn tensor_memory_has_a_place_for_each_element() {
    let mut seen = HashSet::new();
    for atom in atoms(true).iter().filter(|atom| atom.ends_with('>')) {
        let ([m, n, k], blocks) = (shape_of(atom), part(atom, "THR").size());
        let mut check = |name, bits, places| {
            let layout = part(atom, name);
            if seen.insert((layout.clone(), bits, places)) {
                assert_eq!(places_in_tensor_memory(&layout, bits), places, "{name} of {atom}");
            }
        };
        check("TMEM_C", 32, m / blocks * n);
        if atom.contains("TS<") {
            check("TMEM_A", 256 / k, m.min(128) * k);
        }
        if atom.starts_with("SM100_MMA_MX") && m / blocks == 128 {
            let scales = if atom.contains("MXF4") { k / 16 } else { 1 };
            check("TMEM_SFA", 8, 4 * 128 * scales);
            check("TMEM_SFB", 8, 4 * 128 * scales);
        }
    }
}

#[test]
fn a_copy_writes_the_bits_that_it_reads() {
    let mut seen = HashSet::new();
    for atom in atoms(false) {
        eval(&format!("copy_atom({atom}, 1)")).unwrap();
        // A stride of 0 only repeats what has been reached.
        let [source, destination] = ["SRC", "DST"].map(|side| part(&atom, side).filter());
        if atom.contains("UTCCP") {
            assert!(source.cosize().max(destination.cosize()) <= part(&atom, "VAL").size(), "{atom}");
        } else if seen.insert((source.clone(), destination.clone())) {
            for side in [&source, &destination] {
                assert!(visits(side, source.size()).iter().all(|&times| times == 1), "{atom}");
            }
        }
        if atom.contains("TMEM") {
            let addresses = part(&atom, "VAL");
            assert_eq!(addresses.size(), source.size(), "{atom}");
            if seen.insert((addresses.clone(), addresses.clone())) {
                assert_eq!(places_in_tensor_memory(&addresses, 1), source.size(), "{atom}");
            }
        }
    }
}
