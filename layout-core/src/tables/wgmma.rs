//! Hopper's MMA instructions for a warpgroup, as families that differ in N.

/// A row is `A in shared memory, A in registers, K, the widths N, the elements of C and D, of A and of B, and
/// those types in PTX`. K fixes the layouts.
macro_rules! with_wgmma_families {
    ($reader:ident) => {
        $reader! {
            SM90_64xNx16_F16F16F16_SS SM90_64xNx16_F16F16F16_RS 16 AnyWidth F16 F16 F16 "f16.f16.f16";
            SM90_64xNx16_F32F16F16_SS SM90_64xNx16_F32F16F16_RS 16 AnyWidth f32 F16 F16 "f32.f16.f16";
            SM90_64xNx16_F32BF16BF16_SS SM90_64xNx16_F32BF16BF16_RS 16 AnyWidth f32 BF16 BF16 "f32.bf16.bf16";
            SM90_64xNx8_F32TF32TF32_SS_TN SM90_64xNx8_F32TF32TF32_RS_TN 8 AnyWidth f32 f32 f32 "f32.tf32.tf32";
            SM90_64xNx32_F16E4M3E4M3_SS_TN SM90_64xNx32_F16E4M3E4M3_RS_TN 32 AnyWidth F16 E4M3 E4M3 "f16.e4m3.e4m3";
            SM90_64xNx32_F16E4M3E5M2_SS_TN SM90_64xNx32_F16E4M3E5M2_RS_TN 32 AnyWidth F16 E4M3 E5M2 "f16.e4m3.e5m2";
            SM90_64xNx32_F16E5M2E4M3_SS_TN SM90_64xNx32_F16E5M2E4M3_RS_TN 32 AnyWidth F16 E5M2 E4M3 "f16.e5m2.e4m3";
            SM90_64xNx32_F16E5M2E5M2_SS_TN SM90_64xNx32_F16E5M2E5M2_RS_TN 32 AnyWidth F16 E5M2 E5M2 "f16.e5m2.e5m2";
            SM90_64xNx32_F32E4M3E4M3_SS_TN SM90_64xNx32_F32E4M3E4M3_RS_TN 32 AnyWidth f32 E4M3 E4M3 "f32.e4m3.e4m3";
            SM90_64xNx32_F32E4M3E5M2_SS_TN SM90_64xNx32_F32E4M3E5M2_RS_TN 32 AnyWidth f32 E4M3 E5M2 "f32.e4m3.e5m2";
            SM90_64xNx32_F32E5M2E4M3_SS_TN SM90_64xNx32_F32E5M2E4M3_RS_TN 32 AnyWidth f32 E5M2 E4M3 "f32.e5m2.e4m3";
            SM90_64xNx32_F32E5M2E5M2_SS_TN SM90_64xNx32_F32E5M2E5M2_RS_TN 32 AnyWidth f32 E5M2 E5M2 "f32.e5m2.e5m2";
            SM90_64xNx32_S32S8S8_SS_TN SM90_64xNx32_S32S8S8_RS_TN 32 IntegerWidth i32 i8 i8 "s32.s8.s8";
            SM90_64xNx32_S32S8U8_SS_TN SM90_64xNx32_S32S8U8_RS_TN 32 IntegerWidth i32 i8 u8 "s32.s8.u8";
            SM90_64xNx32_S32U8S8_SS_TN SM90_64xNx32_S32U8S8_RS_TN 32 IntegerWidth i32 u8 i8 "s32.u8.s8";
            SM90_64xNx32_S32U8U8_SS_TN SM90_64xNx32_S32U8U8_RS_TN 32 IntegerWidth i32 u8 u8 "s32.u8.u8";
            SM90_64xNx32_S32S8S8_SS_TN_SATURATE SM90_64xNx32_S32S8S8_RS_TN_SATURATE 32 IntegerWidth i32 i8 i8 "s32.s8.s8.satfinite";
            SM90_64xNx32_S32S8U8_SS_TN_SATURATE SM90_64xNx32_S32S8U8_RS_TN_SATURATE 32 IntegerWidth i32 i8 u8 "s32.s8.u8.satfinite";
            SM90_64xNx32_S32U8S8_SS_TN_SATURATE SM90_64xNx32_S32U8S8_RS_TN_SATURATE 32 IntegerWidth i32 u8 i8 "s32.u8.s8.satfinite";
            SM90_64xNx32_S32U8U8_SS_TN_SATURATE SM90_64xNx32_S32U8U8_RS_TN_SATURATE 32 IntegerWidth i32 u8 u8 "s32.u8.u8.satfinite";
        }
    };
}

/// The layouts of a family, as in `with_mma_atoms!`. `$groups` is N / 8.
macro_rules! with_wgmma_layouts {
    ($reader:ident $name:tt $k:tt $n:tt $groups:tt, shared) => {
        $crate::tables::with_wgmma_layouts! { $reader $name $k $n $groups, (128,(64,$k)):(0,(1,64)) }
    };
    ($reader:ident $name:tt 8 $n:tt $groups:tt, registers) => {
        $crate::tables::with_wgmma_layouts! { $reader $name 8 $n $groups, ((4,8,4),(2,2)):((64,1,16),(8,256)) }
    };
    ($reader:ident $name:tt 16 $n:tt $groups:tt, registers) => {
        $crate::tables::with_wgmma_layouts! { $reader $name 16 $n $groups, ((4,8,4),(2,2,2)):((128,1,16),(64,8,512)) }
    };
    ($reader:ident $name:tt 32 $n:tt $groups:tt, registers) => {
        $crate::tables::with_wgmma_layouts! { $reader $name 32 $n $groups, ((4,8,4),(4,2,2)):((256,1,16),(64,8,1024)) }
    };
    ($reader:ident $name:tt $k:tt $n:tt $groups:tt, $shape:tt : $stride:tt) => {
        $reader! {
            $name (
                (64,$n,$k), 128:1,
                $shape:$stride,
                (128,($n,$k)):(0,(1,$n)),
                ((4,8,4),(2,2,$groups)):((128,1,16),(64,8,512))
            )
        }
    };
}
pub(crate) use {with_wgmma_families, with_wgmma_layouts};
