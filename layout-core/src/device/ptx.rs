//! How an instruction is written: what it needs, its PTX, and its meaning on a CPU.

#![allow(unused_macro_rules)]

/// The oldest architecture and PTX version of an instruction, for its page and for `ptx!`. Those of the
/// MMAs are in their own rows.
macro_rules! needs {
    (anything) => {
        "sm_20 and PTX 3.2"
    };
    (warp_sync) => {
        "sm_30 and PTX 6.0"
    };
    (wide_atomics) => {
        "sm_35 and PTX 3.2"
    };
    (double_atomics) => {
        "sm_60 and PTX 5.0"
    };
    (tanh) => {
        "sm_75 and PTX 7.0"
    };
    (ldmatrix) => {
        "sm_75 and PTX 6.5"
    };
    (stmatrix) => {
        "sm_90 and PTX 7.8"
    };
    (cp_async) => {
        "sm_80 and PTX 7.4"
    };
    (cp_async_groups) => {
        "sm_80 and PTX 7.0"
    };
    (mbarrier) => {
        "sm_80 and PTX 7.8"
    };
    (mbarrier_wait) => {
        "sm_90 and PTX 7.8"
    };
    (clusters) => {
        "sm_90 and PTX 7.8"
    };
    (hopper) => {
        "sm_90 and PTX 8.0"
    };
    (wgmma) => {
        "sm_90a and PTX 8.0"
    };
    (cvt_pairs) => {
        "sm_80 and PTX 7.0"
    };
}

/// `asm!` on a GPU. What it needs goes into a comment, at which `gpu/probes.sh` assembles it.
macro_rules! ptx {
    ($needs:expr, $template:expr, $($operands:tt)*) => {{
        #[cfg(target_arch = "nvptx64")]
        core::arch::asm!(concat!($template, " // ", $needs), $($operands)*);
        #[cfg(not(target_arch = "nvptx64"))]
        $crate::device::ptx::not_a_gpu();
    }};
}

/// Where the executor is compiled, returns what it gives for `$meaning`.
macro_rules! on_cpu {
    () => {
        #[cfg(all(feature = "kernels", not(target_arch = "nvptx64")))]
        return;
    };
    ($meaning:expr) => {
        #[cfg(all(feature = "kernels", not(target_arch = "nvptx64")))]
        {
            #[allow(unused_imports)]
            use $crate::device::cpu;
            return $meaning;
        }
    };
}

/// Gives the executor the line of the instructions that follow.
#[inline(always)]
#[track_caller]
#[allow(clippy::needless_return)]
pub fn note_caller() {
    on_cpu!(cpu::note(core::panic::Location::caller()));
}

#[cfg(not(target_arch = "nvptx64"))]
#[track_caller]
pub fn not_a_gpu() -> ! {
    panic!(
        "this instruction runs only on an NVIDIA GPU, or on a CPU in a `#[kernel]`, with the feature `kernels`"
    )
}
