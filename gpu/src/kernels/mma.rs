//! Every `mma.sync` on bare registers, and the ways in which a tensor's elements reach those.

use core::mem::transmute_copy;
use layout_dsl::element::{I4, U1, U4};
use layout_dsl::nvptx::{self, MixedMmaInstruction};
use layout_dsl::{atom::*, kernel::*, prelude::*};

/// For each thread of the grid, 16 words of A, 8 of B and 8 of C. An instruction uses the first so many of each.
pub type Words = Layout!(u32:1);

/// # Safety
/// The whole warp must reach the same call.
#[inline(always)]
unsafe fn issue<I: MixedMmaInstruction>(a: &[u32; 16], b: &[u32; 8], c: &mut [u32; 8]) {
    // SAFETY: the caller's promise. The registers are plain, and `transmute_copy` holds them to these sizes.
    unsafe {
        let sums = I::multiply(transmute_copy(a), transmute_copy(b), transmute_copy(c));
        c.as_mut_ptr().cast::<I::WordsC>().write_unaligned(sums);
    }
}

macro_rules! instructions {
    ($($atom:ident)*) => {
        pub const NAMES: &[&str] = &[$(stringify!($atom)),*];

        /// Blocks take the instructions in turn, and leave the sums in the place of C.
        #[kernel(threads = 32)]
        pub unsafe fn every_mma(mut words: Out<u32, Words>) {
            let (first, mut turn) = (32 * (32 * block()[0] + thread()), block()[0] % NAMES.len() as u32);
            let (mut a, mut b, mut c) = ([0; 16], [0; 8], [0; 8]);
            for (word, place) in a.iter_mut().chain(&mut b).chain(&mut c).zip(first..) {
                *word = words.get(place);
            }
            $(
                if turn == 0 {
                    // SAFETY: the block is one warp.
                    unsafe { issue::<$atom>(&a, &b, &mut c) };
                }
                turn = turn.wrapping_sub(1);
            )*
            let _ = turn;
            c.into_iter().zip(first + 24..).for_each(|(word, place)| words.set(place, word));
        }
    };
}
instructions! {
    SM70_8x8x4_F16F16F16F16_TN SM70_8x8x4_F16F16F16F16_NT SM70_8x8x4_F16F16F16F16_NN
    SM70_8x8x4_F16F16F16F16_TT SM70_8x8x4_F32F16F16F32_TN SM70_8x8x4_F32F16F16F32_NT
    SM70_8x8x4_F32F16F16F32_NN SM70_8x8x4_F32F16F16F32_TT SM80_16x8x8_F16F16F16F16_TN
    SM75_16x8x8_F32F16F16F32_TN SM80_16x8x8_F32F16F16F32_TN SM80_16x8x8_F32BF16BF16F32_TN
    SM80_16x8x16_F16F16F16F16_TN SM80_16x8x16_F32F16F16F32_TN SM80_16x8x16_F32BF16BF16F32_TN
    SM80_16x8x4_F32TF32TF32F32_TN SM80_16x8x8_F32TF32TF32F32_TN SM80_8x8x4_F64F64F64F64_TN
    SM90_16x8x4_F64F64F64F64_TN SM90_16x8x8_F64F64F64F64_TN SM90_16x8x16_F64F64F64F64_TN
    SM89_16x8x16_F16E4M3E4M3F16_TN SM89_16x8x16_F16E4M3E5M2F16_TN SM89_16x8x16_F16E5M2E4M3F16_TN
    SM89_16x8x16_F16E5M2E5M2F16_TN SM89_16x8x16_F32E4M3E4M3F32_TN SM89_16x8x16_F32E4M3E5M2F32_TN
    SM89_16x8x16_F32E5M2E4M3F32_TN SM89_16x8x16_F32E5M2E5M2F32_TN SM89_16x8x32_F16E4M3E4M3F16_TN
    SM89_16x8x32_F16E4M3E5M2F16_TN SM89_16x8x32_F16E5M2E4M3F16_TN SM89_16x8x32_F16E5M2E5M2F16_TN
    SM89_16x8x32_F32E4M3E4M3F32_TN SM89_16x8x32_F32E4M3E5M2F32_TN SM89_16x8x32_F32E5M2E4M3F32_TN
    SM89_16x8x32_F32E5M2E5M2F32_TN SM75_8x8x16_S32S8S8S32_TN SM80_8x8x16_S32S8S8S32_TN
    SM80_8x8x16_S32S8U8S32_TN SM80_8x8x16_S32U8S8S32_TN SM80_8x8x16_S32U8U8S32_TN
    SM80_8x8x16_S32S8S8S32_TN_SATURATE SM80_8x8x16_S32S8U8S32_TN_SATURATE SM80_8x8x16_S32U8S8S32_TN_SATURATE
    SM80_8x8x16_S32U8U8S32_TN_SATURATE SM80_16x8x16_S32S8S8S32_TN SM80_16x8x16_S32S8U8S32_TN
    SM80_16x8x16_S32U8S8S32_TN SM80_16x8x16_S32U8U8S32_TN SM80_16x8x16_S32S8S8S32_TN_SATURATE
    SM80_16x8x16_S32S8U8S32_TN_SATURATE SM80_16x8x16_S32U8S8S32_TN_SATURATE
    SM80_16x8x16_S32U8U8S32_TN_SATURATE SM80_16x8x32_S32S8S8S32_TN SM80_16x8x32_S32S8U8S32_TN
    SM80_16x8x32_S32U8S8S32_TN SM80_16x8x32_S32U8U8S32_TN SM80_16x8x32_S32S8S8S32_TN_SATURATE
    SM80_16x8x32_S32S8U8S32_TN_SATURATE SM80_16x8x32_S32U8S8S32_TN_SATURATE
    SM80_16x8x32_S32U8U8S32_TN_SATURATE SM80_8x8x32_S32S4S4S32_TN SM80_8x8x32_S32S4U4S32_TN
    SM80_8x8x32_S32U4S4S32_TN SM80_8x8x32_S32U4U4S32_TN SM80_8x8x32_S32S4S4S32_TN_SATURATE
    SM80_8x8x32_S32S4U4S32_TN_SATURATE SM80_8x8x32_S32U4S4S32_TN_SATURATE SM80_8x8x32_S32U4U4S32_TN_SATURATE
    SM80_16x8x32_S32S4S4S32_TN SM80_16x8x32_S32S4U4S32_TN SM80_16x8x32_S32U4S4S32_TN
    SM80_16x8x32_S32U4U4S32_TN SM80_16x8x32_S32S4S4S32_TN_SATURATE SM80_16x8x32_S32S4U4S32_TN_SATURATE
    SM80_16x8x32_S32U4S4S32_TN_SATURATE SM80_16x8x32_S32U4U4S32_TN_SATURATE SM80_16x8x64_S32S4S4S32_TN
    SM80_16x8x64_S32S4U4S32_TN SM80_16x8x64_S32U4S4S32_TN SM80_16x8x64_S32U4U4S32_TN
    SM80_16x8x64_S32S4S4S32_TN_SATURATE SM80_16x8x64_S32S4U4S32_TN_SATURATE
    SM80_16x8x64_S32U4S4S32_TN_SATURATE SM80_16x8x64_S32U4U4S32_TN_SATURATE SM80_8x8x128_S32U1U1S32_TN_ANDPOPC
    SM80_8x8x128_S32U1U1S32_TN_XORPOPC SM80_16x8x128_S32U1U1S32_TN_ANDPOPC SM80_16x8x128_S32U1U1S32_TN_XORPOPC
    SM80_16x8x256_S32U1U1S32_TN_ANDPOPC SM80_16x8x256_S32U1U1S32_TN_XORPOPC
}

pub type OfA = Layout!((16, 32):(32, 1));
pub type OfB = Layout!((8, 32):(32, 1));
pub type Sums = Layout!((16, 8):(8, 1));

/// Adds three products of the same bytes: as `u8` by `i8`, as `I4` by `U4`, and as bits.
///
/// A lane has the same bytes in all three. B goes in with each element in a byte of its own, and A packed.
#[kernel(threads = 32)]
pub unsafe fn packed_products(a: In<u8, OfA>, b: In<u8, OfB>, c: Out<i32, Sums>) {
    let bytes = get_slice(layout!(make_tiled_mma(SM80_16x8x32_S32U8S8S32_TN)), thread());
    let (a, b) = (bytes.partition_A(a).map(|x| x), bytes.partition_B(b).map(|x| x));
    let mut c = bytes.partition_C(c);
    bytes.gemm(&a, &b.map(|x| x as i8), &mut c);

    let nibbles = get_slice(layout!(make_tiled_mma(SM80_16x8x64_S32S4U4S32_TN)), thread());
    nibbles.gemm(&a.view().sub_bytes::<I4>(), &b.view().sub_bytes::<U4>().map(|x| x), &mut c);

    let (a, b) = (a.view().sub_bytes::<U1>(), b.view().sub_bytes::<U1>().map(|x| x));
    // SAFETY: no thread branches.
    unsafe { nvptx::gemm(SM80_16x8x256_S32U1U1S32_TN_ANDPOPC, &a, &b, &mut c) };
}

/// `c += a·bᵀ` in two instructions.
#[kernel(threads = 32)]
pub unsafe fn double_product(a: In<f64, OfA>, b: In<f64, OfB>, c: Out<f64, Sums>) {
    let mma = get_slice(layout!(make_tiled_mma(SM90_16x8x16_F64F64F64F64_TN)), thread());
    mma.gemm(&mma.partition_A(a), &mma.partition_B(b), &mut mma.partition_C(c));
}
