//! Every dense `mma.sync` up to sm_90.

use super::mma::{MixedMmaInstruction, MmaInstruction, Multiplies, product_by};
use crate::base::error::Why;
use crate::device::atom_of::{AtomOf, Plan, is_same, refused};
use crate::element::MmaElement;
use crate::tensor::{Storage, StorageMut};
use crate::typed::atom::{self, MmaAtom};
use crate::typed::{Layout, Operand};

/// The elements, by their names in PTX.
mod ptx {
    pub use crate::element::{
        BF16 as bf16, E4M3 as e4m3, E5M2 as e5m2, F16 as f16, I4 as s4, U1 as b1, U4 as u4,
    };
    pub use core::primitive::{f32, f32 as tf32, f64, i8 as s8, i32 as s32, u8};
}

/// A group has M, K, the class of its registers, and those of A, B and C. A row has the rest of the PTX name, in
/// which the sums come before the inputs, and the oldest architecture and PTX version. One input stands for both,
/// and makes the atom an `MmaInstruction`.
macro_rules! instructions {
    ($($group:tt {
        $($atom:ident $a:ident $b:ident $sum:ident $inputs:tt $(.$ending:ident)* $needs:literal;)*
    })*) => {
        $($(instruction!($atom $group [$a $b $sum $inputs $($ending)*] $needs);)*)*

        /// The product of the tiled MMA `M`.
        pub const fn product_of<
            M: Operand,
            SA: Storage<Element: MmaElement>, A: Layout,
            SB: Storage<Element: MmaElement>, B: Layout,
            SC: StorageMut<Element: MmaElement>, C: Layout,
        >() -> Plan<Multiplies<SA, A, SB, B, SC, C>> {
            let name = <AtomOf<M> as MmaAtom>::NAME;
            $($(if is_same(name, stringify!($atom)) {
                return product_by::<atom::$atom, M, SA, A, SB, B, SC, C>();
            })*)*
            refused::<(M,), _>("gemm", Why::NotIssued, [0; 2])
        }

        /// The rows, as a table for the docs.
        macro_rules! listed {
            () => {
                concat!(
                    "<details><summary>The atoms that can be issued</summary>\n\n| atom | needs |\n|---|---|\n",
                    $($("| `", stringify!($atom), "` | ", $needs, " |\n",)*)*
                    "\n</details>"
                )
            };
        }
        pub(crate) use listed;
    };
}

macro_rules! instruction {
    ($atom:ident [$m:tt $k:tt $class:tt $a:tt $A:tt, $b:tt $B:tt, $c:tt $C:tt] [$x:tt $y:tt $sum:tt [$input:tt] $($ending:tt)*] $needs:tt) => {
        instruction! {
            MmaInstruction issue { Input = ptx::$input, Sum = ptx::$sum, RegistersA = $A, RegistersB = $B, RegistersC = $C }
            $atom $m $k $class $a $A $b $B $c $C $x $y $sum $input $input [$($ending)*] $needs
        }
    };
    ($atom:ident [$m:tt $k:tt $class:tt $a:tt $A:tt, $b:tt $B:tt, $c:tt $C:tt] [$x:tt $y:tt $sum:tt [$of_a:tt $of_b:tt] $($ending:tt)*] $needs:tt) => {
        instruction! {
            MixedMmaInstruction multiply {
                ElementA = ptx::$of_a, ElementB = ptx::$of_b, ElementC = ptx::$sum, WordsA = $A, WordsB = $B, WordsC = $C
            }
            $atom $m $k $class $a $A $b $B $c $C $x $y $sum $of_a $of_b [$($ending)*] $needs
        }
    };
    (
        $Trait:ident $method:ident { $($Type:ident = $ty:ty),* } $atom:ident $m:tt $k:tt $class:tt
        [$($a:ident)*] $A:tt [$($b:ident)*] $B:tt [$($c:ident)*] $C:tt
        $x:tt $y:tt $sum:tt $of_a:tt $of_b:tt [$($ending:tt)*] $needs:tt
    ) => {
        #[doc = concat!("`", name!($m $k $x $y $sum $of_a $of_b $sum $($ending)*), "`, which needs ", $needs, ".")]
        impl $Trait for atom::$atom {
            $(type $Type = $ty;)*

            #[inline(always)]
            unsafe fn $method(a: $A, b: $B, c: $C) -> $C {
                on_cpu!({
                    use crate::element::Element;
                    const MMA: cpu::mma::Mma = cpu::mma::Mma {
                        m: $m,
                        k: $k,
                        orders: dotted!($x $y),
                        formats: [ptx::$of_a::FORMAT, ptx::$of_b::FORMAT, ptx::$sum::FORMAT],
                        ending: dotted!($($ending)*),
                    };
                    cpu::mma::multiply(&MMA, a, b, c)
                });
                let ([$($a),*], [$($b),*], [$(mut $c),*]) = (a, b, c);
                // SAFETY: the caller's promise; it touches only registers.
                unsafe {
                    ptx!(
                        $needs,
                        concat!(
                            name!($m $k $x $y $sum $of_a $of_b $sum $($ending)*), " ",
                            vector!($($c)*), ", ", vector!($($a)*), ", ", vector!($($b)*), ", ", vector!($($c)*), ";"
                        ),
                        $($c = inout($class) $c,)* $($a = in($class) $a,)* $($b = in($class) $b,)* options(nomem, nostack)
                    );
                }
                [$($c),*]
            }
        }
    };
}

macro_rules! dotted {
    ($($word:tt)*) => { concat!($(".", stringify!($word)),*) };
}

macro_rules! name {
    ($m:tt $k:tt $($word:tt)*) => { concat!("mma.sync.aligned.m", $m, "n8k", $k, dotted!($($word)*)) };
}

/// `{a0, a1}`, in a template.
#[cfg(target_arch = "nvptx64")]
macro_rules! vector {
    ($first:ident $($later:ident)*) => { concat!("{{{", stringify!($first), $("}, {", stringify!($later),)* "}}}") };
}

instructions! {
    [8 4 reg32 [a0 a1] [u32; 2], [b0 b1] [u32; 2], [c0 c1 c2 c3] [u32; 4]] {
        SM70_8x8x4_F16F16F16F16_TN row col f16 [f16] "sm_70 and PTX 6.4";
        SM70_8x8x4_F16F16F16F16_NT col row f16 [f16] "sm_70 and PTX 6.4";
        SM70_8x8x4_F16F16F16F16_NN col col f16 [f16] "sm_70 and PTX 6.4";
        SM70_8x8x4_F16F16F16F16_TT row row f16 [f16] "sm_70 and PTX 6.4";
    }
    [8 4 reg32 [a0 a1] [u32; 2], [b0 b1] [u32; 2], [c0 c1 c2 c3 c4 c5 c6 c7] [f32; 8]] {
        SM70_8x8x4_F32F16F16F32_TN row col f32 [f16] "sm_70 and PTX 6.4";
        SM70_8x8x4_F32F16F16F32_NT col row f32 [f16] "sm_70 and PTX 6.4";
        SM70_8x8x4_F32F16F16F32_NN col col f32 [f16] "sm_70 and PTX 6.4";
        SM70_8x8x4_F32F16F16F32_TT row row f32 [f16] "sm_70 and PTX 6.4";
    }
    [16 8 reg32 [a0 a1] [u32; 2], [b0] [u32; 1], [c0 c1] [u32; 2]] {
        SM80_16x8x8_F16F16F16F16_TN row col f16 [f16] "sm_75 and PTX 6.5";
    }
    [16 8 reg32 [a0 a1] [u32; 2], [b0] [u32; 1], [c0 c1 c2 c3] [f32; 4]] {
        SM75_16x8x8_F32F16F16F32_TN row col f32 [f16] "sm_75 and PTX 6.5";
        SM80_16x8x8_F32F16F16F32_TN row col f32 [f16] "sm_75 and PTX 6.5";
        SM80_16x8x8_F32BF16BF16F32_TN row col f32 [bf16] "sm_80 and PTX 7.0";
    }
    [16 16 reg32 [a0 a1 a2 a3] [u32; 4], [b0 b1] [u32; 2], [c0 c1] [u32; 2]] {
        SM80_16x8x16_F16F16F16F16_TN row col f16 [f16] "sm_80 and PTX 7.0";
    }
    [16 16 reg32 [a0 a1 a2 a3] [u32; 4], [b0 b1] [u32; 2], [c0 c1 c2 c3] [f32; 4]] {
        SM80_16x8x16_F32F16F16F32_TN row col f32 [f16] "sm_80 and PTX 7.0";
        SM80_16x8x16_F32BF16BF16F32_TN row col f32 [bf16] "sm_80 and PTX 7.0";
    }
    [16 4 reg32 [a0 a1] [u32; 2], [b0] [u32; 1], [c0 c1 c2 c3] [f32; 4]] {
        SM80_16x8x4_F32TF32TF32F32_TN row col f32 [tf32] "sm_80 and PTX 7.0";
    }
    [16 8 reg32 [a0 a1 a2 a3] [u32; 4], [b0 b1] [u32; 2], [c0 c1 c2 c3] [f32; 4]] {
        SM80_16x8x8_F32TF32TF32F32_TN row col f32 [tf32] "sm_80 and PTX 7.0";
    }
    [8 4 reg64 [a0] [f64; 1], [b0] [f64; 1], [c0 c1] [f64; 2]] {
        SM80_8x8x4_F64F64F64F64_TN row col f64 [f64] "sm_80 and PTX 7.0";
    }
    [16 4 reg64 [a0 a1] [f64; 2], [b0] [f64; 1], [c0 c1 c2 c3] [f64; 4]] {
        SM90_16x8x4_F64F64F64F64_TN row col f64 [f64] "sm_90 and PTX 7.8";
    }
    [16 8 reg64 [a0 a1 a2 a3] [f64; 4], [b0 b1] [f64; 2], [c0 c1 c2 c3] [f64; 4]] {
        SM90_16x8x8_F64F64F64F64_TN row col f64 [f64] "sm_90 and PTX 7.8";
    }
    [16 16 reg64 [a0 a1 a2 a3 a4 a5 a6 a7] [f64; 8], [b0 b1 b2 b3] [f64; 4], [c0 c1 c2 c3] [f64; 4]] {
        SM90_16x8x16_F64F64F64F64_TN row col f64 [f64] "sm_90 and PTX 7.8";
    }
    [16 16 reg32 [a0 a1] [u32; 2], [b0] [u32; 1], [c0 c1] [u32; 2]] {
        SM89_16x8x16_F16E4M3E4M3F16_TN row col f16 [e4m3] "sm_89 and PTX 8.7";
        SM89_16x8x16_F16E4M3E5M2F16_TN row col f16 [e4m3 e5m2] "sm_89 and PTX 8.7";
        SM89_16x8x16_F16E5M2E4M3F16_TN row col f16 [e5m2 e4m3] "sm_89 and PTX 8.7";
        SM89_16x8x16_F16E5M2E5M2F16_TN row col f16 [e5m2] "sm_89 and PTX 8.7";
    }
    [16 16 reg32 [a0 a1] [u32; 2], [b0] [u32; 1], [c0 c1 c2 c3] [f32; 4]] {
        SM89_16x8x16_F32E4M3E4M3F32_TN row col f32 [e4m3] "sm_89 and PTX 8.7";
        SM89_16x8x16_F32E4M3E5M2F32_TN row col f32 [e4m3 e5m2] "sm_89 and PTX 8.7";
        SM89_16x8x16_F32E5M2E4M3F32_TN row col f32 [e5m2 e4m3] "sm_89 and PTX 8.7";
        SM89_16x8x16_F32E5M2E5M2F32_TN row col f32 [e5m2] "sm_89 and PTX 8.7";
    }
    [16 32 reg32 [a0 a1 a2 a3] [u32; 4], [b0 b1] [u32; 2], [c0 c1] [u32; 2]] {
        SM89_16x8x32_F16E4M3E4M3F16_TN row col f16 [e4m3] "sm_89 and PTX 8.7";
        SM89_16x8x32_F16E4M3E5M2F16_TN row col f16 [e4m3 e5m2] "sm_89 and PTX 8.7";
        SM89_16x8x32_F16E5M2E4M3F16_TN row col f16 [e5m2 e4m3] "sm_89 and PTX 8.7";
        SM89_16x8x32_F16E5M2E5M2F16_TN row col f16 [e5m2] "sm_89 and PTX 8.7";
    }
    [16 32 reg32 [a0 a1 a2 a3] [u32; 4], [b0 b1] [u32; 2], [c0 c1 c2 c3] [f32; 4]] {
        SM89_16x8x32_F32E4M3E4M3F32_TN row col f32 [e4m3] "sm_89 and PTX 8.4";
        SM89_16x8x32_F32E4M3E5M2F32_TN row col f32 [e4m3 e5m2] "sm_89 and PTX 8.4";
        SM89_16x8x32_F32E5M2E4M3F32_TN row col f32 [e5m2 e4m3] "sm_89 and PTX 8.4";
        SM89_16x8x32_F32E5M2E5M2F32_TN row col f32 [e5m2] "sm_89 and PTX 8.4";
    }
    [8 16 reg32 [a0] [u32; 1], [b0] [u32; 1], [c0 c1] [u32; 2]] {
        SM75_8x8x16_S32S8S8S32_TN row col s32 [s8] "sm_75 and PTX 6.5";
        SM80_8x8x16_S32S8S8S32_TN row col s32 [s8] "sm_75 and PTX 6.5";
        SM80_8x8x16_S32S8U8S32_TN row col s32 [s8 u8] "sm_75 and PTX 6.5";
        SM80_8x8x16_S32U8S8S32_TN row col s32 [u8 s8] "sm_75 and PTX 6.5";
        SM80_8x8x16_S32U8U8S32_TN row col s32 [u8] "sm_75 and PTX 6.5";
        SM80_8x8x16_S32S8S8S32_TN_SATURATE row col s32 [s8] .satfinite "sm_75 and PTX 6.5";
        SM80_8x8x16_S32S8U8S32_TN_SATURATE row col s32 [s8 u8] .satfinite "sm_75 and PTX 6.5";
        SM80_8x8x16_S32U8S8S32_TN_SATURATE row col s32 [u8 s8] .satfinite "sm_75 and PTX 6.5";
        SM80_8x8x16_S32U8U8S32_TN_SATURATE row col s32 [u8] .satfinite "sm_75 and PTX 6.5";
    }
    [16 16 reg32 [a0 a1] [u32; 2], [b0] [u32; 1], [c0 c1 c2 c3] [u32; 4]] {
        SM80_16x8x16_S32S8S8S32_TN row col s32 [s8] "sm_80 and PTX 7.0";
        SM80_16x8x16_S32S8U8S32_TN row col s32 [s8 u8] "sm_80 and PTX 7.0";
        SM80_16x8x16_S32U8S8S32_TN row col s32 [u8 s8] "sm_80 and PTX 7.0";
        SM80_16x8x16_S32U8U8S32_TN row col s32 [u8] "sm_80 and PTX 7.0";
        SM80_16x8x16_S32S8S8S32_TN_SATURATE row col s32 [s8] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x16_S32S8U8S32_TN_SATURATE row col s32 [s8 u8] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x16_S32U8S8S32_TN_SATURATE row col s32 [u8 s8] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x16_S32U8U8S32_TN_SATURATE row col s32 [u8] .satfinite "sm_80 and PTX 7.0";
    }
    [16 32 reg32 [a0 a1 a2 a3] [u32; 4], [b0 b1] [u32; 2], [c0 c1 c2 c3] [u32; 4]] {
        SM80_16x8x32_S32S8S8S32_TN row col s32 [s8] "sm_80 and PTX 7.0";
        SM80_16x8x32_S32S8U8S32_TN row col s32 [s8 u8] "sm_80 and PTX 7.0";
        SM80_16x8x32_S32U8S8S32_TN row col s32 [u8 s8] "sm_80 and PTX 7.0";
        SM80_16x8x32_S32U8U8S32_TN row col s32 [u8] "sm_80 and PTX 7.0";
        SM80_16x8x32_S32S8S8S32_TN_SATURATE row col s32 [s8] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x32_S32S8U8S32_TN_SATURATE row col s32 [s8 u8] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x32_S32U8S8S32_TN_SATURATE row col s32 [u8 s8] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x32_S32U8U8S32_TN_SATURATE row col s32 [u8] .satfinite "sm_80 and PTX 7.0";
    }
    [8 32 reg32 [a0] [u32; 1], [b0] [u32; 1], [c0 c1] [u32; 2]] {
        SM80_8x8x32_S32S4S4S32_TN row col s32 [s4 s4] "sm_75 and PTX 6.5";
        SM80_8x8x32_S32S4U4S32_TN row col s32 [s4 u4] "sm_75 and PTX 6.5";
        SM80_8x8x32_S32U4S4S32_TN row col s32 [u4 s4] "sm_75 and PTX 6.5";
        SM80_8x8x32_S32U4U4S32_TN row col s32 [u4 u4] "sm_75 and PTX 6.5";
        SM80_8x8x32_S32S4S4S32_TN_SATURATE row col s32 [s4 s4] .satfinite "sm_75 and PTX 6.5";
        SM80_8x8x32_S32S4U4S32_TN_SATURATE row col s32 [s4 u4] .satfinite "sm_75 and PTX 6.5";
        SM80_8x8x32_S32U4S4S32_TN_SATURATE row col s32 [u4 s4] .satfinite "sm_75 and PTX 6.5";
        SM80_8x8x32_S32U4U4S32_TN_SATURATE row col s32 [u4 u4] .satfinite "sm_75 and PTX 6.5";
    }
    [16 32 reg32 [a0 a1] [u32; 2], [b0] [u32; 1], [c0 c1 c2 c3] [u32; 4]] {
        SM80_16x8x32_S32S4S4S32_TN row col s32 [s4 s4] "sm_80 and PTX 7.0";
        SM80_16x8x32_S32S4U4S32_TN row col s32 [s4 u4] "sm_80 and PTX 7.0";
        SM80_16x8x32_S32U4S4S32_TN row col s32 [u4 s4] "sm_80 and PTX 7.0";
        SM80_16x8x32_S32U4U4S32_TN row col s32 [u4 u4] "sm_80 and PTX 7.0";
        SM80_16x8x32_S32S4S4S32_TN_SATURATE row col s32 [s4 s4] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x32_S32S4U4S32_TN_SATURATE row col s32 [s4 u4] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x32_S32U4S4S32_TN_SATURATE row col s32 [u4 s4] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x32_S32U4U4S32_TN_SATURATE row col s32 [u4 u4] .satfinite "sm_80 and PTX 7.0";
    }
    [16 64 reg32 [a0 a1 a2 a3] [u32; 4], [b0 b1] [u32; 2], [c0 c1 c2 c3] [u32; 4]] {
        SM80_16x8x64_S32S4S4S32_TN row col s32 [s4 s4] "sm_80 and PTX 7.0";
        SM80_16x8x64_S32S4U4S32_TN row col s32 [s4 u4] "sm_80 and PTX 7.0";
        SM80_16x8x64_S32U4S4S32_TN row col s32 [u4 s4] "sm_80 and PTX 7.0";
        SM80_16x8x64_S32U4U4S32_TN row col s32 [u4 u4] "sm_80 and PTX 7.0";
        SM80_16x8x64_S32S4S4S32_TN_SATURATE row col s32 [s4 s4] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x64_S32S4U4S32_TN_SATURATE row col s32 [s4 u4] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x64_S32U4S4S32_TN_SATURATE row col s32 [u4 s4] .satfinite "sm_80 and PTX 7.0";
        SM80_16x8x64_S32U4U4S32_TN_SATURATE row col s32 [u4 u4] .satfinite "sm_80 and PTX 7.0";
    }
    [8 128 reg32 [a0] [u32; 1], [b0] [u32; 1], [c0 c1] [u32; 2]] {
        SM80_8x8x128_S32U1U1S32_TN_ANDPOPC row col s32 [b1 b1] .and.popc "sm_80 and PTX 7.1";
        SM80_8x8x128_S32U1U1S32_TN_XORPOPC row col s32 [b1 b1] .xor.popc "sm_75 and PTX 7.0";
    }
    [16 128 reg32 [a0 a1] [u32; 2], [b0] [u32; 1], [c0 c1 c2 c3] [u32; 4]] {
        SM80_16x8x128_S32U1U1S32_TN_ANDPOPC row col s32 [b1 b1] .and.popc "sm_80 and PTX 7.1";
        SM80_16x8x128_S32U1U1S32_TN_XORPOPC row col s32 [b1 b1] .xor.popc "sm_80 and PTX 7.0";
    }
    [16 256 reg32 [a0 a1 a2 a3] [u32; 4], [b0 b1] [u32; 2], [c0 c1 c2 c3] [u32; 4]] {
        SM80_16x8x256_S32U1U1S32_TN_ANDPOPC row col s32 [b1 b1] .and.popc "sm_80 and PTX 7.1";
        SM80_16x8x256_S32U1U1S32_TN_XORPOPC row col s32 [b1 b1] .xor.popc "sm_80 and PTX 7.0";
    }
}
