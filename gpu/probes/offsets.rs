//! Kernels that store one word at an offset of `tests/codegen/offsets.rs`, to be counted in SASS.
//! The last ones hold the steps through a swizzled tile to the immediates of their addresses.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx)]

#[allow(unused_attributes)]
#[path = "../../tests/codegen/offsets.rs"]
mod twins;

use core::arch::{global_asm, nvptx};
use core::num::NonZeroU32;
use layout_dsl::nvptx::Shared;
use layout_dsl::tensor::View;
use layout_dsl::{Narrow, prelude::*};
use twins::*;

type SwizzledTile = Layout!(Sw<3,3,3> o 0 o (128, 64):(64, 1));

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: a trap only ends the launch.
    unsafe { nvptx::trap() }
}

/// A row has the most instructions, the kernel's coordinates and parameters, and what it does with `$data`.
macro_rules! kernels {
    ($data:ident; $(
        $most:literal $name:ident[$($coordinate:ident)*]($($parameter:ident: $type:ty),*) $body:expr;
    )*) => {$(
        global_asm!(concat!("// length of ", stringify!($name), ": ", $most));

        // The coordinates come first, so that twins load them alike.
        #[unsafe(no_mangle)]
        #[allow(improper_ctypes_definitions)]
        unsafe extern "ptx-kernel" fn $name($data: *mut u32, $($coordinate: u32,)* $($parameter: $type),*) {
            // SAFETY: it is never launched.
            unsafe {
                // Each thread has its own, and the compiler knows no bound on it.
                $(let $coordinate = $coordinate ^ nvptx::_thread_idx_x();)*
                $body;
            }
        }
    )*};
}

/// The same, where a row ends in the offset to store at.
macro_rules! offsets {
    ($($most:literal $name:ident $coordinates:tt $parameters:tt $offset:expr;)*) => {
        kernels! { data; $($most $name $coordinates $parameters *data.offset($offset as isize) = 1;)* }
    };
}
offsets! {
    6 constant_library[]() offsets_constant_library();
    6 constant_hand[]() offsets_constant_hand();
    6 constant_u32[]() offsets_constant_u32();

    15 static_library[r c]() offsets_static_library(r, c);
    15 static_hand[r c]() offsets_static_hand(r, c);
    16 static_u32[r c]() offsets_static_u32(r, c);

    19 unranked_library[i]() offsets_unranked_library(i);
    19 unranked_hand[i]() offsets_unranked_hand(i);
    19 unranked_u32[i]() offsets_unranked_u32(i);

    16 swizzled_library[r c]() offsets_swizzled_library(r, c);
    14 swizzled_narrow[r c](tile: Narrow<SwizzledTile>) tile.at((r, c));
    16 swizzled_hand[r c]() offsets_swizzled_hand(r, c);
    14 swizzled_u32[r c]() offsets_swizzled_u32(r, c);

    14 partitioned_library[t]() offsets_partitioned_library(t);
    17 partitioned_hand[t]() offsets_partitioned_hand(t);
    14 partitioned_u32[t]() offsets_partitioned_u32(t);

    16 staged_library[t]() offsets_staged_library(t);
    15 staged_hand[t]() offsets_staged_hand(t);
    14 staged_u32[t]() offsets_staged_u32(t);

    15 mixed_library[r c](matrix: Mixed) offsets_mixed_library(&matrix, r, c);
    13 mixed_narrow[r c](matrix: Narrow<Mixed>) matrix.at((r, c));
    15 mixed_hand[r c](pitch: u32) offsets_mixed_hand(&pitch, r, c);
    13 mixed_u32[r c](pitch: u32) offsets_mixed_u32(pitch, r, c);

    36 divided_library[i](matrix: Split) offsets_divided_library(&matrix, i);
    34 divided_narrow[i](matrix: Narrow<Split>) matrix.at(i);
    36 divided_hand[i](rows: u32, pitch: u32) offsets_divided_hand(&[rows, pitch], i);
    34 divided_u32[i](rows: u32, pitch: u32)
        offsets_divided_u32(NonZeroU32::new(rows).unwrap_or(NonZeroU32::MIN), pitch, i);
    34 promised_hand[i](rows: NonZeroU32, pitch: u32) i64::from(i % rows) + i64::from(i / rows) * i64::from(pitch);
    32 promised_u32[i](rows: NonZeroU32, pitch: u32) offsets_divided_u32(rows, pitch, i);

    25 tiled_library[r c m n](tiles: Tiles) offsets_tiled_library(&tiles, r, c, m, n);
    18 tiled_narrow[r c m n](tiles: Narrow<Tiles>) tiles.at(((r, c), (m, n)));
    25 tiled_hand[r c m n](pitches: Pitches) offsets_tiled_hand(&pitches, r, c, m, n);
    20 tile_hand[r c m n](pitch: u32) i64::from(m * 128 + r) * i64::from(pitch) + i64::from(n * 64 + c);
    18 tiled_u32[r c m n](pitch: u32) offsets_tiled_u32(pitch, r, c, m, n);
}

// An unchecked access promises that no extent is 0. After `narrow_unchecked` a tensor is as a `NarrowOut` is.
kernels! { data;
    15 mixed_tensor[r c](matrix: Mixed) Tensor::from_mut_ptr(data, matrix).set_unchecked((r, c), 1);
    13 mixed_narrow_tensor[r c](matrix: Mixed)
        Tensor::from_mut_ptr(data, matrix).narrow_unchecked().set_unchecked((r, c), 1);
    34 promised_tensor[i](matrix: Split) Tensor::from_mut_ptr(data, matrix).set_unchecked(i, 1);
    32 promised_narrow_tensor[i](matrix: Split)
        Tensor::from_mut_ptr(data, matrix).narrow_unchecked().set_unchecked(i, 1);
    18 tiled_narrow_tensor[r c m n](tiles: Tiles)
        Tensor::from_mut_ptr(data, tiles).narrow_unchecked().set_unchecked(((r, c), (m, n)), 1);
    22 tile_tensor[r c m n](matrix: Mixed)
        Tensor::from_mut_ptr(data, matrix).local_tile_unchecked(shape!(128, 64), (m, n)).set_unchecked((r, c), 1);
    20 tile_narrow_tensor[r c m n](matrix: Mixed) Tensor::from_mut_ptr(data, matrix)
        .narrow_unchecked()
        .local_tile_unchecked(shape!(128, 64), (m, n))
        .set_unchecked((r, c), 1);
}

/// A thread's 8×4 words of a swizzled tile. Its rows are whole periods apart, and its columns are not.
///
/// # Safety
/// `data` must be the address of such a tile in shared memory.
#[inline(always)]
unsafe fn share(data: *mut u32, thread: u32) -> Tensor<Shared<u32>, impl Layout> {
    // SAFETY: the caller's promise.
    let tile =
        unsafe { Tensor::from_storage(Shared::at(data as u32), layout!(Sw<3,2,3> o (64, 32):(32, 1))) };
    tile.local_partition(layout!((8, 8):(8, 1)), thread % 64)
}

// Each has 32 stores, and works out one address for each of the 4 columns.
kernels! { data;
    47 steps_filled[t]() share(data, t).fill(t);
    47 steps_sliced[t]() {
        let mine = share(data, t);
        unroll!(column in 4 => { mine.slice(coord!(_, column)).fill(t) })
    };
    47 steps_indexed[t]() {
        let mut mine = share(data, t);
        unroll!(index in 32 => { mine.set(index, t) })
    };
    47 steps_hand[t]() {
        let (tile, start) = (Shared::<u32>::at(data as u32), t % 64 / 8 * 32 + t % 8);
        unroll!(column in 4 => {
            let mut top = tile.advance((start ^ (start >> 3 & 0x1c) ^ (column * 8)).into());
            unroll!(row in 8 => { top.store((row * 256).into(), t) });
        })
    };
}
