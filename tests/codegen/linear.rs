//! Static linear layouts beside the shifts and XORs that one would write for them.

#![no_std]

use layout_dsl::prelude::*;

#[unsafe(no_mangle)]
pub fn linear_swizzle_library(row: u32, column: u32) -> u32 {
    let [offset] = layout!(to_linear(Sw<3,3,3> o (128, 64):(64, 1))).at([row, column]);
    offset
}

#[unsafe(no_mangle)]
pub fn linear_swizzle_hand(row: u32, column: u32) -> u32 {
    (row << 6) ^ ((row & 7) << 3) ^ column
}

#[unsafe(no_mangle)]
pub fn linear_blocked_library(register: u32, lane: u32, warp: u32) -> [u32; 2] {
    layout!(blocked((1, 4), (8, 4), (4, 1), (1, 0), (64, 64))).at([register, lane, warp, 0])
}

#[unsafe(no_mangle)]
pub fn linear_blocked_hand(register: u32, lane: u32, warp: u32) -> [u32; 2] {
    [
        (lane >> 2) ^ (warp << 3) ^ ((register & 16) << 1),
        (register & 3) ^ ((lane & 3) << 2) ^ ((register & 12) << 2),
    ]
}

#[unsafe(no_mangle)]
pub fn linear_block_load_library(register: u32, lane: u32, warp: u32) -> [u32; 2] {
    layout!(subgroup_2d_block((8, 4), (32, 16), 2, (1, 0), 2, 16, (256, 32))).at([register, lane, warp, 0])
}

#[unsafe(no_mangle)]
pub fn linear_block_load_hand(register: u32, lane: u32, warp: u32) -> [u32; 2] {
    [(register & 31) ^ ((warp >> 2) << 5), lane ^ ((register >> 5) << 4)]
}

#[unsafe(no_mangle)]
pub fn linear_shared_library(register: u32, lane: u32, warp: u32) -> u32 {
    let registers = layout!(blocked((1, 8), (4, 8), (4, 1), (1, 0), (16, 64)));
    let shared = layout!(swizzled_shared(8, 1, 8, (1, 0), (16, 64)));
    let [offset, _] = registers.invert_and_compose(shared).at([register, lane, warp, 0]);
    offset
}

#[unsafe(no_mangle)]
pub fn linear_shared_hand(register: u32, lane: u32, warp: u32) -> u32 {
    let base = ((warp << 8) ^ ((warp & 1) << 5)) ^ ((lane << 3) ^ (lane & 24));
    base + register
}

fn shared_offset(registers: impl Linear, shared: impl Linear, register: u32, thread: u32) -> u32 {
    let offsets = layout!(reshape_ins(invert_and_compose(registers, shared), (register, thread), (8, 128)));
    let [offset, _] = offsets.apply([register % 8, thread % 128]);
    offset
}

#[unsafe(no_mangle)]
pub fn linear_generic_checked_library(register: u32, thread: u32) -> u32 {
    let registers = layout!(blocked((1, 8), (4, 8), (4, 1), (1, 0), (16, 64)));
    shared_offset(registers, layout!(swizzled_shared(8, 1, 8, (1, 0), (16, 64))), register, thread)
}

#[unsafe(no_mangle)]
pub fn linear_generic_checked_hand(register: u32, thread: u32) -> u32 {
    let base = ((thread & 127) << 3) ^ (thread & 56);
    base + (register & 7)
}

#[unsafe(no_mangle)]
pub fn linear_gray_library(index: u64) -> u64 {
    layout!(linear(i(1, 3, 6, 12, 24, 48, 96, 192))).at::<_, 1, 1>([index])[0]
}

#[unsafe(no_mangle)]
pub fn linear_gray_hand(index: u64) -> u64 {
    index ^ (index >> 1)
}

#[unsafe(no_mangle)]
pub fn linear_dense_library(index: u32) -> u32 {
    layout!(linear(i(91, 77, 127), out(x(128)))).at_dim([index], 0)
}

#[unsafe(no_mangle)]
pub fn linear_dense_hand(index: u32) -> u32 {
    let bit = |j: u32| ((index >> j) & 1).wrapping_neg();
    (bit(0) & 91) ^ (bit(1) & 77) ^ (bit(2) & 127)
}
