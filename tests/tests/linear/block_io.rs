//! Intel's 2D block instructions, against the extension's steps carried out on a table of cells.

use crate::random::inputs;
use layout_dsl::Why;
use layout_dsl::linear::BlockOperation::{self, *};
use layout_dsl::linear::{BlockIo, BlockRegion, Subgroup2DBlock};

type Cell = Option<[i64; 2]>;

/// Pads, packs or transposes, and deals. Gives each lane's registers.
fn by_the_steps(io: &BlockIo) -> Vec<Vec<Cell>> {
    let ([height, width], lanes) = (io.block, io.lanes as usize);
    let padded = |size: i64| (size as u64).next_power_of_two() as i64;
    let mut held = vec![Vec::new(); lanes];
    for block in 0..io.count {
        let cell = |row, column| (row < height && column < width).then_some([row, block * width + column]);
        let packed = if io.operation == LoadTransform { 4 / io.element_bytes } else { 1 };
        let rows: Vec<Vec<Vec<Cell>>> = match io.operation {
            LoadTranspose => {
                (0..width).map(|x| (0..padded(height)).map(|y| vec![cell(y, x)]).collect()).collect()
            }
            _ => (0..height)
                .step_by(packed as usize)
                .map(|y| (0..padded(width)).map(|x| (y..y + packed).map(|y| cell(y, x)).collect()).collect())
                .collect(),
        };
        let sets = rows.iter().flat_map(|row| row.chunks(row.len().div_ceil(lanes)));
        sets.zip((0..lanes).cycle()).for_each(|(set, lane)| held[lane].extend(set.concat()));
        let registers = held[0].len();
        held.iter_mut().for_each(|lane| lane.resize(registers, None));
    }
    held
}

fn instructions(sides: &[i64], counts: &[i64], lanes: &[i64]) -> Vec<BlockIo> {
    let mut all = Vec::new();
    for operation in [Load, LoadTransform, LoadTranspose, Store, Prefetch] {
        for (element_bytes, &count) in
            [1, 2, 4, 8].into_iter().flat_map(|bytes| counts.iter().map(move |count| (bytes, count)))
        {
            for block in sides.iter().flat_map(|&height| sides.iter().map(move |&width| [height, width])) {
                all.extend(lanes.iter().map(|&lanes| BlockIo {
                    operation,
                    element_bytes,
                    block,
                    count,
                    lanes,
                }));
            }
        }
    }
    all
}

#[test]
fn registers_hold_what_the_extensions_steps_put_there() {
    let (mut linear, mut padded) = (0, 0);
    for io in instructions(&[1, 3, 4, 6, 8], &[1, 2, 3], &[4, 16])
        .iter()
        .filter(|io| !matches!(io.operation, Store | Prefetch))
    {
        let is_allowed = io.block[1] * io.element_bytes % 4 == 0
            && (io.operation != LoadTransform || io.element_bytes < 4);
        assert_eq!(io.registers().is_ok(), is_allowed, "{io:?}");
        if !is_allowed {
            assert!(io.layout().is_err() && io.element(0, 0).is_err());
            continue;
        }
        let held = by_the_steps(io);
        assert_eq!(io.registers(), Ok(held[0].len() as i64), "{io:?}");
        for (lane, registers) in (0..).zip(&held) {
            assert!(
                (0..).zip(registers).all(|(register, &cell)| io.element(register, lane) == Ok(cell)),
                "{io:?}"
            );
        }
        assert!(io.element(held[0].len() as i64, 0).is_err() && io.element(0, io.lanes).is_err());
        let Ok(layout) = io.layout() else { continue };
        assert_eq!(layout.in_size("register"), io.registers().ok());
        for input in inputs(&layout) {
            let at = layout.apply(&input);
            let is_inside = at[0] < io.block[0] && at[1] < io.block[1] * io.count;
            assert_eq!(
                is_inside.then_some([at[0], at[1]]),
                held[input[1] as usize][input[0] as usize],
                "{io:?}"
            );
            padded += i32::from(!is_inside);
        }
        linear += 1;
    }
    assert!(linear > 200 && padded > 200, "{linear} layouts, {padded} cells of padding");
}

#[test]
fn the_backend_takes_opencls_blocks_that_fill_the_lanes() {
    for io in instructions(&[1, 2, 4, 8, 16, 32, 64], &[1, 2, 4, 8], &[16]) {
        let BlockIo { operation, element_bytes: bytes, block: [height, width], count, .. } = io;
        if operation.check(bytes, io.block, count).is_ok() {
            assert_eq!(io.verify().is_ok(), height * width >= 16 || operation == Prefetch, "{io:?}");
        }
        if io.verify().is_ok() {
            assert!(height <= 32 && bytes * width * count <= 64, "{io:?}");
            assert!(operation == Prefetch || io.layout().unwrap().is_invertible(), "{io:?}");
        }
        let encoding = Subgroup2DBlock {
            warps_per_cta: [1, 1],
            instr_shape: io.block,
            num_blocks: count,
            order: [1, 0],
            k_width: bytes,
            threads_per_warp: 16,
        };
        assert!(
            encoding.check_block_size(operation).is_err() || encoding.verify().is_ok() && io.verify().is_ok(),
            "{io:?}"
        );
    }
}

#[test]
fn each_limit_of_the_backend_is_reached_and_not_passed() {
    let verify = |operation: BlockOperation, (element_bytes, block, count)| {
        BlockIo { operation, element_bytes, block, count, lanes: 16 }.verify()
    };
    for (operation, last, past, shown) in [
        (Load, (2, [32, 16], 1), (2, [64, 16], 1), "block_load(height = 64)"),
        (Load, (2, [8, 16], 1), (2, [8, 12], 1), "block_load(width = 12)"),
        (Load, (1, [8, 4], 4), (1, [8, 4], 8), "block_load(count = 8)"),
        (Load, (4, [8, 4], 2), (4, [8, 4], 4), "block_load(count = 4)"),
        (Load, (8, [8, 4], 1), (8, [8, 4], 2), "block_load(count = 2)"),
        (Prefetch, (4, [8, 4], 4), (4, [8, 8], 4), "block_prefetch(count = 4)"),
        (LoadTransform, (1, [4, 16], 1), (1, [2, 16], 1), "block_load_transform(height = 2)"),
        (LoadTranspose, (4, [16, 8], 1), (2, [16, 8], 1), "block_load_transpose(bytes = 2)"),
        (LoadTranspose, (4, [16, 8], 1), (4, [16, 16], 1), "block_load_transpose(width = 16)"),
        (LoadTranspose, (8, [8, 4], 1), (8, [16, 4], 1), "block_load_transpose(height = 16)"),
        (Store, (2, [8, 16], 1), (2, [16, 16], 1), "block_store(height = 16)"),
        (Store, (2, [8, 16], 1), (2, [8, 16], 2), "block_store(count = 2)"),
        (Store, (1, [8, 4], 1), (1, [8, 2], 1), "block_store(width = 2)"),
        (Store, (1, [8, 4], 1), (0, [i64::MIN, i64::MAX], -1), "block_store(bytes = 0)"),
    ] {
        assert_eq!(verify(operation, last), Ok(()), "{shown}");
        assert!(verify(operation, past).unwrap_err().to_string().starts_with(shown), "{shown}");
    }
}

#[test]
fn a_region_keeps_the_rules_of_pitch_and_alignment() {
    const MOST: i64 = 1 << 24;
    for element_bytes in [1, 2, 4, 8] {
        let io = BlockIo { operation: Load, element_bytes, block: [8, 8], count: 1, lanes: 16 };
        let fine = BlockRegion { address: u64::MAX - 63, width: 72, height: 1, pitch: MOST };
        let takes = |region, corner| io.check_region(&region, corner).is_ok();
        for n in (-4..100).chain(MOST - 16..MOST + 17).chain([i64::MIN, i64::MAX, 1 << 31]) {
            assert_eq!(takes(BlockRegion { address: n as u64, ..fine }, [0, 0]), n % 64 == 0);
            assert_eq!(
                takes(BlockRegion { width: n, ..fine }, [0, 0]),
                (64..=MOST).contains(&n) && n % element_bytes.max(4) == 0
            );
            assert_eq!(takes(BlockRegion { height: n, ..fine }, [0, 0]), (1..=MOST).contains(&n));
            assert_eq!(
                takes(BlockRegion { pitch: n, ..fine }, [0, 0]),
                (72..=MOST).contains(&n) && n % 16 == 0
            );
            assert_eq!(takes(fine, [n, 0]), i32::try_from(n).is_ok());
            assert_eq!(takes(fine, [0, n]), i32::try_from(n).is_ok() && n * element_bytes % 4 == 0);
        }
        assert_eq!(
            io.check_region(&BlockRegion { pitch: 88, ..fine }, [0, 0]).unwrap_err().why(),
            Why::ParameterMultiple
        );
    }
}
