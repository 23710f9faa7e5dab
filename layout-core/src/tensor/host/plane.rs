//! The two innermost loops of a copy in memory's order.
//!
//! The loops are `while`s and the accesses are `*`s, since those make no calls in a debug build.

use super::nest::Loop;
use core::mem::MaybeUninit;

/// The blocks of a transposing copy, along the target's lines and across them. One stays in the cache.
const ALONG: i64 = 128;
const ACROSS: i64 = 64;

/// Shorter lines do not repay a loop of their own.
const LONG: i64 = 8;

/// Where a copy reads and where it writes.
pub struct Ends<T>(pub *const T, pub *mut T);

impl<T> Ends<T> {
    #[inline(always)]
    pub fn moved(&self, steps: i64, strides: [i64; 2]) -> Self {
        Ends(
            self.0.wrapping_offset(steps.wrapping_mul(strides[0]) as isize),
            self.1.wrapping_offset(steps.wrapping_mul(strides[1]) as isize),
        )
    }
}

/// Copies the elements that the loops reach from `ends`.
///
/// # Safety
/// They must be valid to read and to write, and none that is written be read.
pub unsafe fn copy_plane<T: Copy>(ends: Ends<T>, [inner, outer]: [Loop; 2]) {
    let transposes = outer.strides[0] != 0 && outer.strides[0].abs() < inner.strides[0].abs();
    // SAFETY: the caller's promise, and the blocks make up the plane.
    unsafe {
        if !transposes && (inner.turns >= LONG || outer.turns < LONG) {
            return by_lines(ends, inner, outer);
        }
        let [inner, outer] = if transposes { [inner, outer] } else { [outer, inner] };
        for across in 0..(outer.turns - 1) / ACROSS + 1 {
            let ends = ends.moved(across * ACROSS, outer.strides);
            let outer = Loop { turns: ACROSS.min(outer.turns - across * ACROSS), ..outer };
            for along in 0..(inner.turns - 1) / ALONG + 1 {
                let ends = ends.moved(along * ALONG, inner.strides);
                by_squares(ends, Loop { turns: ALONG.min(inner.turns - along * ALONG), ..inner }, outer);
            }
        }
    }
}

/// # Safety
/// As for `copy_plane`.
#[inline]
unsafe fn by_lines<T: Copy>(ends: Ends<T>, inner: Loop, outer: Loop) {
    let is_long = inner.turns >= LONG;
    let mut line = 0;
    while line < outer.turns {
        let Ends(from, to) = ends.moved(line, outer.strides);
        // SAFETY: the caller's promise. Nothing else reaches the line while it is a slice.
        unsafe {
            match inner.strides {
                [1, 1] if is_long => from.copy_to_nonoverlapping(to, inner.turns as usize),
                [0, 1] if is_long => {
                    let line = core::slice::from_raw_parts_mut(to.cast(), inner.turns as usize);
                    line.fill(MaybeUninit::new(*from));
                }
                [read, written] => {
                    let mut n = 0;
                    while n < inner.turns {
                        *to.offset((n * written) as isize) = *from.offset((n * read) as isize);
                        n += 1;
                    }
                }
            }
        }
        line += 1;
    }
}

/// Transposes squares of 4×4, which become vector loads, shuffles and vector stores.
///
/// # Safety
/// As for `copy_plane`.
#[inline]
unsafe fn by_squares<T: Copy>(ends: Ends<T>, inner: Loop, outer: Loop) {
    let has_vectors = const { size_of::<T>() <= 8 } && inner.strides[1] == 1 && outer.strides[0] == 1;
    let [length, lines] = if has_vectors { [inner.turns & !3, outer.turns & !3] } else { [0; 2] };
    let (read, written) = (inner.strides[0] as isize, outer.strides[1] as isize);
    // SAFETY: the caller's promise. The squares and the two margins make up the block.
    unsafe {
        let mut line = 0;
        while line < lines {
            let mut n = 0;
            while n < length {
                let from = ends.0.offset(n as isize * read + line as isize);
                let to = ends.1.offset(line as isize * written + n as isize);
                let a = *from.cast::<[T; 4]>();
                let b = *from.offset(read).cast::<[T; 4]>();
                let c = *from.offset(2 * read).cast::<[T; 4]>();
                let d = *from.offset(3 * read).cast::<[T; 4]>();
                *to.cast() = [a[0], b[0], c[0], d[0]];
                *to.offset(written).cast() = [a[1], b[1], c[1], d[1]];
                *to.offset(2 * written).cast() = [a[2], b[2], c[2], d[2]];
                *to.offset(3 * written).cast() = [a[3], b[3], c[3], d[3]];
                n += 4;
            }
            line += 4;
        }
        if length < inner.turns {
            let margin = Loop { turns: inner.turns - length, ..inner };
            by_lines(ends.moved(length, inner.strides), Loop { turns: lines, ..outer }, margin);
        }
        by_lines(ends.moved(lines, outer.strides), inner, Loop { turns: outer.turns - lines, ..outer });
    }
}
