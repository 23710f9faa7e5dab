//! Packing scale factors, against formulas for their offsets.

use crate::{grid, numbered, refusal};
use layout_dsl::Why;
use layout_dsl::prelude::*;
use layout_dsl::scale::{self, BlockScaled, Blockwise, K_MAJOR};

/// `offset` takes a scale's row block, k block and batch.
fn check(
    scales: impl Layout,
    [rows, columns, batches]: [i64; 3],
    length: i64,
    offset: impl Fn(i64, i64, i64) -> i64,
) {
    let (data, plain) = (numbered((rows * columns * batches) as usize), layout!((rows, columns, batches)));
    let mut expected = vec![-1; length as usize];
    for ((row, column), batch) in
        (0..batches).flat_map(|batch| grid(rows, columns).map(move |at| (at, batch)))
    {
        expected[offset(row, column, batch) as usize] = plain.at((row, column, batch));
    }
    let mut packed = vec![-1; scale::length(scales)];
    scale::pack(scales, &Tensor::new(&data, plain).unwrap(), &mut packed).unwrap();
    assert_eq!(packed, expected, "{scales}");

    let mut back = vec![-1; data.len()];
    scale::unpack(scales, &packed, &mut Tensor::new(&mut back, plain).unwrap()).unwrap();
    assert_eq!(back, data, "{scales}");
}

fn up(n: i64, divisor: i64) -> i64 {
    (n + divisor - 1) / divisor
}

#[test]
#[cfg_attr(miri, ignore = "slow, and all its accesses are checked")]
fn block_scaled_atoms_are_128_rows_by_4_scales() {
    for (m, k, batches) in [(130, 160, 1), (1, 1, 2), (256, 129, 3), (0, 32, 1)] {
        let formula = |vector| {
            let (down, across) = (up(m, 128), up(k, 4 * vector));
            let offset = move |row: i64, column: i64, batch: i64| {
                512 * (column / 4 + across * (row / 128 + down * batch))
                    + row % 32 * 16
                    + row % 128 / 32 * 4
                    + column % 4
            };
            ([m, up(k, vector), batches], 512 * down * across * batches, offset)
        };
        let (counts, length, offset) = formula(32);
        check(BlockScaled::<32>::tile_atom_to_shape_SFA((m, 7i64, k, batches)), counts, length, offset);
        let (counts, length, offset) = formula(16);
        check(BlockScaled::<16>::tile_atom_to_shape_SFB((7i64, m, k, batches)), counts, length, offset);
    }
}

#[test]
fn blockwise_scales_are_dense() {
    let problem = (5i64, 300i64, 130i64, 2i64);
    let sfa = Blockwise::<1, 128, 128>::tile_atom_to_shape_SFA(problem);
    check(sfa, [5, 2, 2], 20, |row, column, batch| row + 5 * column + 10 * batch);
    let sfb = Blockwise::<1, 128, 128, K_MAJOR>::tile_atom_to_shape_SFB(problem);
    check(sfb, [3, 2, 2], 12, |row, column, batch| 2 * row + column + 6 * batch);
}

#[test]
fn scales_that_do_not_fit_are_refused() {
    let sfa = BlockScaled::<32>::tile_atom_to_shape_SFA((128u32, 8u32, 128u32));
    let data = [1u8; 1024];
    let pack = |rows: u32, columns: u32, length| {
        scale::pack(sfa, &Tensor::new(&data, layout!((rows, columns))).unwrap(), &mut vec![0; length])
    };
    assert_eq!(refusal(pack(128, 4, 511)), Why::BufferTooShort);
    assert_eq!(refusal(pack(129, 4, 512)), Why::TooManyScales);
    assert_eq!(refusal(pack(128, 5, 512)), Why::TooManyScales);
    assert!(pack(1, 1, 512).is_ok());
    assert_eq!(refusal(pack(0, 4, 512)), Why::TooFewScales);

    let plain = Tensor::new(&data, layout!((128, 4))).unwrap();
    let pack = |problem: (u32, u32, u32, u32)| {
        scale::pack(BlockScaled::<32>::tile_atom_to_shape_SFA(problem), &plain, &mut [0; 1024])
    };
    assert_eq!(refusal(pack((129, 8, 128, 1))), Why::TooFewScales);
    assert_eq!(refusal(pack((128, 8, 129, 1))), Why::TooFewScales);
    assert_eq!(refusal(pack((128, 8, 128, 2))), Why::TooFewScales);
    assert_eq!(refusal(pack((0, 8, 128, 1))), Why::TooManyScales);
}
