//! The examples' twins: the same tiles and loop order, with raw pointers and no checks.

/// Copies a tile of `ROWS`×`COLUMNS`, of which `valid` lie inside the matrix, rows fastest.
///
/// # Safety
/// Both pointers must be valid at those elements.
#[inline(always)]
unsafe fn copy_tile<const ROWS: usize, const COLUMNS: usize>(
    (from, from_strides): (*const f32, [usize; 2]),
    (to, to_strides): (*mut f32, [usize; 2]),
    valid: [usize; 2],
) {
    let copy = |rows, columns| {
        for j in 0..columns {
            for i in 0..rows {
                // SAFETY: the caller's promise.
                unsafe {
                    *to.add(i * to_strides[0] + j * to_strides[1]) =
                        *from.add(i * from_strides[0] + j * from_strides[1]);
                }
            }
        }
    };
    // Constant bounds let the compiler unroll.
    if valid == [ROWS, COLUMNS] { copy(ROWS, COLUMNS) } else { copy(valid[0], valid[1]) }
}

/// # Safety
/// `source` must be a row-major `rows`×`columns` matrix, and `target` as long.
pub unsafe fn transpose<const ROWS: usize, const COLUMNS: usize>(
    source: *const f32,
    target: *mut f32,
    [rows, columns]: [usize; 2],
) {
    for j in (0..columns).step_by(COLUMNS) {
        for i in (0..rows).step_by(ROWS) {
            let valid = [ROWS.min(rows - i), COLUMNS.min(columns - j)];
            // SAFETY: the valid part of the tile is inside both matrices.
            unsafe {
                let from = (source.add(i * columns + j), [columns, 1]);
                copy_tile::<ROWS, COLUMNS>(from, (target.add(j * rows + i), [1, rows]), valid);
            }
        }
    }
}

/// # Safety
/// `a`, `b` and `c` must be column-major matrices of `m`×`k`, `n`×`k` and `m`×`n`.
pub unsafe fn gemm<const BM: usize, const BN: usize, const BK: usize>(
    a: *const f32,
    b: *const f32,
    c: *mut f32,
    [m, n, k]: [usize; 3],
) {
    let (mut a_tile, mut b_tile) = ([[0f32; BM]; BK], [[0f32; BN]; BK]);
    for j in (0..n).step_by(BN) {
        for i in (0..m).step_by(BM) {
            let (rows, columns) = (BM.min(m - i), BN.min(n - j));
            let mut sums = [[0f32; BM]; BN];
            for l in (0..k).step_by(BK) {
                let depth = BK.min(k - l);
                if [rows, depth] != [BM, BK] {
                    a_tile = [[0.0; BM]; BK];
                }
                if [columns, depth] != [BN, BK] {
                    b_tile = [[0.0; BN]; BK];
                }
                // SAFETY: the valid part of each tile is inside its matrix.
                unsafe {
                    let (to_a, to_b) = (a_tile.as_mut_ptr().cast(), b_tile.as_mut_ptr().cast());
                    copy_tile::<BM, BK>((a.add(i + m * l), [1, m]), (to_a, [1, BM]), [rows, depth]);
                    copy_tile::<BN, BK>((b.add(j + n * l), [1, n]), (to_b, [1, BN]), [columns, depth]);
                }
                for (index, column) in sums.iter_mut().enumerate() {
                    for (a_column, b_column) in a_tile.iter().zip(&b_tile) {
                        for (sum, a) in column.iter_mut().zip(a_column) {
                            *sum += a * b_column[index];
                        }
                    }
                }
            }
            // SAFETY: as above.
            unsafe {
                copy_tile::<BM, BN>(
                    (sums.as_ptr().cast(), [1, BM]),
                    (c.add(i + m * j), [1, m]),
                    [rows, columns],
                )
            };
        }
    }
}
