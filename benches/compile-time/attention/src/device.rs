//! What the kernel needs of the GPU.

use core::arch::{asm, nvptx};
pub use layout_dsl::nvptx::{
    SharedMemory, commit_copies, copy_async, gemm, load_matrices, round_to_f16, store_matrices,
    wait_for_copies,
};

/// # Safety
/// The whole block must reach the same call.
#[inline(always)]
pub unsafe fn sync_threads() {
    // SAFETY: the caller's promise.
    unsafe { nvptx::_syncthreads() }
}

/// The value of the lane whose number differs from this one's in the bits of `mask`.
///
/// # Safety
/// The whole warp must reach the same call.
#[inline(always)]
pub unsafe fn shuffle_xor(value: f32, mask: u32) -> f32 {
    let other;
    // SAFETY: the caller's promise.
    unsafe {
        asm!("shfl.sync.bfly.b32 {}, {}, {}, 31, -1;", out(reg32) other, in(reg32) value, in(reg32) mask, options(nostack));
    }
    other
}

/// `core` has no exponential.
#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    let y;
    // SAFETY: it touches only its registers.
    unsafe { asm!("ex2.approx.ftz.f32 {}, {};", out(reg32) y, in(reg32) x, options(pure, nomem, nostack)) };
    y
}

/// `a * b + c` in one instruction, which rustc never makes of the two operators.
#[inline(always)]
pub fn fma(a: f32, b: f32, c: f32) -> f32 {
    let y;
    // SAFETY: it touches only its registers.
    unsafe {
        asm!("fma.rn.f32 {}, {}, {}, {};", out(reg32) y, in(reg32) a, in(reg32) b, in(reg32) c, options(pure, nomem, nostack));
    }
    y
}
