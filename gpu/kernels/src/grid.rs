//! Where a thread is, and waiting for the others.

use core::arch::nvptx;

/// `threadIdx.x`.
#[inline(always)]
pub fn thread() -> u32 {
    // SAFETY: it reads a special register.
    unsafe { nvptx::_thread_idx_x() }
}

/// `(blockIdx.x, blockIdx.y)`.
#[inline(always)]
pub fn block() -> (u32, u32) {
    // SAFETY: it reads special registers.
    unsafe { (nvptx::_block_idx_x(), nvptx::_block_idx_y()) }
}

/// Waits for the whole block.
///
/// # Safety
/// Every thread of the block must reach the same call.
#[doc(alias("__syncthreads", "bar.sync", "barrier"))]
#[inline(always)]
pub unsafe fn sync_threads() {
    // SAFETY: the caller's promise.
    unsafe { nvptx::_syncthreads() }
}
