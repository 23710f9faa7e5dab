//! Ascend's layouts beside the arithmetic that one would write for them.

#![no_std]

use layout_dsl::ascend::{Ascend, Matrix, nZ, zN};
use layout_dsl::prelude::*;

#[unsafe(no_mangle)]
pub fn ascend_offset_library(matrix: &Matrix<i16, zN, u32, u32>, i: u32, j: u32) -> i64 {
    matrix.at((i, j))
}

/// Aligned to 4 bytes, as a layout's leaves are, so that both sides load it alike.
#[repr(C, packed(4))]
pub struct Stride(pub i64);

#[unsafe(no_mangle)]
pub fn ascend_offset_hand(&Stride(column_stride): &Stride, i: u32, j: u32) -> i64 {
    i64::from(i % 16) * 16 + i64::from(i / 16) * 256 + i64::from(j % 16) + i64::from(j / 16) * column_stride
}

fn select<L: Layout>(_: L, if_zn: u32, if_nz: u32) -> u32 {
    match const { (Ascend::<i8>::is_layout::<zN, L>(), Ascend::<i8>::is_layout::<nZ, L>()) } {
        (true, _) => if_zn,
        (_, true) => if_nz + 1,
        _ => 0,
    }
}

#[unsafe(no_mangle)]
pub fn ascend_predicate_library(matrix: &Matrix<i8, nZ, u32, u32>, a: u32, b: u32) -> u32 {
    select(*matrix, a, b)
}

#[unsafe(no_mangle)]
pub fn ascend_predicate_hand(_: &i64, _: u32, b: u32) -> u32 {
    b + 1
}
