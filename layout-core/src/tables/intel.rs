//! Intel's DPAS, as the operands of its SPIR-V built-in: a lane packs 16 bits of A and 32 bits of B.

/// Gives the rows as `with_mma_atoms!` does. Here one is `[names] M K [A]`, since each of the 16 lanes has a
/// column of C and the row of B that belongs to it.
macro_rules! with_intel_atoms {
    ($reader:ident) => {
        $crate::tables::with_intel_atoms! { $reader:
            [
                XE_8x16x16_F32F16F16F32_TT XE_8x16x16_F32BF16BF16F32_TT XE_8x16x16_F16F16F16F16_TT
                XE_8x16x16_BF16BF16BF16BF16_TT
            ]
                8 16 [(16,8):(8,1)]
            [
                XE_4x16x16_F32F16F16F32_TT XE_4x16x16_F32BF16BF16F32_TT XE_4x16x16_F16F16F16F16_TT
                XE_4x16x16_BF16BF16BF16BF16_TT
            ]
                4 16 [(16,4):(4,1)]
            [
                XE_2x16x16_F32F16F16F32_TT XE_2x16x16_F32BF16BF16F32_TT XE_2x16x16_F16F16F16F16_TT
                XE_2x16x16_BF16BF16BF16BF16_TT
            ]
                2 16 [(16,2):(2,1)]
            [
                XE_1x16x16_F32F16F16F32_TT XE_1x16x16_F32BF16BF16F32_TT XE_1x16x16_F16F16F16F16_TT
                XE_1x16x16_BF16BF16BF16BF16_TT
            ]
                1 16 [(16,1):(1,1)]
            [XE_8x16x32_S32S8S8S32_TT XE_8x16x32_S32U8U8S32_TT]
                8 32 [(16,(2,8)):(16,(8,1))]
            [XE_4x16x32_S32S8S8S32_TT XE_4x16x32_S32U8U8S32_TT]
                4 32 [(16,(2,4)):(8,(4,1))]
            [XE_2x16x32_S32S8S8S32_TT XE_2x16x32_S32U8U8S32_TT]
                2 32 [(16,(2,2)):(4,(2,1))]
            [XE_1x16x32_S32S8S8S32_TT XE_1x16x32_S32U8U8S32_TT]
                1 32 [(16,(2,1)):(2,(1,1))]
            [XE_8x16x8_F32TF32TF32F32_TT]
                8 8 [((8,2),4):((8,1),2)]
            [XE_4x16x8_F32TF32TF32F32_TT]
                4 8 [((8,2),2):((4,1),2)]
            [XE_2x16x8_F32TF32TF32F32_TT]
                2 8 [((8,2),1):((2,1),0)]
            [XE_1x16x8_F32TF32TF32F32_TT]
                1 8 [((8,2),1):((1,0),0)]
        }
    };
    ($reader:ident: $($names:tt $m:tt $k:tt [$($a:tt)*])*) => {
        $reader! { $($names (($m,16,$k), 16:1, $($a)*, (16,$k):(1,16), (16,$m):($m,1)))* }
    };
}
pub(crate) use with_intel_atoms;
