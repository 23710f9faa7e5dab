//! NVIDIA's MMA instructions. The layouts are the figures of the PTX ISA.

/// A row is `[names] (shape, threads, A, B, C)`, for atoms that differ only in their element types.
macro_rules! mma_atoms {
    ($([$($name:ident)*] $fields:tt)*) => {
        #[cfg(feature = "alloc")]
        pub(crate) const MMA_ATOMS: &[super::Described] = &[$($((stringify!($name), stringify!($fields)),)*)*];

        #[cfg(feature = "types")]
        pub mod types {
            use crate::atom::{MmaAtom, spelled};
            $($(mma_atom!($name $fields);)*)*
        }
    };
}

macro_rules! mma_atom {
    ($name:ident ($shape:tt, $t:tt : $td:tt, $a:tt : $ad:tt, $b:tt : $bd:tt, $c:tt : $cd:tt)) => {
        #[doc = concat!("The MMA of shape `", stringify!($shape), "`.")]
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name;

        impl MmaAtom for $name {
            const NAME: &'static str = stringify!($name);
            type Shape = spelled!($shape);
            type Threads = spelled!($t:$td);
            type A = spelled!($a:$ad);
            type B = spelled!($b:$bd);
            type C = spelled!($c:$cd);
        }
    };
}

/// Adds wgmma's atoms, from rows of `A in shared memory, A in registers, N, N / 8`.
macro_rules! with_warpgroup_atoms {
    ([$($shared:ident $registers:ident $n:tt $groups:tt;)*] $($others:tt)*) => {
        mma_atoms! {
            $($others)*
            $(
                [$shared] (
                    (64,$n,16), 128:1,
                    (128,(64,16)):(0,(1,64)),
                    (128,($n,16)):(0,(1,$n)),
                    ((4,8,4),(2,2,$groups)):((128,1,16),(64,8,512))
                )
                [$registers] (
                    (64,$n,16), 128:1,
                    ((4,8,4),(2,2,2)):((128,1,16),(64,8,512)),
                    (128,($n,16)):(0,(1,$n)),
                    ((4,8,4),(2,2,$groups)):((128,1,16),(64,8,512))
                )
            )*
        }
    };
}

with_warpgroup_atoms! {
    [
        SM90_64x8x16_F32F16F16_SS SM90_64x8x16_F32F16F16_RS 8 1;
        SM90_64x16x16_F32F16F16_SS SM90_64x16x16_F32F16F16_RS 16 2;
        SM90_64x24x16_F32F16F16_SS SM90_64x24x16_F32F16F16_RS 24 3;
        SM90_64x32x16_F32F16F16_SS SM90_64x32x16_F32F16F16_RS 32 4;
        SM90_64x40x16_F32F16F16_SS SM90_64x40x16_F32F16F16_RS 40 5;
        SM90_64x48x16_F32F16F16_SS SM90_64x48x16_F32F16F16_RS 48 6;
        SM90_64x56x16_F32F16F16_SS SM90_64x56x16_F32F16F16_RS 56 7;
        SM90_64x64x16_F32F16F16_SS SM90_64x64x16_F32F16F16_RS 64 8;
        SM90_64x72x16_F32F16F16_SS SM90_64x72x16_F32F16F16_RS 72 9;
        SM90_64x80x16_F32F16F16_SS SM90_64x80x16_F32F16F16_RS 80 10;
        SM90_64x88x16_F32F16F16_SS SM90_64x88x16_F32F16F16_RS 88 11;
        SM90_64x96x16_F32F16F16_SS SM90_64x96x16_F32F16F16_RS 96 12;
        SM90_64x104x16_F32F16F16_SS SM90_64x104x16_F32F16F16_RS 104 13;
        SM90_64x112x16_F32F16F16_SS SM90_64x112x16_F32F16F16_RS 112 14;
        SM90_64x120x16_F32F16F16_SS SM90_64x120x16_F32F16F16_RS 120 15;
        SM90_64x128x16_F32F16F16_SS SM90_64x128x16_F32F16F16_RS 128 16;
        SM90_64x136x16_F32F16F16_SS SM90_64x136x16_F32F16F16_RS 136 17;
        SM90_64x144x16_F32F16F16_SS SM90_64x144x16_F32F16F16_RS 144 18;
        SM90_64x152x16_F32F16F16_SS SM90_64x152x16_F32F16F16_RS 152 19;
        SM90_64x160x16_F32F16F16_SS SM90_64x160x16_F32F16F16_RS 160 20;
        SM90_64x168x16_F32F16F16_SS SM90_64x168x16_F32F16F16_RS 168 21;
        SM90_64x176x16_F32F16F16_SS SM90_64x176x16_F32F16F16_RS 176 22;
        SM90_64x184x16_F32F16F16_SS SM90_64x184x16_F32F16F16_RS 184 23;
        SM90_64x192x16_F32F16F16_SS SM90_64x192x16_F32F16F16_RS 192 24;
        SM90_64x200x16_F32F16F16_SS SM90_64x200x16_F32F16F16_RS 200 25;
        SM90_64x208x16_F32F16F16_SS SM90_64x208x16_F32F16F16_RS 208 26;
        SM90_64x216x16_F32F16F16_SS SM90_64x216x16_F32F16F16_RS 216 27;
        SM90_64x224x16_F32F16F16_SS SM90_64x224x16_F32F16F16_RS 224 28;
        SM90_64x232x16_F32F16F16_SS SM90_64x232x16_F32F16F16_RS 232 29;
        SM90_64x240x16_F32F16F16_SS SM90_64x240x16_F32F16F16_RS 240 30;
        SM90_64x248x16_F32F16F16_SS SM90_64x248x16_F32F16F16_RS 248 31;
        SM90_64x256x16_F32F16F16_SS SM90_64x256x16_F32F16F16_RS 256 32;
    ]
    [SM70_8x8x4_F16F16F16F16_TN] (
        (8,8,4), (4,2):(1,16),
        (8,4):(1,8),
        (8,4):(1,8),
        (8,8):(1,8)
    )
    [SM70_8x8x4_F16F16F16F16_NT] (
        (8,8,4), (4,2):(1,16),
        ((4,2),4):((8,4),1),
        ((4,2),4):((8,4),1),
        (8,8):(1,8)
    )
    [SM70_8x8x4_F32F16F16F32_TN] (
        (8,8,4), (4,2):(1,16),
        (8,4):(1,8),
        (8,4):(1,8),
        ((2,2,2),(2,2,2)):((1,16,4),(8,2,32))
    )
    [SM70_8x8x4_F32F16F16F32_NT] (
        (8,8,4), (4,2):(1,16),
        ((4,2),4):((8,4),1),
        ((4,2),4):((8,4),1),
        ((2,2,2),(2,2,2)):((1,16,4),(8,2,32))
    )
    [SM70_8x8x4_F32F16F16F32_NN] (
        (8,8,4), (4,2):(1,16),
        ((4,2),4):((8,4),1),
        (8,4):(1,8),
        ((2,2,2),(2,2,2)):((1,16,4),(8,2,32))
    )
    [SM70_8x8x4_F32F16F16F32_TT] (
        (8,8,4), (4,2):(1,16),
        (8,4):(1,8),
        ((4,2),4):((8,4),1),
        ((2,2,2),(2,2,2)):((1,16,4),(8,2,32))
    )
    [
        SM75_16x8x8_F32F16F16F32_TN
        SM80_16x8x8_F16F16F16F16_TN
        SM80_16x8x8_F32F16F16F32_TN
        SM80_16x8x8_F32BF16BF16F32_TN
    ] (
        (16,8,8), 32:1,
        ((4,8),(2,2)):((32,1),(16,8)),
        ((4,8),2):((16,1),8),
        ((4,8),(2,2)):((32,1),(16,8))
    )
    [SM75_8x8x16_S32S8S8S32_TN] (
        (8,8,16), 32:1,
        ((4,8),4):((32,1),8),
        ((4,8),4):((32,1),8),
        ((4,8),2):((16,1),8)
    )
    [SM80_16x8x16_F16F16F16F16_TN SM80_16x8x16_F32F16F16F32_TN SM80_16x8x16_F32BF16BF16F32_TN] (
        (16,8,16), 32:1,
        ((4,8),(2,2,2)):((32,1),(16,8,128)),
        ((4,8),(2,2)):((16,1),(8,64)),
        ((4,8),(2,2)):((32,1),(16,8))
    )
    [SM80_16x8x4_F32TF32TF32F32_TN] (
        (16,8,4), 32:1,
        ((4,8),2):((16,1),8),
        ((4,8),1):((8,1),0),
        ((4,8),(2,2)):((32,1),(16,8))
    )
    [SM80_16x8x8_F32TF32TF32F32_TN SM90_16x8x8_F64F64F64F64_TN] (
        (16,8,8), 32:1,
        ((4,8),(2,2)):((16,1),(8,64)),
        ((4,8),2):((8,1),32),
        ((4,8),(2,2)):((32,1),(16,8))
    )
    [SM80_8x8x4_F64F64F64F64_TN] (
        (8,8,4), 32:1,
        ((4,8),1):((8,1),0),
        ((4,8),1):((8,1),0),
        ((4,8),2):((16,1),8)
    )
    [SM80_16x8x16_S32S8S8S32_TN] (
        (16,8,16), 32:1,
        ((4,8),(4,2)):((64,1),(16,8)),
        ((4,8),4):((32,1),8),
        ((4,8),(2,2)):((32,1),(16,8))
    )
    [
        SM80_16x8x32_S32S8S8S32_TN
        SM89_16x8x32_F32E4M3E4M3F32_TN
        SM89_16x8x32_F32E5M2E5M2F32_TN
        SM120_16x8x32_TN
    ] (
        (16,8,32), 32:1,
        ((4,8),(4,2,2)):((64,1),(16,8,256)),
        ((4,8),(4,2)):((32,1),(8,128)),
        ((4,8),(2,2)):((32,1),(16,8))
    )
}
