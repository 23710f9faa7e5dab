//! The kernel of `docs/gpu.md`, word for word; the launcher's tests hold the two the same.

use crate::grid::{block, thread};
use crate::parameters::Halves;
use layout_dsl::{Multiple, launch::Argument, prelude::*};

type Matrix = Layout!((u32, Multiple<8>):(Multiple<8>, 1));

unsafe fn double_tile(from: *const u16, to: *mut u16, matrix: Matrix, (x, y): (u32, u32), thread: u32) {
    // SAFETY: the host has checked both buffers, and threads own disjoint elements.
    let (source, target) = unsafe {
        let source = Tensor::from_ptr(from, matrix).assume_aligned::<16>();
        (source, Tensor::from_mut_ptr(to, matrix).assume_aligned::<16>())
    };
    let threads = layout!(make_tiled_copy(8, (16,8):(8,1), (1,8):(8,1)));
    let source = source.ragged_tile(shape!(64, 64), (y, x)).partition_S(threads, thread);
    let mut target = target.ragged_tile(shape!(64, 64), (y, x)).partition_D(threads, thread);

    let mut values = fragment(source.layout(), 0);
    copy(&source, &mut values); // 16 bytes at a time, with one test of the edge for each
    copy(&values.map(|x| 2 * x), &mut target);
}

/// # Safety
/// Launch a block of 128 threads for each tile, x along the columns. The two buffers must be
/// distinct, 16-byte aligned, and hold `matrix`.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn double(from: *const u16, to: *mut u16, matrix: Argument<Halves>) {
    // SAFETY: the launch's promises.
    unsafe { double_tile(from, to, matrix.layout(), block(), thread()) }
}
