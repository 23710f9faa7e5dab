//! AMD's MFMA and WMMA instructions of one block, each named for the first generation that has it.
//!
//! A thread is a lane, and values are in the order of registers. Lanes that repeat others, or that the
//! instruction ignores, have stride 0.

/// Gives the rows as `with_mma_atoms!` does. Here one is `[names] shape lanes [A and B] [C]`.
macro_rules! with_amd_atoms {
    ($reader:ident) => {
        $crate::tables::with_amd_atoms! { $reader:
            [CDNA1_32x32x2_F32F32F32_MFMA]
                (32,32,2) 64 [(64,1):(1,0)] [((32,2),(4,4)):((32,4),(1,8))]
            [CDNA1_32x32x4_F32BF16BF16_MFMA CDNA3_32x32x4_F32XF32XF32_MFMA]
                (32,32,4) 64 [((32,2),2):((1,64),32)] [((32,2),(4,4)):((32,4),(1,8))]
            [CDNA1_32x32x8_F32F16F16_MFMA CDNA1_32x32x8_I32I8I8_MFMA CDNA2_32x32x8_F32BF16BF16_MFMA]
                (32,32,8) 64 [((32,2),4):((1,128),32)] [((32,2),(4,4)):((32,4),(1,8))]
            [
                CDNA3_32x32x16_I32I8I8_MFMA CDNA3_32x32x16_F32FP8FP8_MFMA CDNA3_32x32x16_F32FP8BF8_MFMA
                CDNA3_32x32x16_F32BF8FP8_MFMA CDNA3_32x32x16_F32BF8BF8_MFMA CDNA4_32x32x16_F32F16F16_MFMA
                CDNA4_32x32x16_F32BF16BF16_MFMA
            ]
                (32,32,16) 64 [((32,2),8):((1,256),32)] [((32,2),(4,4)):((32,4),(1,8))]
            [CDNA4_32x32x32_I32I8I8_MFMA]
                (32,32,32) 64 [((32,2),16):((1,512),32)] [((32,2),(4,4)):((32,4),(1,8))]
            [CDNA1_16x16x4_F32F32F32_MFMA]
                (16,16,4) 64 [(64,1):(1,0)] [((16,4),4):((16,4),1)]
            [CDNA1_16x16x8_F32BF16BF16_MFMA CDNA3_16x16x8_F32XF32XF32_MFMA]
                (16,16,8) 64 [((16,4),2):((1,32),16)] [((16,4),4):((16,4),1)]
            [CDNA1_16x16x16_F32F16F16_MFMA CDNA1_16x16x16_I32I8I8_MFMA CDNA2_16x16x16_F32BF16BF16_MFMA]
                (16,16,16) 64 [((16,4),4):((1,64),16)] [((16,4),4):((16,4),1)]
            [
                CDNA3_16x16x32_I32I8I8_MFMA CDNA3_16x16x32_F32FP8FP8_MFMA CDNA3_16x16x32_F32FP8BF8_MFMA
                CDNA3_16x16x32_F32BF8FP8_MFMA CDNA3_16x16x32_F32BF8BF8_MFMA CDNA4_16x16x32_F32F16F16_MFMA
                CDNA4_16x16x32_F32BF16BF16_MFMA
            ]
                (16,16,32) 64 [((16,4),8):((1,128),16)] [((16,4),4):((16,4),1)]
            [CDNA4_16x16x64_I32I8I8_MFMA]
                (16,16,64) 64 [((16,4),16):((1,256),16)] [((16,4),4):((16,4),1)]
            [CDNA2_16x16x4_F64F64F64_MFMA]
                (16,16,4) 64 [(64,1):(1,0)] [((16,4),4):((16,1),4)]
            [
                RDNA3_16x16x16_F32F16F16_WMMA RDNA3_16x16x16_F32BF16BF16_WMMA RDNA3_16x16x16_F16F16F16_WMMA
                RDNA3_16x16x16_BF16BF16BF16_WMMA RDNA3_16x16x16_I32I8I8_WMMA RDNA3_16x16x16_I32I4I4_WMMA
            ]
                (16,16,16) 32 [((16,2),16):((1,0),16)] [((16,2),8):((16,1),2)]
            [
                RDNA3_16x16x16_F32F16F16_WMMA_W64 RDNA3_16x16x16_F32BF16BF16_WMMA_W64
                RDNA3_16x16x16_F16F16F16_WMMA_W64 RDNA3_16x16x16_BF16BF16BF16_WMMA_W64
                RDNA3_16x16x16_I32I8I8_WMMA_W64 RDNA3_16x16x16_I32I4I4_WMMA_W64
            ]
                (16,16,16) 64 [((16,4),16):((1,0),16)] [((16,4),4):((16,1),4)]
            [
                RDNA4_16x16x16_F32F16F16_WMMA RDNA4_16x16x16_F32BF16BF16_WMMA RDNA4_16x16x16_F16F16F16_WMMA
                RDNA4_16x16x16_BF16BF16BF16_WMMA
            ]
                (16,16,16) 32 [((16,2),(4,2)):((1,64),(16,128))] [((16,2),8):((16,8),1)]
            [
                RDNA4_16x16x16_I32I8I8_WMMA RDNA4_16x16x16_F32FP8FP8_WMMA RDNA4_16x16x16_F32FP8BF8_WMMA
                RDNA4_16x16x16_F32BF8FP8_WMMA RDNA4_16x16x16_F32BF8BF8_WMMA RDNA4_16x16x16_I32I4I4_WMMA
            ]
                (16,16,16) 32 [((16,2),8):((1,128),16)] [((16,2),8):((16,8),1)]
            [RDNA4_16x16x32_I32I4I4_WMMA]
                (16,16,32) 32 [((16,2),16):((1,256),16)] [((16,2),8):((16,8),1)]
            [
                RDNA4_16x16x16_F32F16F16_WMMA_W64 RDNA4_16x16x16_F32BF16BF16_WMMA_W64
                RDNA4_16x16x16_F16F16F16_WMMA_W64 RDNA4_16x16x16_BF16BF16BF16_WMMA_W64
            ]
                (16,16,16) 64 [((16,4),4):((1,64),16)] [((16,2,2),4):((16,8,4),1)]
            [
                RDNA4_16x16x16_I32I8I8_WMMA_W64 RDNA4_16x16x16_F32FP8FP8_WMMA_W64
                RDNA4_16x16x16_F32FP8BF8_WMMA_W64 RDNA4_16x16x16_F32BF8FP8_WMMA_W64
                RDNA4_16x16x16_F32BF8BF8_WMMA_W64
            ]
                (16,16,16) 64 [((16,2,2),4):((1,128,64),16)] [((16,2,2),4):((16,8,4),1)]
            [RDNA4_16x16x16_I32I4I4_WMMA_W64]
                (16,16,16) 64 [((16,2,2),8):((1,128,0),16)] [((16,2,2),4):((16,8,4),1)]
            [RDNA4_16x16x32_I32I4I4_WMMA_W64]
                (16,16,32) 64 [((16,2,2),8):((1,256,128),16)] [((16,2,2),4):((16,8,4),1)]
        }
    };
    ($reader:ident: $($names:tt $shape:tt $lanes:tt [$($inputs:tt)*] [$($sums:tt)*])*) => {
        $reader! { $($names ($shape, $lanes:1, $($inputs)*, $($inputs)*, $($sums)*))* }
    };
}
pub(crate) use with_amd_atoms;
