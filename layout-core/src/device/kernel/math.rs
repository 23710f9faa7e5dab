//! What `core` lacks for `f32`, in an instruction or two. On a CPU these work outside a kernel too.

use core::f32::consts::{LN_2, LOG2_E};

/// What `.ftz` does to an operand or a result.
#[cfg(not(target_arch = "nvptx64"))]
pub(super) fn flushed(x: f32) -> f32 {
    if x.is_subnormal() { 0.0f32.copysign(x) } else { x }
}

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident = $instruction:literal $needs:ident, |$x:ident| $meaning:expr;)*) => {$(
        $(#[$doc])*
        ///
        #[doc = concat!("It is `", $instruction, "`, which needs ", needs!($needs), ".")]
        #[inline(always)]
        pub fn $name(x: f32) -> f32 {
            on_cpu!({
                let flush = if $instruction.contains("ftz") { flushed } else { core::convert::identity };
                let $x = f64::from(flush(x));
                flush($meaning as f32)
            });
            let y: f32;
            // SAFETY: it touches only registers.
            unsafe { ptx!(needs!($needs), concat!($instruction, " {}, {};"), out(reg32) y, in(reg32) x, options(pure, nomem, nostack)) };
            y
        }
    )*};
}
functions! {
    /// 2 to the power `x`, within 2 ulp. A subnormal result is 0.
    #[doc(alias("exp2f", "ex2"))]
    exp2 = "ex2.approx.ftz.f32" anything, |x| x.exp2();
    /// The logarithm to base 2: within 2⁻²² for `x` from 0.5 to 2, and within that share of it elsewhere.
    /// A subnormal `x` counts as 0.
    #[doc(alias("__log2f", "lg2"))]
    log2 = "lg2.approx.ftz.f32" anything, |x| x.log2();
    /// 1/√`x`, within 2 ulp. A subnormal `x` counts as 0.
    #[doc(alias = "rsqrtf")]
    rsqrt = "rsqrt.approx.ftz.f32" anything, |x| x.sqrt().recip();
    /// 1/`x`, within 1 ulp, and much quicker than `/`. A subnormal operand or result counts as 0.
    #[doc(alias("rcp", "rcp_approx", "__fdividef"))]
    recip = "rcp.approx.ftz.f32" anything, |x| x.recip();
    /// The hyperbolic tangent, with a relative error below 2⁻¹¹.
    #[doc(alias = "tanhf")]
    tanh = "tanh.approx.f32" tanh, |x| x.tanh();
    /// The sine: within 2⁻²⁰ for `x` from −2π to 2π, and worse further out.
    #[doc(alias = "__sinf")]
    sin = "sin.approx.ftz.f32" anything, |x| x.sin();
    /// The cosine: within 2⁻²⁰ for `x` from −2π to 2π, and worse further out.
    #[doc(alias = "__cosf")]
    cos = "cos.approx.ftz.f32" anything, |x| x.cos();
    /// √`x`, correctly rounded.
    #[doc(alias = "sqrtf")]
    sqrt = "sqrt.rn.f32" anything, |x| x.sqrt();
    /// The greatest whole number that is not above `x`.
    floor = "cvt.rmi.f32.f32" anything, |x| x.floor();
    /// The least whole number that is not below `x`.
    ceil = "cvt.rpi.f32.f32" anything, |x| x.ceil();
    /// The nearest whole number, with ties to even.
    #[doc(alias = "rintf")]
    round_ties_even = "cvt.rni.f32.f32" anything, |x| x.round_ties_even();
}

/// e to the power `x`, by [`exp2`]: within 2 + 1.2·|`x`| ulp.
#[doc(alias = "__expf")]
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    exp2(x * LOG2_E)
}

/// The natural logarithm, by [`log2`], with its error and one more rounding.
#[doc(alias("__logf", "log"))]
#[inline(always)]
pub fn ln(x: f32) -> f32 {
    log2(x) * LN_2
}

/// `a * b + c` in one instruction, with one rounding. Unlike nvcc, rustc never makes this of the two operators.
#[doc(alias("fmaf", "mul_add"))]
#[inline(always)]
pub fn fma(a: f32, b: f32, c: f32) -> f32 {
    on_cpu!(a.mul_add(b, c));
    let y: f32;
    // SAFETY: it touches only registers. With a plain `out`, a sum in a loop would be copied in each turn.
    unsafe {
        ptx!(needs!(anything), "fma.rn.f32 {}, {}, {}, {};", lateout(reg32) y, in(reg32) a, in(reg32) b, in(reg32) c, options(pure, nomem, nostack))
    };
    y
}
