//! A kernel of one warp for each conversion, and for each atom that `tiled` issues. None says that its
//! tensors are aligned. Each names the instructions that it must compile to, for `expect.py`.
#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx)]
#![allow(non_snake_case)]

use core::arch::asm;
use core::arch::nvptx::{_block_idx_x, _syncthreads, _thread_idx_x, trap};
use layout_dsl::element::{BF16, E2M1, E2M3, E3M2, E4M3, E5M2, E8M0, F16};
use layout_dsl::nvptx::{Shared, commit_copies, round_to, wait_for_copies};
use layout_dsl::prelude::*;
use layout_dsl::{atom, tiled};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: a trap only ends the launch with an error.
    unsafe { trap() }
}

macro_rules! kernel {
    ($name:ident($($parameters:tt)*) [$($count:literal $instruction:expr),*] $body:block) => {
        #[unsafe(no_mangle)]
        unsafe extern "ptx-kernel" fn $name($($parameters)*) {
            // SAFETY: a launch must have 32 threads, 1 KiB of shared memory, and buffers that hold the layouts.
            unsafe {
                $(asm!(concat!("// expect ", $count, " ", $instruction), options(nomem, nostack));)*
                $body
            }
        }
    };
}

/// None may branch, since the lanes of a warp would part there.
macro_rules! conversions {
    ($($name:ident $from:ty => $to:ty, $convert:expr, [$($expected:tt)*];)*) => {$(
        kernel!($name(source: *const $from, target: *mut $to) [$($expected)*, 0 "bra"] {
            let index = (32 * _block_idx_x() + _thread_idx_x()) as usize;
            *target.add(index) = $convert(*source.add(index));
        });
    )*};
}
conversions! {
    widen_f16 F16 => f32, f32::from, [1 "cvt.f32.f16"];
    widen_bf16 BF16 => f32, f32::from, [0 "mul.rn.f32"];
    widen_e4m3 E4M3 => f32, f32::from, [1 "cvt.rn.f16x2.e4m3x2"];
    widen_e5m2 E5M2 => f32, f32::from, [1 "cvt.f32.f16"];
    widen_e8m0 E8M0 => f32, f32::from, [0 "mul.rn.f32"];
    widen_e2m1 E2M1 => f32, f32::from, [1 "mul.rn.f32"];
    widen_e2m3 E2M3 => f32, f32::from, [1 "mul.rn.f32"];
    widen_e3m2 E3M2 => f32, f32::from, [1 "mul.rn.f32"];
    round_f16 f32 => F16, F16::nearest, [1 "cvt.rn.f16.f32"];
    round_bf16 f32 => BF16, BF16::nearest, [1 "cvt.rn.bf16.f32"];
    round_e4m3 f32 => E4M3, E4M3::nearest, [1 "cvt.rn.satfinite.e4m3x2.f32"];
    round_e5m2 f32 => E5M2, E5M2::nearest, [1 "cvt.rn.satfinite.e5m2x2.f32"];
    round_e2m1 f32 => E2M1, E2M1::nearest, [1 "add.rn.f32"];
    round_e2m3 f32 => E2M3, E2M3::nearest, [1 "add.rn.f32"];
    round_e3m2 f32 => E3M2, E3M2::nearest, [1 "add.rn.f32"];
    round_f16_pair [f32; 2] => [F16; 2], pair, [1 "cvt.rn.f16x2.f32"];
    round_bf16_pair [f32; 2] => [BF16; 2], pair, [1 "cvt.rn.bf16x2.f32"];
}

#[inline(always)]
fn pair<T: layout_dsl::element::Float<Bits = Const<16>>>(values: [f32; 2]) -> [T; 2] {
    let mut sums = fragment(shape!(2), 0.0f32);
    sums.set_array(values);
    round_to::<T, _>(&sums).to_array()
}

/// 256 halves go from global to shared memory, to registers, and to global memory.
macro_rules! vectors {
    ($($name:ident $values:literal $turns:literal $start:literal $load:literal;)*) => {$(
        kernel!($name(source: *const u16, target: *mut u16, address: u32)
            [$turns $start, $turns $load, $turns "st.global", 0 "ld.global"]
        {
            let (by, line, thread) = (layout!(make_tiled_copy($values, 32, $values)), layout!(256:1), _thread_idx_x());
            let mut shared = Tensor::from_storage(Shared::at(address), line).partition_D(by, thread);
            tiled::copy_async(by, &Tensor::from_ptr(source, line).partition_S(by, thread), &mut shared);
            commit_copies();
            wait_for_copies(0);
            let mut registers = fragment(shared.layout(), 0);
            tiled::copy(by, &shared, &mut registers);
            tiled::copy(by, &registers, &mut Tensor::from_mut_ptr(target, line).partition_D(by, thread));
        });
    )*};
}
vectors! {
    vectors_2 2 4 "cp.async.ca" "ld.shared.b32";
    vectors_4 4 2 "cp.async.ca" "ld.shared.b64";
    vectors_8 8 1 "cp.async.cg" "ld.shared.v2.b64";
}

/// A 16×16 tile goes through `stmatrix` to shared memory, and through `ldmatrix` back. `target` gets
/// what the registers then hold, and after that the shared tile.
macro_rules! matrices {
    ($($load:ident $store:ident $strides:tt $count:literal $variant:literal;)*) => {$(
        kernel!($load(source: *const u16, target: *mut u16, address: u32) [
            $count concat!("stmatrix.sync.aligned.m8n8", $variant, ".shared"),
            $count concat!("ldmatrix.sync.aligned.m8n8", $variant, ".shared")
        ] {
            let mma = layout!(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN));
            let store = layout!(make_tiled_copy_A(copy_atom($store, 16), make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN)));
            let load = layout!(make_tiled_copy_A(copy_atom($load, 16), make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN)));
            let (tile, thread) = (layout!((16, 16):$strides), _thread_idx_x());
            let shared = Tensor::from_storage(Shared::at(address), tile);
            let [mut given, mut received] = [partition_fragment_A(mma, tile, 0); 2];

            copy(&Tensor::from_ptr(source, tile).partition_A(mma, thread), &mut given);
            tiled::store_matrices(store, &given.view().retile_S(store), &mut shared.partition_D(store, thread));
            _syncthreads();
            tiled::load_matrices(load, &shared.partition_S(load, thread), &mut received.view_mut().retile_D(load));
            copy(&received, &mut Tensor::from_mut_ptr(target, tile).partition_A(mma, thread));
            copy(&shared.partition_A(mma, thread), &mut Tensor::from_mut_ptr(target.add(256), tile).partition_A(mma, thread));
        });
    )*};
}
matrices! {
    SM75_U32x1_LDSM_N SM90_U32x1_STSM_N (16, 1) 4 ".x1";
    SM75_U32x2_LDSM_N SM90_U32x2_STSM_N (16, 1) 2 ".x2";
    SM75_U32x4_LDSM_N SM90_U32x4_STSM_N (16, 1) 1 ".x4";
    SM75_U16x2_LDSM_T SM90_U16x2_STSM_T (1, 16) 4 ".x1.trans";
    SM75_U16x4_LDSM_T SM90_U16x4_STSM_T (1, 16) 2 ".x2.trans";
    SM75_U16x8_LDSM_T SM90_U16x8_STSM_T (1, 16) 1 ".x4.trans";
}

/// The atom is a generic parameter, so the tiled MMA is only known to be an operand.
#[inline(always)]
unsafe fn product<I: layout_dsl::nvptx::MmaInstruction, const K: usize>(
    atom: I,
    (a, b, c): (*const I::Input, *const I::Input, *mut I::Sum),
) where
    Const<K>: Static,
{
    // SAFETY: as for the kernels.
    unsafe {
        let (mma, thread) = (make_tiled_mma(atom, Wild, Wild), _thread_idx_x());
        tiled::gemm(
            mma,
            &Tensor::from_ptr(a, layout!((16, K):(K, 1))).partition_A(mma, thread),
            &Tensor::from_ptr(b, layout!((8, K):(K, 1))).partition_B(mma, thread),
            &mut Tensor::from_mut_ptr(c, layout!((16, 8):(8, 1))).partition_C(mma, thread),
        );
    }
}

macro_rules! products {
    ($($atom:ident $input:ty, $sum:ty, $k:literal $types:literal;)*) => {$(
        kernel!($atom(a: *const $input, b: *const $input, c: *mut $sum)
            [1 concat!("mma.sync.aligned.m16n8k", $k, ".row.col.", $types)]
        {
            product::<_, $k>(atom::$atom, (a, b, c));
        });
    )*};
}
products! {
    SM80_16x8x16_F32F16F16F32_TN F16, f32, 16 "f32.f16";
    SM80_16x8x16_F32BF16BF16F32_TN BF16, f32, 16 "f32.bf16";
    SM80_16x8x16_F16F16F16F16_TN F16, F16, 16 "f16.f16";
    SM80_16x8x8_F32TF32TF32F32_TN f32, f32, 8 "f32.tf32";
    SM80_16x8x32_S32S8S8S32_TN i8, i32, 32 "s32.s8";
    SM89_16x8x32_F32E4M3E4M3F32_TN E4M3, f32, 32 "f32.e4m3";
    SM89_16x8x32_F32E5M2E5M2F32_TN E5M2, f32, 32 "f32.e5m2";
}
