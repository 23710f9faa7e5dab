//! What `#[kernel]` expands to, and what the launcher needs of the executor.

use crate::typed::engine::ensure;

pub use crate::device::kernel::parameter::{Carved, SharedParameter};
#[cfg(not(target_arch = "nvptx64"))]
pub use crate::device::{
    cpu::{Region, Report, Shape, Space, Traffic, run, tma::EncodedMap},
    failure::{Cause, Error},
};

/// A list of parameters' tails. Each is whole words, so they lie end to end.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Tails<First, Rest>(pub First, pub Rest);

/// The macro calls it at each parameter, where rustc then shows what is wrong with that.
#[inline(always)]
pub fn must_be_parameter<P: crate::device::kernel::Parameter>() {
    P::CHECKED
}

#[track_caller]
pub const fn threads([x, y, z]: [i128; 3]) -> [u32; 3] {
    let fits = x > 0 && y > 0 && z > 0 && z <= 64 && x.saturating_mul(y).saturating_mul(z) <= 1024;
    ensure(fits, "a block has 1 to 1024 threads, and at most 64 along z");
    [x as u32, y as u32, z as u32]
}

/// The bytes that a kernel asks for by number come first, and then its `#[shared]` parameters.
#[track_caller]
pub const fn shared_bytes(by_number: i128, mut rooms: &[[usize; 2]]) -> u32 {
    let mut bytes = by_number;
    while let ([[size, alignment], rest @ ..], 0..=0x7fff_ffff) = (rooms, bytes) {
        (bytes, rooms) = ((bytes as usize).next_multiple_of(*alignment) as i128 + *size as i128, rest);
    }
    ensure(0 <= bytes && bytes <= i32::MAX as i128, "a block's shared memory must be from 0 to 2 GiB");
    bytes as u32
}

#[track_caller]
pub const fn cluster(blocks: i128, [x, y, z]: [u32; 3]) -> u32 {
    ensure(
        blocks == 1 || 1 < blocks && blocks <= 8 && x * y * z % 32 == 0,
        "a cluster has 1 to 8 blocks, of whole warps",
    );
    blocks as u32
}

/// Lets the optimiser drop the checks of a thread's number.
///
/// # Safety
/// The block must have these extents.
#[cfg(target_arch = "nvptx64")]
#[inline(always)]
pub unsafe fn assume_threads(extents: [u32; 3]) {
    use crate::device::kernel::{block_size, thread_index};
    let (index, size) = (thread_index(), block_size());
    macro_rules! axes {
        ($($axis:literal)*) => {$(
            // SAFETY: the caller's promise.
            unsafe {
                core::hint::assert_unchecked(size[$axis] == extents[$axis]);
                core::hint::assert_unchecked(index[$axis] < extents[$axis]);
            }
        )*};
    }
    axes!(0 1 2);
}

/// Where a GPU leaves the place of a panic. It is in the host's memory, which outlives the trap.
#[repr(C)]
pub struct PanicRecord {
    /// Written last. It is 0 until there has been a panic.
    pub line: u32,
    pub length: u32,
    /// The end of the file's name.
    pub file: [u8; 248],
}

/// The launcher points this at its record. The first thread to panic leaves a 1 in its place.
#[cfg(target_arch = "nvptx64")]
#[unsafe(export_name = "layout_dsl_panic_record")]
static PANIC_RECORD: core::sync::atomic::AtomicPtr<PanicRecord> =
    core::sync::atomic::AtomicPtr::new(core::ptr::null_mut());

/// The panic handler of the kernels that `layout-build` compiles.
#[cfg(target_arch = "nvptx64")]
#[inline(always)]
pub fn end_launch(panic: &core::panic::PanicInfo) -> ! {
    let record =
        PANIC_RECORD.swap(core::ptr::without_provenance_mut(1), core::sync::atomic::Ordering::Relaxed);
    // SAFETY: only one thread gets the record, and it stays within it.
    unsafe {
        if record.addr() == 1 {
            // A trap here could cut short the thread that is writing.
            core::arch::asm!("exit; // sm_20 and PTX 3.2", options(noreturn, nostack));
        } else if let Some(place) = panic.location().filter(|_| !record.is_null()) {
            let file = place.file().as_bytes();
            let (end, mut n) = (file.get_unchecked(file.len().saturating_sub(248)..), 0u32);
            while n < end.len() as u32 {
                // Every kernel that can panic has this loop, so neither compiler is to unroll it.
                core::arch::asm!(".pragma \"nounroll\"; mov.b32 {0}, {0}; // sm_20 and PTX 3.2", inout(reg32) n, options(nomem, nostack));
                *(&raw mut (*record).file).cast::<u8>().add(n as usize) = *end.get_unchecked(n as usize);
                n += 1;
            }
            ((*record).length, (*record).line) = (n, place.line());
            core::arch::asm!("membar.sys; // sm_20 and PTX 3.2", options(nostack));
        }
        core::arch::nvptx::trap()
    }
}
