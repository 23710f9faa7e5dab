//! The laws of the scale layouts, by enumeration against formulas for their offsets.

use layout_dsl::scale::{self, BlockScaled, BlockScaledOutput, Blockwise, K_MAJOR, MN_MAJOR};
use layout_dsl::{DynValue, Error, Why, eval, prelude::*};

fn up(n: i64, divisor: i64) -> i64 {
    (n + divisor - 1) / divisor
}

/// Where an atom has the scale of a row and a run of values, both taken modulo its size.
fn in_atom(row: i64, run: i64) -> i64 {
    row % 32 * 16 + row % 128 / 32 * 4 + run % 4
}

/// A layout is the sum of its modes, so this checks every coordinate.
#[track_caller]
fn has_modes(layout: &DynLayout, modes: &[(i64, &dyn Fn(i64) -> i64)]) {
    assert_eq!(layout.rank(), modes.len(), "{layout}");
    for (index, &(extent, offset)) in modes.iter().enumerate() {
        assert!(layout.get(index).offsets().eq((0..extent).map(offset)), "mode {index} of {layout}");
    }
}

#[test]
fn atoms_repeat_along_the_runs_first() -> Result<(), Error> {
    for vector in [16, 32, 64] {
        let atom = DynLayout::block_scaled_atom(vector, K_MAJOR)?;
        has_modes(&atom, &[(128, &|row| in_atom(row, 0)), (4 * vector, &|k| k / vector)]);
        assert_eq!(DynLayout::block_scaled_atom(vector, MN_MAJOR)?, atom.select((1, 0)));

        for (rows, length) in [(1, 1), (128, 256), (129, 257), (300, 70)] {
            let (down, across) = (up(rows, 128), up(length, 4 * vector));
            let (r, k) = (&DynValue::run_time(rows), length);
            for layout in [
                DynLayout::block_scaled_sfa(vector, (r, 7, k, 2))?,
                DynLayout::block_scaled_sfb(vector, (7, r, k, 2))?,
                DynLayout::block_scaled_sfd(vector, K_MAJOR, (r, k, 7, 2))?,
                DynLayout::block_scaled_sfd(vector, MN_MAJOR, (k, r, 7, 2))?.select((1, 0, 2)),
            ] {
                has_modes(
                    &layout,
                    &[
                        (128 * down, &|row| row / 128 * across * 512 + in_atom(row, 0)),
                        (4 * vector * across, &|k| k / vector / 4 * 512 + in_atom(0, k / vector)),
                        (2, &|batch| batch * down * across * 512),
                    ],
                );
            }
        }
    }
    Ok(())
}

/// `rows` are one block's, and `k` and `tile_k` those of the MMA and of the tile.
fn check_stage([shared, tensor]: [DynLayout; 2], vector: i64, rows: i64, k: i64, tile_k: i64) {
    let by_row = |row: i64| row / 128 * 512 + in_atom(row, 0);
    let by_step = |step: i64| step * k / vector / 4 * rows * 4 + in_atom(0, step * k / vector);
    has_modes(&shared.get(0), &[(rows, &by_row), (k, &|k| k / vector)]);
    has_modes(&shared.select((1, 2)), &[(1, &|_| 0), (tile_k / k, &by_step)]);
    assert_eq!(shared.cosize(), rows * tile_k / vector, "{shared}");

    let copied = |byte: i64| byte / 512 * 16 + byte % 512 / 16 * 262144 + byte % 16;
    let by_replica = |n: i64| copied(by_row(n % rows)) + n / rows * 32 * 262144;
    has_modes(&tensor.get(0), &[(4 * rows, &by_replica), (k, &|k| k / vector)]);
    has_modes(&tensor.select((1, 2)), &[(1, &|_| 0), (tile_k / k, &|step| copied(by_step(step)))]);
}

#[test]
fn a_stage_is_whole_atoms_and_tensor_memory_has_their_lines_in_lanes() -> Result<(), Error> {
    for (vector, k) in [(16, 64), (32, 32), (32, 64), (32, 128), (64, 64), (64, 128)] {
        for (m, n) in [(128, 8), (128, 128), (256, 192), (256, 256)] {
            for (repeats, atoms) in [(1, 1), (1, 3), (2, 2)] {
                let (mma, tile) = ((m, n, k), (repeats * m, repeats * n, atoms * 4 * vector));
                let of_a = [DynLayout::block_scaled_smem_sfa, DynLayout::block_scaled_tmem_sfa];
                let of_b = [DynLayout::block_scaled_smem_sfb, DynLayout::block_scaled_tmem_sfb];
                for ([shared, tensor], rows) in [(of_a, 128 * repeats), (of_b, 128 * up(tile.1, 128))] {
                    let stage = [shared(vector, mma, tile)?, tensor(vector, mma, tile)?];
                    check_stage(stage, vector, rows, k, tile.2);
                }
            }
        }
    }
    Ok(())
}

#[test]
fn a_blockwise_stage_is_dense() -> Result<(), Error> {
    for major in [MN_MAJOR, K_MAJOR] {
        for (rows, k) in [(1, 1), (8, 64), (9, 65), (30, 200)] {
            let (down, across) = (up(rows, 4), up(k, 32));
            let [next_row, next_k] = if major == K_MAJOR { [across, 1] } else { [1, down] };
            for stage in [
                DynLayout::blockwise_smem_sfa((4, 3, 32), major, (rows, 7, k))?,
                DynLayout::blockwise_smem_sfb((3, 4, 32), major, (7, rows, k))?,
            ] {
                has_modes(&stage, &[(4 * down, &|r| r / 4 * next_row), (32 * across, &|k| k / 32 * next_k)]);
            }
        }
    }
    Ok(())
}

#[test]
fn groups_fill_their_buffer_and_share_no_slot() -> Result<(), Error> {
    for n in 0..64 {
        let rows = [n % 4, n / 4 % 4, n / 16].map(|pick| [0, 1, 128, 130][pick]);
        let groups = rows.map(|m| DynLayout::block_scaled_sfa(32, (m, 8, 160)).unwrap());
        let (starts, length) = scale::group_starts(groups.clone())?;
        let mut uses = vec![0; length];
        for (group, start) in groups.iter().zip(starts) {
            assert_eq!(start % 512, 0, "{rows:?}");
            group.filter_zeros().offsets().for_each(|offset| uses[start + offset as usize] += 1);
        }
        assert!(uses.iter().all(|&count| count == 1), "{rows:?}");
    }
    Ok(())
}

#[test]
fn groups_that_no_buffer_holds_are_refused() {
    let starts =
        |texts: &[&str]| scale::group_starts(texts.iter().map(|text| text.parse::<DynLayout>().unwrap()));
    assert_eq!(starts(&[]), Ok((vec![], 0)));
    let error = starts(&["4:1", "4:-2"]).unwrap_err();
    assert_eq!((error.why(), error.numbers()), (Why::GroupBeforeStart, [1, -6]));
    assert_eq!(starts(&["2:4611686018427387904"; 2]).unwrap_err().why(), Why::Overflow);
    assert_eq!(starts(&["4:1@0"]).unwrap_err().why(), Why::CoordinateStrides);
}

#[test]
fn the_types_agree_with_text() {
    #[track_caller]
    fn same(typed: impl Layout, text: &str) {
        assert_eq!(Ok(DynLayout::from(typed)), text.parse());
    }
    type Mixed = Blockwise<1, 64, 128, MN_MAJOR, K_MAJOR>;
    let (problem, mma, tile) = ((130u32, 300u32, 600u32), shape!(256, 192, 64), shape!(256, 192, 512));
    same(Mixed::tile_atom_to_shape_SFA(problem), "blockwise_sfa((1,64,128), MN, ({130},{300},{600}))");
    same(Mixed::tile_atom_to_shape_SFB(problem), "blockwise_sfb((1,64,128), K, ({130},{300},{600}))");
    same(Mixed::smem_atom_layoutSFA(tile), "blockwise_smem_sfa((1,64,128), MN, (256,192,512))");
    same(Mixed::smem_atom_layoutSFB(tile), "blockwise_smem_sfb((1,64,128), MN, (256,192,512))");
    let output = BlockScaledOutput::<64, MN_MAJOR>::tile_atom_to_shape_SFD(problem);
    same(output, "block_scaled_sfd(64, MN, ({130},{300},{600}))");
    same(block_scaled_atom(Const::<16>, Const::<K_MAJOR>), "block_scaled_atom(16, K)");

    let stage = |name| format!("block_scaled_{name}(32, (256,192,64), (256,192,512))");
    same(BlockScaled::<32>::deduce_smem_layoutSFA(mma, tile), &stage("smem_sfa"));
    same(BlockScaled::<32>::deduce_smem_layoutSFB(mma, tile), &stage("smem_sfb"));
    same(block_scaled_tmem_sfa(Const::<32>, mma, tile), &stage("tmem_sfa"));
    same(block_scaled_tmem_sfb(Const::<32>, mma, tile), &stage("tmem_sfb"));
}

#[test]
fn what_no_instruction_reads_is_refused() {
    for (text, why) in [
        ("block_scaled_atom(128, K)", Why::ScaleVector),
        ("block_scaled_sfd({32}, K, (8,8,8))", Why::NotStatic),
        ("block_scaled_sfd(32, MN, (8,8))", Why::ProblemRank),
        ("block_scaled_smem_sfa(32, (64,128,32), (128,128,128))", Why::ScaledMma),
        ("block_scaled_smem_sfa(32, (128,128,96), (128,128,384))", Why::ScaledMma),
        ("block_scaled_smem_sfb(64, (128,128,32), (128,128,256))", Why::ScaledMma),
        ("block_scaled_smem_sfa(32, (256,128,32), (128,128,128))", Why::ScaleTile),
        ("block_scaled_smem_sfb(32, (128,128,32), (128,192,128))", Why::ScaleTile),
        ("block_scaled_tmem_sfa(32, (128,128,32), (128,128,192))", Why::ScaleTile),
        ("block_scaled_tmem_sfb(32, (128,256,32), (128,256,8320))", Why::ScaleColumns),
        ("block_scaled_smem_sfb(32, (128,0,32), (128,128,128))", Why::EmptyTile),
        ("block_scaled_smem_sfa(32, (128,128,32), (128,128,{128}))", Why::NotFixed),
        ("block_scaled_smem_sfa(32, (128,32), (128,128,128))", Why::RankMismatch),
        ("block_scaled_smem_sfa(32, (128,8,32), (4611686018427387904,8,128))", Why::Overflow),
        ("blockwise_smem_sfa((1,128,128), K, (128,128,128,2))", Why::RankMismatch),
    ] {
        assert_eq!(eval(text).expect_err(text).why(), why, "{text}");
    }
    assert!(eval("block_scaled_tmem_sfb(32, (128,256,32), (128,256,8192))").is_ok());
    assert_eq!(DynLayout::blockwise_sfa((1, 1, 1), 2, (8, 8, 8)).unwrap_err().why(), Why::NotAMajor);
    assert_eq!(DynLayout::block_scaled_sfd(32, 2, (8, 8, 8)).unwrap_err().why(), Why::NotAMajor);
}
