//! Blackwell's MMA instructions for one block or two, as families that differ in M and N.

/// The inputs of the kinds that take any float of 8, 6 or 4 bits.
pub const F8F6F4: &str = "e4m3 e5m2 e2m3 e3m2 e2m1";

/// A row is `name [parameters] blocks K sizes inputs`. `V` is the number of elements that share a scale.
macro_rules! with_tcgen05_families {
    ($reader:ident) => {
        $reader! {
            SM100_MMA_TF32_SS [M N] 1 8 ONE "tf32";
            SM100_MMA_TF32_TS [M N] 1 8 ONE_TS "tf32";
            SM100_MMA_TF32_2x1SM_SS [M N] 2 8 TWO "tf32";
            SM100_MMA_TF32_2x1SM_TS [M N] 2 8 TWO_BY_32 "tf32";
            SM100_MMA_F16BF16_SS [M N] 1 16 ONE "f16 bf16";
            SM100_MMA_F16BF16_TS [M N] 1 16 ONE_TS "f16 bf16";
            SM100_MMA_F16BF16_2x1SM_SS [M N] 2 16 TWO "f16 bf16";
            SM100_MMA_F16BF16_2x1SM_TS [M N] 2 16 TWO_BY_32 "f16 bf16";
            SM100_MMA_S8_SS [M N] 1 32 ONE_S8 "s8 u8";
            SM100_MMA_S8_TS [M N] 1 32 ONE_S8 "s8 u8";
            SM100_MMA_S8_2x1SM_SS [M N] 2 32 TWO_BY_32 "s8 u8";
            SM100_MMA_S8_2x1SM_TS [M N] 2 32 TWO_BY_32 "s8 u8";
            SM100_MMA_F8F6F4_SS [M N] 1 32 ONE $crate::tables::F8F6F4;
            SM100_MMA_F8F6F4_TS [M N] 1 32 ONE_TS $crate::tables::F8F6F4;
            SM100_MMA_F8F6F4_2x1SM_SS [M N] 2 32 TWO $crate::tables::F8F6F4;
            SM100_MMA_F8F6F4_2x1SM_TS [M N] 2 32 TWO_BY_32 $crate::tables::F8F6F4;
            SM100_MMA_MXF8F6F4_SS [M N] 1 32 ONE_MX $crate::tables::F8F6F4;
            SM100_MMA_MXF8F6F4_2x1SM_SS [M N] 2 32 TWO_MX $crate::tables::F8F6F4;
            SM100_MMA_MXF4_SS [M N V] 1 64 ONE_MX "e2m1";
            SM100_MMA_MXF4_2x1SM_SS [M N V] 2 64 TWO "e2m1";
            SM103_MXF4_ULTRA_SS_VS [M N V] 1 96 ONE_ULTRA "e2m1";
            SM103_MXF4_ULTRA_2x1SM_SS_VS [M N V] 2 96 TWO "e2m1";
        }
    };
}

/// The layouts of a family, as in `with_mma_atoms!`. Of two blocks, each has half of M and half of B.
macro_rules! with_tcgen05_layouts {
    ($reader:ident $name:tt 1 $m:tt $n:tt $k:tt $half_m:tt $half_n:tt) => {
        $reader! {
            $name (($m,$n,$k), 1:0, (1,($m,$k)):(0,(1,$m)), (1,($n,$k)):(0,(1,$n)), (1,($m,$n)):(0,(1,$m)))
        }
    };
    ($reader:ident $name:tt 2 $m:tt $n:tt $k:tt $half_m:tt $half_n:tt) => {
        $reader! {
            $name (
                ($m,$n,$k), 2:1,
                (2,($half_m,$k)):($half_m,(1,$m)),
                (2,($half_n,$k)):($half_n,(1,$n)),
                (2,($half_m,$n)):($half_m,(1,$m))
            )
        }
    };
}

/// A row has each M with what N must then be a multiple of, whether N may be 8 all the same, and that in words.
macro_rules! with_tcgen05_sizes {
    ($reader:ident) => {
        $reader! {
            ONE [(64, 8), (128, 8)] false "M is 64 or 128, and N a multiple of 8";
            ONE_TS [(64, 8), (128, 16)] false "M is 64 and N a multiple of 8, or M is 128 and N a multiple of 16";
            ONE_S8 [(64, 16), (128, 16)] true "M is 64 or 128, and N is 8 or a multiple of 16";
            ONE_MX [(128, 8)] false "M is 128, and N a multiple of 8";
            ONE_ULTRA [(128, 16)] false "M is 128, and N a multiple of 16";
            TWO [(128, 16), (256, 16)] false "M is 128 or 256, and N a multiple of 16";
            TWO_BY_32 [(128, 32), (256, 32)] false "M is 128 or 256, and N a multiple of 32";
            TWO_MX [(256, 16)] false "M is 256, and N a multiple of 16";
        }
    };
}
pub(crate) use {with_tcgen05_families, with_tcgen05_layouts, with_tcgen05_sizes};

/// A row of `with_tcgen05_sizes!`.
pub struct Sizes {
    steps: &'static [(usize, usize)],
    has_8: bool,
    /// What a name needs, without `V` and with it.
    needs: [&'static str; 2],
}

macro_rules! sizes {
    ($($name:ident $steps:tt $has_8:literal $text:literal;)*) => {
        impl Sizes {$(
            pub const $name: Sizes = Sizes {
                steps: &$steps,
                has_8: $has_8,
                needs: [
                    concat!("needs `<M,N>`: ", $text, ", up to 256"),
                    concat!("needs `<M,N,V>`: ", $text, ", up to 256; V, the elements of a scale, is 16 or 32"),
                ],
            };
        )*}
    };
}
with_tcgen05_sizes!(sizes);

impl Sizes {
    /// Whether there is an instruction of this M and N, and perhaps V.
    pub fn allow(&self, numbers: &[usize]) -> bool {
        let (&[m, n @ 1..=256] | &[m, n @ 1..=256, 16 | 32]) = numbers else { return false };
        self.steps
            .iter()
            .any(|&(height, step)| height == m && (n.is_multiple_of(step) || self.has_8 && n == 8))
    }

    /// The rule in words, which go on from the name of a family with so many parameters.
    pub fn needs(&self, parameters: usize) -> &'static str {
        self.needs[parameters - 2]
    }
}
