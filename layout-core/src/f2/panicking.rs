//! The twins that panic where the `try_` operations return an error.

use super::refusal::or_panic;
use super::{
    AmdMfma, Blocked, Dpas, DynLinear, HardwareView, NvidiaMma, NvmmaShared, Point, Subgroup2DBlock,
    SwizzledShared,
};

macro_rules! panicking {
    ($($name:ident = $attempt:ident($(&$this:ident,)? $($x:ident: $T:ty),*) -> $Output:ty;)*) => {$(
        #[doc = concat!("[`", stringify!($attempt), "`](Self::", stringify!($attempt), "), with a refusal as a panic.")]
        #[track_caller]
        #[must_use]
        #[inline]
        pub const fn $name($(&$this,)? $($x: $T),*) -> $Output {
            or_panic(Self::$attempt($($this,)? $($x),*))
        }
    )*};
}

impl DynLinear {
    panicking! {
        new = try_new(ins: &[(&str, &[&[i64]])], outs: &[(&str, i64)]) -> Self;
        from_bases = try_from_bases(ins: &[(&str, &[&[i64]])]) -> Self;
        identity_1d = try_identity_1d(size: i64, input: &str, output: &str) -> Self;
        strided_1d = try_strided_1d(size: i64, stride: i64, input: &str, output: &str) -> Self;
        zeros_1d = try_zeros_1d(size: i64, input: &str, output: &str) -> Self;
        block_io_tile = try_block_io_tile(height: i64, width: i64, lanes: i64) -> Self;
        block_load = try_block_load(bytes: i64, block: [i64; 2], count: i64, lanes: i64) -> Self;
        block_load_transform = try_block_load_transform(bytes: i64, block: [i64; 2], count: i64, lanes: i64) -> Self;
        block_load_transpose = try_block_load_transpose(bytes: i64, block: [i64; 2], count: i64, lanes: i64) -> Self;
        apply = try_apply(&self, inputs: &[i64]) -> Point;
        product = try_product(&self, major: &DynLinear) -> Self;
        divide_left = try_divide_left(&self, minor: &DynLinear) -> Self;
        divide_right = try_divide_right(&self, major: &DynLinear) -> Self;
        compose = try_compose(&self, outer: &DynLinear) -> Self;
        invert_and_compose = try_invert_and_compose(&self, other: &DynLinear) -> Self;
        invert = try_invert(&self,) -> Self;
        pseudoinvert = try_pseudoinvert(&self,) -> Self;
        sublayout = try_sublayout(&self, ins: &[&str], outs: &[&str]) -> Self;
        sublayout_is_zero = try_sublayout_is_zero(&self, ins: &[&str], outs: &[&str]) -> bool;
        sliced = try_sliced(&self, dim: i64) -> Self;
        resize_in_dim = try_resize_in_dim(&self, name: &str, size: i64) -> Self;
        transpose_ins = try_transpose_ins(&self, names: &[&str]) -> Self;
        transpose_outs = try_transpose_outs(&self, names: &[&str]) -> Self;
        reshape_ins = try_reshape_ins(&self, dims: &[(&str, i64)]) -> Self;
        reshape_outs = try_reshape_outs(&self, dims: &[(&str, i64)]) -> Self;
        find_swizzle = try_find_swizzle(&self,) -> [i64; 3];
        hardware_view = try_hardware_view(&self,) -> HardwareView;
    }
}

macro_rules! encodings {
    ($($Encoding:ty $(, $fit_operand:ident($($x:ident),*))?;)*) => {$(
        impl $Encoding {
            panicking! {
                fit = try_fit(&self, shape: &[i64], cga: &[&[i64]]) -> DynLinear;
                $($fit_operand = try_fit_operand(&self, $($x: i64,)* shape: &[i64], cga: &[&[i64]]) -> DynLinear;)?
            }
        }
    )*};
}

encodings! {
    Blocked<'_>, fit_operand(operand);
    NvidiaMma<'_>, fit_operand(operand, k_width);
    AmdMfma<'_>, fit_operand(operand, k_width);
    SwizzledShared<'_>;
    NvmmaShared;
    Subgroup2DBlock;
}

impl Dpas<'_> {
    panicking!(fit = try_fit(&self, operand: i64, shape: &[i64]) -> DynLinear;);
}
