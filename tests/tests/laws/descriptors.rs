//! Descriptors and tensor maps, beside the hardware's address rules.

use crate::cases::for_random;
use layout_dsl::descriptor::{self, Major, MatrixDescriptor, SwizzleMode};
use layout_dsl::{DynLayout, eval, prelude::*};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

fn swizzled(mode: SwizzleMode, byte: i64) -> i64 {
    let unit = if mode == SwizzleMode::SW128_32B { 32 } else { 16 };
    byte ^ (byte / 128 % (mode.line() / unit) * unit)
}

/// The bit at which an instruction reads the element `(mn, k)`.
fn read_at(found: &MatrixDescriptor, bits: i64, [mn, k]: [i64; 2]) -> i64 {
    let (x, r) = if found.major == Major::K { (k * bits, mn) } else { (mn * bits, k) };
    let is_swapped = (found.major, found.swizzle) == (Major::MN, SwizzleMode::INTER);
    let (along, across) =
        if is_swapped { (found.stride, found.leading) } else { (found.leading, found.stride) };
    let (width, lines) = (found.swizzle.line(), found.swizzle.lines());
    let byte = found.start + r / lines * across + r % lines * width + x / 8 / width * along + x / 8 % width;
    8 * swizzled(found.swizzle, byte) + x % 8
}

fn obeys_its_law(call: &str, operand: &str, bits: i64) -> Option<()> {
    let found = eval(call).ok()?.as_descriptor().unwrap();
    let offsets = eval(&format!("offsets({operand})")).unwrap().to_integers().unwrap();
    let rows = offsets.len() as i64 * bits / 256;
    for (index, offset) in (0..).zip(offsets) {
        assert_eq!(read_at(&found, bits, [index % rows, index / rows]), offset * bits, "{call} at {index}");
    }
    Some(())
}

/// The `shared_layout(…)` that a refusal names, if it does.
fn advice(call: &str) -> Option<String> {
    let message = eval(call).err()?.to_string();
    Some(
        message
            .split_once("; try `")?
            .1
            .strip_suffix('`')
            .filter(|named| named.starts_with("shared_layout"))?
            .into(),
    )
}

#[test]
fn every_operand_of_a_shared_layout_has_a_descriptor_that_reads_it() {
    for (bits, major) in [(4, "K"), (8, "K"), (16, "K"), (32, "K"), (8, "MN"), (16, "MN")] {
        let k = 256 / bits;
        for (rows, depth) in
            [16, 48, 64, 128].into_iter().flat_map(|rows| [1, 2, 3, 8].map(|steps| (rows, steps * k)))
        {
            for (i, step) in (0..2).flat_map(|i| (0..depth / k).map(move |step| (i, step))) {
                let tile = format!("shared_layout(({},{depth},2), {bits}, {major})", 2 * rows);
                let operand = format!("local_tile({tile}, ({rows},{k}), ({i},{step},1))");
                // Such an operand would straddle two lines.
                if major == "MN" && rows == 48 {
                    continue;
                }
                let call = format!("tcgen05_descriptor({operand}, {bits}, {major})");
                obeys_its_law(&call, &operand, bits).expect(&call);
            }
        }
    }
}

#[test]
fn a_descriptor_reads_its_operand_or_is_refused_with_one_that_would_do() {
    let steps = || select(vec![0, 16, 24, 128, 256, 512, 1024, 1024, 2048, 3072, -1024]);
    let kinds = (select(vec!["wgmma", "tcgen05"]), select(vec![8i64, 16, 16, 32]), any::<bool>(), 0..4i64);
    let cases =
        (kinds, select(vec![8i64, 16, 24, 64, 128]), [steps(), steps(), steps()], select(vec![1, 1, 1, 2]));
    for_random(cases, 10, |((family, bits, is_k, flips), rows, steps, pitch)| {
        let ([along, across, start], line, k) =
            (steps.map(|bytes| bytes * 8 / bits), (128 << flips) / bits, 256 / bits);
        let (length, lines, major) = if is_k { (k, rows, "K") } else { (rows, k, "MN") };
        let used = length.min(line);
        let mut modes = [
            [format!("({used},{})", length / used), format!("(1,{along})")],
            [format!("(8,{})", lines / 8), format!("({},{across})", pitch * line)],
        ];
        modes.rotate_left(is_k.into());
        let [[a, da], [b, db]] = modes;
        let operand =
            format!("Sw<{flips},{},3> o {} o ({a},{b}):({da},{db})", (128 / bits).ilog2(), start.abs());
        let call = format!("{family}_descriptor({operand}, {bits}, {major})");
        if let Some(better) = advice(&call) {
            let call = format!(
                "{family}_descriptor({better}, {bits}, {})",
                if better.ends_with("MN)") { "MN" } else { "K" }
            );
            obeys_its_law(&call, &better, bits).expect(&call);
        }
        obeys_its_law(&call, &operand, bits)
    });
}

/// Moves the first tile and the last as the hardware would.
fn moves_its_tiles(global: &str, shared: &str, tile: &[i64], [bits, blocks]: [i64; 2]) -> Option<()> {
    let call = map_call(global, shared, tile, [bits, blocks]);
    let map = eval(&call).ok()?.as_tensor_map().unwrap();
    let (global, shared) = (global.parse::<DynLayout>().unwrap(), shared.parse::<DynLayout>().unwrap());
    let extents = Vec::from_iter((0..global.rank()).map(|mode| global.get(mode as i64).size()));
    let side = |mode: usize| tile.get(mode).copied().unwrap_or(1);
    for corner in [
        vec![0; extents.len()],
        (0..extents.len()).map(|mode| (extents[mode] - 1) / side(mode) * side(mode)).collect(),
    ] {
        let first = eval(&format!("crd2idx({}, tensor_map_coordinates({call}))", tuple(&corner)))
            .unwrap()
            .to_integers()
            .unwrap();
        // The offset in global memory that each offset in shared memory gets, or none for a zero.
        let mut landed = std::collections::BTreeMap::new();
        for (start, moved) in map.boxes() {
            assert_eq!(start * bits % 1024, 0, "{call}");
            for element in 0..map.sides().iter().product() {
                let (mut rest, mut from) = (element, Some(0));
                for (dim, (&side, &extent)) in map.sides().iter().zip(map.dims()).enumerate() {
                    let (at, stride) = (
                        first.get(dim).unwrap_or(&0) + moved[dim] + rest % side,
                        if dim == 0 { 1 } else { map.strides()[dim - 1] * 8 / bits },
                    );
                    (rest, from) = (rest / side, from.filter(|_| at < extent).map(|from| from + at * stride));
                }
                let to = swizzled(map.swizzle(), (start + element) * bits / 8) * 8 / bits;
                assert_eq!(landed.insert(to, from), None, "{call}");
            }
        }
        assert_eq!(
            (landed.len() as i64, map.boxes().count() as i64),
            (shared.size(), blocks * map.copies()),
            "{call}"
        );
        for index in 0..shared.size() {
            let digit = |mode: usize| index / (0..mode).map(side).product::<i64>() % side(mode);
            let at = Vec::from_iter((0..extents.len()).map(|mode| corner[mode] + digit(mode)));
            let expected =
                at.iter().zip(&extents).all(|(at, extent)| at < extent).then(|| global.at(at.clone()));
            assert_eq!(landed.get(&shared.at(index)), Some(&expected), "{call} at {at:?}");
        }
    }
    Some(())
}

fn tuple(numbers: &[i64]) -> String {
    format!("({})", numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(","))
}

fn map_call(global: &str, shared: &str, tile: &[i64], [bits, blocks]: [i64; 2]) -> String {
    format!("tensor_map({global}, {shared}, {}, {bits}, {blocks})", tuple(tile))
}

#[test]
fn a_map_moves_its_tiles_or_is_refused_with_a_layout_that_would_do() {
    let numbers = (
        select(vec![8i64, 16, 32, 64]),
        select(vec![1i64, 1, 2, 3, 4]),
        0..4i64,
        select(vec![0, 0, 0, 1, 8]),
    );
    let tiles = (select(vec![1i64, 2, 8, 24]), 1..3i64, vec(select(vec![1i64, 1, 2, 3]), 0..5));
    for_random(
        (numbers, tiles, any::<[bool; 2]>(), 1..40i64),
        15,
        |((bits, blocks, flips, padding), (rows, panels, batches), [is_nested, lines_first], height)| {
            let (line, unit) = ((128 << flips) / bits, 128 / bits);
            let (pitch, columns) = (line + padding * unit, 2 * line * panels - 1);
            let (row, panel) = if lines_first { (pitch, rows * pitch) } else { (panels * pitch, pitch) };
            let shared =
                format!("Sw<{flips},{},3> o ({rows},({line},{panels})):({row},(1,{panel}))", unit.ilog2());
            let (stride, tile) = (columns + 1, [rows, line * panels]);
            let (shape, strides) = match is_nested {
                true => (format!("(4,{{{height}}})"), format!("({stride},{})", 5 * stride)),
                false => (format!("{{{height}}}"), stride.to_string()),
            };
            let later: String = batches.iter().map(|extent| format!(",{extent}")).collect();
            let later_strides: String =
                (1..).zip(&batches).map(|(n, _)| format!(",{}", n * 256 * stride)).collect();
            let global = format!("({shape},{columns}{later}):({strides},1{later_strides})");
            if let Some(better) = advice(&map_call(&global, &shared, &tile, [bits, blocks])) {
                moves_its_tiles(&global, &better, &tile, [bits, blocks]).expect(&better);
            }
            moves_its_tiles(&global, &shared, &tile, [bits, blocks])
        },
    );
}

#[test]
fn a_long_run_is_cut_into_boxes() {
    moves_its_tiles("(1000,40):(48,1)", "(384,16):(16,1)", &[384, 16], [16, 1]).unwrap();
    moves_its_tiles("(1000):(1)", "768:1", &[768], [32, 2]).unwrap();
}

#[test]
fn typed_coordinates_are_those_of_the_text() {
    let (global, tile) =
        (layout!(((32, { 40u32 }), { 512u32 }):((1024, 40960), 1)), layout!(shared_layout((128, 64), 16, K)));
    let found = descriptor::tensor_map_coordinates(layout!(tensor_map(global, tile, (128, 64), 16)));
    assert_eq!(found.at(&[100, 7]), [7, 4, 3, 0, 0]);
    for outside in [[32 * 40, 0], [-1, 0]] {
        assert!(std::panic::catch_unwind(|| found.at(&outside)).is_err());
    }
}
