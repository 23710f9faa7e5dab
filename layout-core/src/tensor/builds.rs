//! Code that only some builds get. rustc walks both sides of an `if const`, but never sees the side
//! that these macros drop.

/// `by_target!(on a CPU, on a GPU)`, where a GPU is as `IS_GPU` has it. A statement needs no second.
#[cfg(not(any(target_arch = "nvptx64", target_arch = "amdgpu", layout_dsl_gpu)))]
macro_rules! by_target {
    ($cpu:expr $(, $gpu:expr)?) => {
        $cpu
    };
}

#[cfg(any(target_arch = "nvptx64", target_arch = "amdgpu", layout_dsl_gpu))]
macro_rules! by_target {
    ($cpu:expr $(, $gpu:expr)?) => {
        $($gpu)?
    };
}

/// `by_profile!(in a debug build for a CPU, in any other)`
#[cfg(debug_assertions)]
macro_rules! by_profile {
    ($debug:expr, $other:expr $(,)?) => {
        $crate::tensor::builds::by_target!($debug, $other)
    };
}

#[cfg(not(debug_assertions))]
macro_rules! by_profile {
    ($debug:expr, $other:expr $(,)?) => {
        $other
    };
}

pub(super) use {by_profile, by_target};
