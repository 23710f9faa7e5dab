//! NVIDIA's conversions of one number.

// Rust 1.88 does not know these target features, and so converts in software.
#![allow(unexpected_cfgs)]

/// A row is a function that gives `None` where the target lacks its instruction.
macro_rules! conversions {
    ($($name:ident($from:ty, $input:ident) -> ($to:ty, $output:ident) $instruction:literal $operands:literal
        $needs:literal if $has:meta;)*) => {
        $(
            #[inline(always)]
            pub fn $name(_value: $from) -> Option<$to> {
                #[cfg(all(feature = "nvptx", target_arch = "nvptx64"))]
                if cfg!($has) {
                    let result;
                    // SAFETY: it touches only registers.
                    unsafe {
                        core::arch::asm!(
                            concat!($instruction, " ", $operands, "; // ", $needs),
                            out($output) result, in($input) _value, options(pure, nomem, nostack)
                        );
                    }
                    return Some(result);
                }
                None
            }
        )*

        /// The rows, for a table in the docs.
        macro_rules! listed {
            () => { concat!($("| `", $instruction, "` | ", $needs, " |\n"),*) };
        }
        pub(super) use listed;
    };
}
conversions! {
    widen_f16(u16, reg16) -> (f32, reg32) "cvt.f32.f16" "{}, {}"
        "sm_20 and PTX 3.2" if all();
    round_f16(f32, reg32) -> (u16, reg16) "cvt.rn.f16.f32" "{}, {}"
        "sm_20 and PTX 3.2" if all();
    round_bf16(f32, reg32) -> (u16, reg16) "cvt.rn.bf16.f32" "{}, {}"
        "sm_80 and PTX 7.0" if target_feature = "sm_80";
    // FP8 converts only in pairs.
    widen_e4m3s(u16, reg16) -> (u32, reg32) "cvt.rn.f16x2.e4m3x2" "{}, {}"
        "sm_90 and PTX 7.8, or sm_89 and PTX 8.1"
        if any(target_feature = "sm_90", all(target_feature = "sm_89", target_feature = "ptx81"));
    round_e4m3s(f32, reg32) -> (u16, reg16) "cvt.rn.satfinite.e4m3x2.f32" "{0}, {1}, {1}"
        "sm_90 and PTX 7.8, or sm_89 and PTX 8.1"
        if any(target_feature = "sm_90", all(target_feature = "sm_89", target_feature = "ptx81"));
    round_e5m2s(f32, reg32) -> (u16, reg16) "cvt.rn.satfinite.e5m2x2.f32" "{0}, {1}, {1}"
        "sm_90 and PTX 7.8, or sm_89 and PTX 8.1"
        if any(target_feature = "sm_90", all(target_feature = "sm_89", target_feature = "ptx81"));
}
