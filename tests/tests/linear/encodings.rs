//! The encodings against the same placements in plain arithmetic.

use crate::random::{inputs, seeded};
use layout_dsl::Why;
use layout_dsl::linear::{BlockOperation, Blocked, DynLinear, Subgroup2DBlock, SwizzledShared};
use proptest::array::uniform2;
use proptest::prelude::*;

fn power(bits: std::ops::Range<u32>) -> impl Strategy<Value = i64> + Clone {
    bits.prop_map(|bits| 1 << bits)
}

fn order() -> impl Strategy<Value = [i64; 2]> {
    prop_oneof![Just([0, 1]), Just([1, 0])]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn blocked_nests_boxes_and_wraps_at_the_edge(
        [per_thread, lanes, warps] in proptest::array::uniform3(uniform2(power(0..2))),
        shape in uniform2(power(1..5)),
        order in order(),
    ) {
        let layout = Blocked { size_per_thread: &per_thread, threads_per_warp: &lanes, warps_per_cta: &warps, order: &order }
            .fit(&shape, &[]);
        let [fast, slow] = order.map(|dim| dim as usize);
        let split = |x: i64, sizes: [i64; 2], dim| if dim == fast { x % sizes[fast] } else { x / sizes[fast] % sizes[slow] };
        let tile = [0, 1].map(|dim| per_thread[dim] * lanes[dim] * warps[dim]);
        let repeats = [0, 1].map(|dim| (shape[dim] / tile[dim]).max(1));
        prop_assert!(layout.is_surjective());
        for input in inputs(&layout) {
            let repeat = input[0] / (per_thread[0] * per_thread[1]);
            let expected = [0, 1].map(|dim| {
                let thread = split(input[1], lanes, dim) + lanes[dim] * split(input[2], warps, dim);
                (split(input[0], per_thread, dim) + per_thread[dim] * thread + tile[dim] * split(repeat, repeats, dim)) % shape[dim]
            });
            prop_assert_eq!(layout.apply(&input), expected);
        }
    }

    #[test]
    fn swizzled_shared_xors_groups_of_columns_with_the_phase(
        [vec, per_phase, max_phase] in proptest::array::uniform3(power(0..4)),
        [rows, columns] in uniform2(power(0..6)),
    ) {
        let layout = SwizzledShared { vec, per_phase, max_phase, order: &[1, 0] }.fit(&[rows, columns], &[]);
        for offset in 0..rows * columns {
            let row = offset / columns;
            let column = (offset ^ (vec * (row / per_phase % max_phase))) % columns;
            prop_assert_eq!(layout.apply(&[offset, 0]), [row, column]);
        }
    }

    #[test]
    fn a_block_is_dealt_to_lanes_in_row_major_order(height in power(0..5), width in power(0..7), lanes in power(0..6)) {
        let tile = DynLinear::try_block_io_tile(height, width, lanes);
        prop_assert_eq!(tile.is_ok(), height * width >= lanes);
        if let Ok(tile) = tile {
            let run = (width / lanes).max(1);
            for element in 0..height * width {
                let (register, lane) = (element / (run * lanes) * run + element % run, element / run % lanes);
                prop_assert_eq!(tile.apply(&[register, lane]), [element / width, element % width]);
            }
        }
    }

    #[test]
    fn block_loads_cover_the_tensor_and_the_attribute_reads_back(
        warps_per_cta in uniform2(power(0..4)),
        instr_shape in uniform2(power(2..6)),
        num_blocks in power(0..3),
        order in order(),
        shape in uniform2(power(0..9)),
    ) {
        let encoding = Subgroup2DBlock { warps_per_cta, instr_shape, num_blocks, order, k_width: 2, threads_per_warp: 16 };
        let layout = encoding.fit(&shape, &[]);
        prop_assert!(layout.is_surjective() && layout.out_dims().eq([("dim0", shape[0]), ("dim1", shape[1])]));
        prop_assert_eq!(layout.in_size("warp"), Some(warps_per_cta[0] * warps_per_cta[1]));
        prop_assert!(layout.bases("warp").unwrap().all(|basis| basis[order[0] as usize] == 0));
        prop_assert_eq!(encoding.to_string().parse(), Ok(encoding));
    }
}

/// The counts are those of the functions that `cl_intel_subgroup_2d_block_io` 1.1.0 tabulates.
#[test]
fn each_instruction_takes_the_blocks_of_its_table() {
    use BlockOperation::*;
    for (operation, expected) in
        [(Load, 45), (LoadTransform, 7), (LoadTranspose, 2), (Store, 16), (Prefetch, 47)]
    {
        let mut allowed = 0;
        for (bytes, count) in (-1..=8).flat_map(|bytes| (-1..=8).map(move |count| (bytes, count))) {
            for (height, width) in
                (-1..=64).flat_map(|height| [4, 8, 16, 24, 32, 64].map(|width| (height, width)))
            {
                allowed += i32::from(operation.check(bytes, [height, width], count).is_ok());
            }
        }
        assert_eq!(allowed, expected, "{operation:?}");
    }
}

#[test]
fn a_refused_block_names_what_is_wrong() {
    let why = |bytes, shape, count| BlockOperation::Load.check(bytes, shape, count).unwrap_err().why();
    assert_eq!(why(8, [8, 8], 1), Why::NoBlockOperation);
    assert_eq!(why(2, [8, 32], 1), Why::BlockWidth);
    assert_eq!(why(2, [64, 16], 1), Why::BlockHeight);
    assert_eq!(why(4, [8, 16], 2), Why::BlockCount);
    assert_eq!(why(i64::MIN, [8, 16], 1), Why::NoBlockOperation);
}
