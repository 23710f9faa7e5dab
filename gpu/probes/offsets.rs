//! Kernels that store one word at an offset of `tests/codegen/offsets.rs`, to be counted in SASS.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx)]

#[allow(unused_attributes)]
#[path = "../../tests/codegen/offsets.rs"]
mod twins;

use core::arch::{global_asm, nvptx};
use core::num::NonZeroU32;
use layout_dsl::Narrow;
use twins::*;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: a trap only ends the launch.
    unsafe { nvptx::trap() }
}

/// A row has the most instructions, the kernel's parameters, its coordinates and its offset.
macro_rules! probes {
    ($($most:literal $name:ident($($parameter:ident: $type:ty),*) [$($coordinate:ident)*] $offset:expr;)*) => {$(
        global_asm!(concat!("// length of ", stringify!($name), ": ", $most));

        #[unsafe(no_mangle)]
        #[allow(improper_ctypes_definitions)]
        unsafe extern "ptx-kernel" fn $name(data: *mut u32, $($parameter: $type,)* $($coordinate: u32),*) {
            // SAFETY: it is never launched.
            unsafe {
                // Each thread has its own, and the compiler knows no bound on it.
                $(let $coordinate = $coordinate ^ nvptx::_thread_idx_x();)*
                *data.offset($offset as isize) = 1;
            }
        }
    )*};
}
probes! {
    6 constant_library() [] offsets_constant_library();
    6 constant_hand() [] offsets_constant_hand();
    6 constant_u32() [] offsets_constant_u32();

    15 static_library() [r c] offsets_static_library(r, c);
    15 static_hand() [r c] offsets_static_hand(r, c);
    16 static_u32() [r c] offsets_static_u32(r, c);

    19 unranked_library() [i] offsets_unranked_library(i);
    19 unranked_hand() [i] offsets_unranked_hand(i);
    19 unranked_u32() [i] offsets_unranked_u32(i);

    16 swizzled_library() [r c] offsets_swizzled_library(r, c);
    16 swizzled_hand() [r c] offsets_swizzled_hand(r, c);
    14 swizzled_u32() [r c] offsets_swizzled_u32(r, c);

    14 partitioned_library() [t] offsets_partitioned_library(t);
    17 partitioned_hand() [t] offsets_partitioned_hand(t);
    14 partitioned_u32() [t] offsets_partitioned_u32(t);

    16 staged_library() [t] offsets_staged_library(t);
    15 staged_hand() [t] offsets_staged_hand(t);
    14 staged_u32() [t] offsets_staged_u32(t);

    15 mixed_library(matrix: Mixed) [r c] offsets_mixed_library(&matrix, r, c);
    13 mixed_narrow(matrix: Narrow<Mixed>) [r c] matrix.at((r, c));
    15 mixed_hand(pitch: u32) [r c] offsets_mixed_hand(&pitch, r, c);
    13 mixed_u32(pitch: u32) [r c] offsets_mixed_u32(pitch, r, c);

    36 divided_library(matrix: Split) [i] offsets_divided_library(&matrix, i);
    34 divided_narrow(matrix: Narrow<Split>) [i] matrix.at(i);
    36 divided_hand(rows: u32, pitch: u32) [i] offsets_divided_hand(&[rows, pitch], i);
    32 divided_u32(rows: NonZeroU32, pitch: u32) [i] offsets_divided_u32(rows, pitch, i);

    25 tiled_library(tiles: Tiles) [r c m n] offsets_tiled_library(&tiles, r, c, m, n);
    19 tiled_narrow(tiles: Narrow<Tiles>) [r c m n] tiles.at(((r, c), (m, n)));
    25 tiled_hand(pitches: Pitches) [r c m n] offsets_tiled_hand(&pitches, r, c, m, n);
    18 tiled_u32(pitch: u32) [r c m n] offsets_tiled_u32(pitch, r, c, m, n);
}
