//! Reductions over threads.

use super::{block_size, lane, shuffle_xor, sync_threads, warp};
use crate::device::nvptx::Shared;
use crate::element::Plain;
use crate::tensor::{Storage, StorageMut};

#[cfg(target_arch = "nvptx64")]
core::arch::global_asm!(".shared .align 16 .b8 layout_dsl_partial_results[512];");

/// Combines the values of the lanes whose numbers differ only in the bits of `lanes`.
#[inline(always)]
#[track_caller]
pub(super) fn butterfly<T: Plain>(mut value: T, lanes: u32, combine: &impl Fn(T, T) -> T) -> T {
    macro_rules! steps {
        ($($mask:literal)*) => {$(
            if lanes & $mask != 0 {
                value = combine(value, shuffle_xor(value, $mask));
            }
        )*};
    }
    steps!(16 8 4 2 1);
    value
}

/// Combines the `value`s of the warp, in five shuffles, and gives the result to each lane.
///
/// If `combine` is commutative, all lanes get the same bits, and a CPU those of a GPU.
#[doc(alias("WarpReduce", "warp_reduce"))]
#[inline(always)]
#[track_caller]
pub fn reduce_warp<T: Plain>(value: T, combine: impl Fn(T, T) -> T) -> T {
    butterfly(value, 31, &combine)
}

/// The same over the block, which must be whole warps.
///
/// With more than one warp it takes two barriers, and 512 bytes of shared memory that the library provides.
#[doc(alias("BlockReduce", "block_reduce"))]
#[inline(always)]
#[track_caller]
pub fn reduce_block<T: Plain>(value: T, combine: impl Fn(T, T) -> T) -> T {
    let [x, y, z] = block_size();
    assert!((x * y * z).is_multiple_of(32), "`reduce_block` needs a block of whole warps");
    let (of_warp, warps) = (butterfly(value, 31, &combine), i64::from(x * y * z / 32));
    if warps == 1 {
        return of_warp;
    }
    // SAFETY: there is room for 32 values of 16 bytes, and the barriers part their writes from their reads.
    unsafe {
        let mut results = Shared::<T>::at(partial_results());
        if lane() == 0 {
            results.store(warp().into(), of_warp);
        }
        sync_threads();
        let total = (1..warps).fold(results.load(0), |total, warp| combine(total, results.load(warp)));
        sync_threads();
        total
    }
}

#[inline(always)]
fn partial_results() -> u32 {
    on_cpu!(cpu::DYNAMIC_START - 512);
    let address: u32;
    // SAFETY: it takes an address and touches no memory.
    unsafe {
        ptx!(needs!(anything), "mov.u32 {}, layout_dsl_partial_results;", out(reg32) address, options(pure, nomem, nostack))
    };
    address
}
