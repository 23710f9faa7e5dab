//! `C = A·Bᵀ` by MFMA, with one wave of 64 lanes for each 32×32 tile of C.
#![no_std]
#![feature(abi_gpu_kernel, stdarch_amdgpu, link_llvm_intrinsics, repr_simd, simd_ffi, f16, abi_unadjusted)]
#![allow(internal_features, improper_ctypes)]

use core::arch::amdgpu::{endpgm, workgroup_id_x, workgroup_id_y, workitem_id_x};
use core::mem::transmute;
use layout_dsl::{Multiple, element::F16, launch::Argument, prelude::*};

#[repr(simd)]
struct Four<T>([T; 4]);

unsafe extern "unadjusted" {
    #[link_name = "llvm.amdgcn.mfma.f32.16x16x16f16"]
    fn mfma(a: Four<f16>, b: Four<f16>, c: Four<f32>, cbsz: i32, abid: i32, blgp: i32) -> Four<f32>;
}

type Matrix = Argument<Layout!((u32, Multiple<32>):(Multiple<32>, 1))>;

/// # Safety
/// The buffers must be distinct, aligned to 16 bytes and hold the three `layouts`, which 32 divides.
#[unsafe(no_mangle)]
pub unsafe extern "gpu-kernel" fn gemm(a: *const F16, b: *const F16, c: *mut f32, layouts: *const u32) {
    let layouts = layouts.cast::<Matrix>();
    let (x, y, lane) = (workgroup_id_x(), workgroup_id_y(), workitem_id_x());
    let mma = layout!(make_tiled_mma(CDNA1_16x16x16_F32F16F16_MFMA));
    let mut sums = partition_fragment_C(mma, shape!(32, 32), 0.0f32);
    // SAFETY: the caller's promise, and the whole wave issues each instruction.
    unsafe {
        let a = Tensor::from_ptr(a, (*layouts).layout()).assume_aligned::<16>();
        let b = Tensor::from_ptr(b, (*layouts.add(1)).layout()).assume_aligned::<16>();
        for step in 0..a.extent::<1>().get() as u32 / 16 {
            let a = a.local_tile_unchecked(shape!(32, 16), (x, step)).partition_A_unchecked(mma, lane);
            let b = b.local_tile_unchecked(shape!(32, 16), (y, step)).partition_B_unchecked(mma, lane);
            unroll!(atom in 4 => {
                let (m, n) = (atom % 2, atom / 2);
                let a: [u32; 2] = a.slice(coord!(_, m, 0)).to_array();
                let b: [u32; 2] = b.slice(coord!(_, n, 0)).to_array();
                let mut c = sums.view_mut().slice(coord!(_, m, n));
                let [a, b] = [a, b].map(|words| transmute::<[u32; 2], Four<f16>>(words));
                c.set_array::<f32, 4>(transmute::<Four<f32>, [f32; 4]>(mfma(a, b, Four(c.to_array()), 0, 0, 0)));
            });
        }
        let c =
            Tensor::from_mut_ptr(c, (*layouts.add(2)).layout()).local_tile_unchecked(shape!(32, 32), (x, y));
        copy(&sums, &mut c.partition_C_unchecked(mma, lane));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    endpgm()
}
