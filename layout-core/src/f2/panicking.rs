//! The twins that panic where the `try_` operations return an error.

use super::refusal::or_panic;
use super::{Blocked, DynLinear, HardwareView, Point, Subgroup2DBlock, SwizzledShared};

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
        apply = try_apply(&self, inputs: &[i64]) -> Point;
        product = try_product(&self, major: &DynLinear) -> Self;
        compose = try_compose(&self, outer: &DynLinear) -> Self;
        invert_and_compose = try_invert_and_compose(&self, other: &DynLinear) -> Self;
        invert = try_invert(&self,) -> Self;
        pseudoinvert = try_pseudoinvert(&self,) -> Self;
        sublayout = try_sublayout(&self, ins: &[&str], outs: &[&str]) -> Self;
        transpose_ins = try_transpose_ins(&self, names: &[&str]) -> Self;
        transpose_outs = try_transpose_outs(&self, names: &[&str]) -> Self;
        reshape_ins = try_reshape_ins(&self, dims: &[(&str, i64)]) -> Self;
        reshape_outs = try_reshape_outs(&self, dims: &[(&str, i64)]) -> Self;
        find_swizzle = try_find_swizzle(&self,) -> [i64; 3];
        hardware_view = try_hardware_view(&self,) -> HardwareView;
    }
}

impl Blocked<'_> {
    panicking!(fit = try_fit(&self, shape: &[i64], cga: &[&[i64]]) -> DynLinear;);
}

impl SwizzledShared<'_> {
    panicking!(fit = try_fit(&self, shape: &[i64], cga: &[&[i64]]) -> DynLinear;);
}

impl Subgroup2DBlock {
    panicking!(fit = try_fit(&self, shape: &[i64], cga: &[&[i64]]) -> DynLinear;);
}
