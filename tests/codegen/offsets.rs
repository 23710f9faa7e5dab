//! Offsets beside the arithmetic that one would write for them: `_hand` in 64 bits, and `_u32` in 32.
//! None can panic. `gpu/probes/offsets.rs` counts the same functions in SASS.

#![no_std]

use core::num::NonZeroU32;
use layout_dsl::prelude::*;

pub type Mixed = Layout!((u32, u32):(u32, 1));
pub type Split = Layout!((u32, u32):(1, u32));
pub type Tiles = Layout!(zipped_divide(Mixed, <128,64>));

#[unsafe(no_mangle)]
pub fn offsets_constant_library() -> i64 {
    layout!((4, (2, 8)):(2, (1, 8))).at(coord!(3, (1, 2)))
}

#[unsafe(no_mangle)]
pub fn offsets_constant_hand() -> i64 {
    23
}

pub fn offsets_constant_u32() -> u32 {
    23
}

#[unsafe(no_mangle)]
pub fn offsets_static_library(row: u32, column: u32) -> i64 {
    layout!((4, (2, 8)):(2, (1, 8))).at((row, column))
}

#[unsafe(no_mangle)]
pub fn offsets_static_hand(row: u32, column: u32) -> i64 {
    i64::from(row) * 2 + i64::from(column % 2) + i64::from(column / 2) * 8
}

pub fn offsets_static_u32(row: u32, column: u32) -> u32 {
    row * 2 + column % 2 + column / 2 * 8
}

#[unsafe(no_mangle)]
pub fn offsets_unranked_library(index: u32) -> i64 {
    layout!((96, 12, 28):(1, 2688, 96)).at(index)
}

#[unsafe(no_mangle)]
pub fn offsets_unranked_hand(index: u32) -> i64 {
    i64::from(index % 96) + i64::from(index / 96 % 12) * 2688 + i64::from(index / 96 / 12) * 96
}

pub fn offsets_unranked_u32(index: u32) -> u32 {
    index % 96 + index / 96 % 12 * 2688 + index / 96 / 12 * 96
}

#[unsafe(no_mangle)]
pub fn offsets_mixed_library(matrix: &Mixed, row: u32, column: u32) -> i64 {
    matrix.at((row, column))
}

#[unsafe(no_mangle)]
pub fn offsets_mixed_hand(pitch: &u32, row: u32, column: u32) -> i64 {
    i64::from(row) * i64::from(*pitch) + i64::from(column)
}

pub fn offsets_mixed_u32(pitch: u32, row: u32, column: u32) -> u32 {
    row * pitch + column
}

#[unsafe(no_mangle)]
pub fn offsets_divided_library(matrix: &Split, index: u32) -> i64 {
    matrix.at(index)
}

#[unsafe(no_mangle)]
pub fn offsets_divided_hand(&[rows, pitch]: &[u32; 2], index: u32) -> i64 {
    let rows = rows.max(1); // as ours does, for an empty layout
    i64::from(index % rows) + i64::from(index / rows) * i64::from(pitch)
}

pub fn offsets_divided_u32(rows: NonZeroU32, pitch: u32, index: u32) -> u32 {
    index % rows + index / rows * pitch
}

#[unsafe(no_mangle)]
pub fn offsets_tiled_library(tiles: &Tiles, r: u32, c: u32, m: u32, n: u32) -> i64 {
    tiles.at(((r, c), (m, n)))
}

/// Aligned to 4 bytes, as a layout's leaves are, so that both sides load them alike.
#[repr(C, packed(4))]
pub struct Pitches(pub u32, pub i64);

#[unsafe(no_mangle)]
pub fn offsets_tiled_hand(&Pitches(pitch, tile_pitch): &Pitches, r: u32, c: u32, m: u32, n: u32) -> i64 {
    i64::from(r) * i64::from(pitch) + i64::from(c) + i64::from(m) * tile_pitch + i64::from(n) * 64
}

pub fn offsets_tiled_u32(pitch: u32, r: u32, c: u32, m: u32, n: u32) -> u32 {
    (m * 128 + r) * pitch + n * 64 + c
}

#[unsafe(no_mangle)]
pub fn offsets_swizzled_library(row: u32, column: u32) -> i64 {
    layout!(Sw<3,3,3> o 0 o (128, 64):(64, 1)).at((row, column))
}

#[unsafe(no_mangle)]
pub fn offsets_swizzled_hand(row: u32, column: u32) -> i64 {
    let offset = i64::from(row) * 64 + i64::from(column);
    offset ^ (offset >> 3 & 0x38)
}

pub fn offsets_swizzled_u32(row: u32, column: u32) -> u32 {
    let offset = row * 64 + column;
    offset ^ (offset >> 3 & 0x38)
}

#[unsafe(no_mangle)]
pub fn offsets_partitioned_library(thread: u32) -> i64 {
    let mine = layout!(partition_S(make_tiled_copy(8, (32,4):(4,1), (1,8):(8,1)), (128,64):(64,1), { thread % 128 }));
    mine.offset.get() + mine.layout.at(coord!(3, 2, 1))
}

#[unsafe(no_mangle)]
pub fn offsets_partitioned_hand(thread: u32) -> i64 {
    let thread = i64::from(thread % 128);
    (thread / 4 + 2 * 32) * 64 + thread % 4 * 8 + 32 + 3
}

pub fn offsets_partitioned_u32(thread: u32) -> u32 {
    let thread = thread % 128;
    (thread / 4 + 2 * 32) * 64 + thread % 4 * 8 + 32 + 3
}

#[unsafe(no_mangle)]
pub fn offsets_staged_library(thread: u32) -> i64 {
    let mine = layout!(partition_D(
        make_tiled_copy(8, (32,4):(4,1), (1,8):(8,1)),
        tile_to_shape(Sw<3,3,3> o 0 o (8,32):(32,1), (128,64)),
        { thread % 128 }
    ));
    mine.layout.at(coord!(0, 2, 1))
}

#[unsafe(no_mangle)]
pub fn offsets_staged_hand(thread: u32) -> i64 {
    let offset = i64::from(thread % 128) * 8 + 2 * 1024 + 4096;
    offset ^ (offset >> 3 & 0x38)
}

pub fn offsets_staged_u32(thread: u32) -> u32 {
    let offset = thread % 128 * 8 + 2 * 1024 + 4096;
    offset ^ (offset >> 3 & 0x38)
}
