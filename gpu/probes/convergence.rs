//! Each warp-wide instruction, once, in each shape of control flow that tempts a compiler to copy it
//! into the arms of a branch. Threads that take different arms would then wait at different copies.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx)]

use core::arch::{asm, global_asm, nvptx};
use layout_dsl::atom::{SM75_U32x4_LDSM_N, SM80_16x8x16_F32F16F16F32_TN, SM90_U32x4_STSM_N};
use layout_dsl::nvptx::{SharedMemory, gemm, load_matrices, store_matrices};
use layout_dsl::{element::F16, prelude::*};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: a trap only ends the launch.
    unsafe { nvptx::trap() }
}

macro_rules! probe {
    ($instruction:literal, $issue:ident, $shape:ident, |$data:ident, $thread:ident, $count:ident| $body:block) => {
        global_asm!(concat!(
            "// warp-wide of ",
            stringify!($issue),
            "_",
            stringify!($shape),
            ": 1 ",
            $instruction
        ));

        #[unsafe(export_name = concat!(stringify!($issue), "_", stringify!($shape)))]
        #[allow(unused_variables)]
        unsafe extern "ptx-kernel" fn $shape($data: *mut u32, $count: u32) {
            // SAFETY: it is never launched.
            unsafe {
                let $thread = nvptx::_thread_idx_x();
                $body
            }
        }
    };
}

macro_rules! instructions {
    ($($instruction:literal $issue:ident $body:block)*) => {$(
        mod $issue {
            use super::*;

            #[inline(always)]
            unsafe fn issue() {
                // SAFETY: it is never launched.
                unsafe { $body }
            }

            unsafe fn helper(data: *mut u32, thread: u32) {
                // SAFETY: it is never launched.
                unsafe {
                    issue();
                    *data.add(thread as usize + 2) += thread;
                }
            }

            probe!($instruction, $issue, after_a_branch, |data, thread, count| {
                if thread == 0 {
                    *data = 1;
                }
                issue();
            });
            probe!($instruction, $issue, between_equal_branches, |data, thread, count| {
                if thread == 0 {
                    *data = 1;
                }
                issue();
                if thread == 0 {
                    *data.add(1) = 2;
                }
            });
            probe!($instruction, $issue, between_nested_ranges, |data, thread, count| {
                if thread < 16 {
                    *data = 1;
                }
                issue();
                if thread < 32 {
                    *data.add(1) = 2;
                }
            });
            probe!($instruction, $issue, between_matches, |data, thread, count| {
                let mark = |role| match role {
                    0 => *data += 1,
                    1 => *data.add(1) ^= count,
                    _ => {}
                };
                mark(thread % 3);
                issue();
                mark(thread % 3);
            });
            probe!($instruction, $issue, in_a_helper, |data, thread, count| {
                if thread == 0 {
                    *data = 1;
                }
                helper(data, thread);
            });
            probe!($instruction, $issue, under_a_flag, |data, thread, count| {
                let mut has_written = false;
                if thread < count {
                    *data = 1;
                    has_written = true;
                }
                issue();
                if has_written {
                    *data.add(1) = 2;
                }
            });
            probe!($instruction, $issue, under_an_option, |data, thread, count| {
                let value = if thread < count { Some(*data.add(thread as usize)) } else { None };
                issue();
                if let Some(value) = value {
                    *data.add(thread as usize + 1) = value;
                }
            });
            probe!($instruction, $issue, in_a_loop, |data, thread, count| {
                while data.read_volatile() != count {
                    if thread == 0 {
                        *data.add(1) += 1;
                    }
                    issue();
                }
            });
        }
    )*};
}
instructions! {
    "bar.sync" barrier { nvptx::_syncthreads() }
    "bar.warp.sync" warp_barrier { asm!("bar.warp.sync -1;", options(nostack)) }
    "shfl.sync" shuffle { asm!("shfl.sync.bfly.b32 {0}, {0}, 1, 31, -1;", inout(reg32) 1u32 => _, options(nomem, nostack)) }
    "vote.sync" vote { asm!("vote.sync.ballot.b32 {}, 1, -1;", out(reg32) _, options(nomem, nostack)) }
    "ldmatrix.sync" load {
        load_matrices(SM75_U32x4_LDSM_N, &SharedMemory::dynamic().tensor(layout!(8:1)), &mut fragment(shape!(8), 0u16))
    }
    "stmatrix.sync" store {
        store_matrices(SM90_U32x4_STSM_N, &fragment(shape!(8), 0u16), &mut SharedMemory::dynamic().tensor(layout!(8:1)))
    }
    "mma.sync" product {
        let (a, b) = (fragment(shape!(8, 1), F16(1)), fragment(shape!(4, 1), F16(2)));
        gemm(SM80_16x8x16_F32F16F16F32_TN, &a, &b, &mut fragment(shape!(4, 1, 1), 0.0))
    }
}
