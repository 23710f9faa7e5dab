//! `copy` between each pair of storages, for each size of element, written as a user would write it.
//! A thread has four vectors of 16 bytes, so each side that is memory is due four accesses.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx)]

use core::arch::{global_asm, nvptx};
use layout_dsl::nvptx::Shared;
use layout_dsl::{Multiple, element::Plain, launch::Argument, prelude::*};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: a trap only ends the launch.
    unsafe { nvptx::trap() }
}

/// Makes every bit of a fragment count, with no access to memory.
#[inline(always)]
fn consume(values: &Tensor<impl Storage<Element: Plain>, impl Layout>) {
    assert!(values.to_array::<u32, 16>().iter().fold(0, |sum, word| sum ^ word) != 0);
}

/// What reads or writes a storage. Where an edge can cut a vector, all but its last element have an access too.
#[rustfmt::skip]
macro_rules! due {
    (read global $Columns:ident) => { due!("LDG" $Columns) };
    (write global $Columns:ident) => { due!("STG" $Columns) };
    (read shared $Columns:ident) => { due!("LDS" $Columns) };
    (write shared $Columns:ident) => { due!("STS" $Columns) };
    ($opcode:literal Vectors) => { concat!(" 4 ", $opcode, ".128") };
    ($opcode:literal u32) => { concat!(" 4 ", $opcode, ".128 {elements} ", $opcode, ".{bits}") };
    ($access:ident $registers:ident $Columns:ident) => { "" };
}

/// Binds `$name` to this thread's elements.
macro_rules! mine {
    ($name:ident = global, $address:ident, $tile:ident, $matrix:ident, $seed:ident) => {
        let mut $name = mine!(Tensor::from_mut_ptr($address, $matrix), $tile);
    };
    ($name:ident = shared, $address:ident, $tile:ident, $matrix:ident, $seed:ident) => {
        let mut $name = mine!(Tensor::from_storage(Shared::<T>::at($address as u32), $matrix), $tile);
    };
    ($name:ident = fragment, $address:ident, $tile:ident, $matrix:ident, $seed:ident) => {
        let mut $name = fragment(shape!(VECTOR, 4), 0 as T);
        $name.set_array($seed);
    };
    // A view of a fragment is a pointer of no known alignment. A ragged one loses its last vector.
    ($name:ident = view, $address:ident, $tile:ident, $matrix:ident, $seed:ident) => {
        mine!(owner = fragment, $address, $tile, $matrix, $seed);
        let mut $name = owner.view_mut();
    };
    ($name:ident = cut_view, $address:ident, $tile:ident, $matrix:ident, $seed:ident) => {
        mine!(owner = fragment, $address, $tile, $matrix, $seed);
        let mut $name =
            owner.view_mut().compose(shape!(VECTOR, 3)).ragged_tile(shape!(VECTOR, 4), coord!(0, 0));
    };
    ($tensor:expr, $tile:ident) => {
        $tensor
            .assume_aligned::<16>()
            .$tile(shape!(64, WIDTH), (nvptx::_block_idx_x(), nvptx::_block_idx_y()))
            .partition_D(THREADS, nvptx::_thread_idx_x())
    };
}

/// What is left in registers must be used, or its loads would go.
#[rustfmt::skip]
macro_rules! finish {
    (fragment $target:ident) => { consume(&$target) };
    (view $target:ident) => { consume(&$target) };
    ($memory:ident $target:ident) => {};
}

/// A row is a kernel: its source and target, its kind of tile, and the type of its matrix's columns.
macro_rules! probes {
    ($T:ident { $($from:ident $to:ident $tile:ident $Columns:ident;)* }) => {$(
        probes!(@one $T $from $to $tile $Columns,
            concat!(stringify!($from), "_to_", stringify!($to), "_", stringify!($tile), "_", stringify!($Columns), "_", stringify!($T)));
    )*};
    (@one $T:ident $from:ident $to:ident $tile:ident $Columns:ident, $name:expr) => {
        global_asm!(
            concat!("// accesses of ", $name, ": ", due!(read $from $Columns), due!(write $to $Columns)),
            "// Cut vectors keep at most {elements} elements of {bits} bits.",
            elements = const 4 * (VECTOR - 1),
            bits = const T::BITS,
        );

        const _: () = {
            #[unsafe(export_name = $name)]
            #[allow(unused_mut, unused_unsafe, unused_variables)]
            unsafe extern "ptx-kernel" fn probe(from: *mut T, to: *mut T, matrix: Argument<Matrix<$Columns>>, seed: u32) {
                let (matrix, seed) = (matrix.layout(), core::array::from_fn::<_, 16, _>(|n| seed.rotate_left(n as u32)));
                // SAFETY: it is never launched.
                unsafe {
                    mine!(source = $from, from, $tile, matrix, seed);
                    mine!(target = $to, to, $tile, matrix, seed);
                    copy(&source, &mut target);
                    finish!($to target);
                }
            }
        };
    };
}

macro_rules! elements {
    ($($module:ident $T:ident $vector:literal;)*) => {$(
        mod $module {
            use super::*;

            type T = $T;
            type Vectors = Multiple<$vector>;
            type Matrix<Columns> = Layout!((u32, Columns):(Vectors, 1));
            type Threads = Layout!(make_tiled_copy($vector, (16,8):(8,1), (1,$vector):($vector,1)));
            const THREADS: Threads = layout!(make_tiled_copy($vector, (16,8):(8,1), (1,$vector):($vector,1)));
            const VECTOR: usize = $vector;
            const WIDTH: usize = 8 * VECTOR;

            probes!($T {
                global global local_tile Vectors;
                global shared local_tile Vectors;
                global fragment local_tile Vectors;
                shared global local_tile Vectors;
                shared shared local_tile Vectors;
                shared fragment local_tile Vectors;
                fragment global local_tile Vectors;
                fragment shared local_tile Vectors;
                fragment view local_tile Vectors;

                global global ragged_tile Vectors;
                global shared ragged_tile Vectors;
                global fragment ragged_tile Vectors;
                shared global ragged_tile Vectors;
                shared shared ragged_tile Vectors;
                shared fragment ragged_tile Vectors;
                fragment global ragged_tile Vectors;
                fragment shared ragged_tile Vectors;
                cut_view fragment ragged_tile Vectors;

                global view ragged_tile u32;
                view global ragged_tile u32;
            });
        }
    )*};
}
elements! {
    bytes u8 16;
    halves u16 8;
    words u32 4;
    doubles u64 2;
}
