//! The linear functions, with what each takes and gives.

use crate::f2::refusal::Operation;

/// What an operand must be.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Linear,
    Cute,
    /// An integer, or tuples of them.
    Numbers,
    /// The same, or nothing.
    OptionalNumbers,
    /// A name, or a tuple of them.
    Names,
}

/// The variant of `Answer` that a function gives.
#[derive(Clone, Copy, PartialEq)]
pub enum Gives {
    Linear,
    Truth,
    Numbers,
    Listing,
    Cute,
}

macro_rules! functions {
    ($($name:ident($($parameter:ident: $takes:ident),*) -> $gives:ident;)*) => {
        #[derive(Clone, Copy, PartialEq)]
        #[allow(non_camel_case_types)]
        pub enum Function {
            $($name,)*
        }

        impl Function {
            pub const ALL: &[Function] = &[$(Function::$name),*];

            pub const fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }

            pub const fn parameters(self) -> &'static [(&'static str, Takes)] {
                match self {
                    $(Function::$name => &[$((stringify!($parameter), Takes::$takes)),*],)*
                }
            }

            pub const fn gives(self) -> Gives {
                [$(Gives::$gives),*][self as usize]
            }
        }
    };
}

functions! {
    // `linear` has a syntax of its own, which comes here as `((name,(basis,…)),…), ((name,size),…)`.
    linear(ins: Numbers, outs: OptionalNumbers) -> Linear;
    identity_1d(size: Numbers, input: Names, output: Names) -> Linear;
    zeros_1d(size: Numbers, input: Names, output: Names) -> Linear;
    strided_1d(size: Numbers, stride: Numbers, input: Names, output: Names) -> Linear;

    product(minor: Linear, major: Linear) -> Linear;
    compose(inner: Linear, outer: Linear) -> Linear;
    invert_and_compose(layout: Linear, other: Linear) -> Linear;
    invert(layout: Linear) -> Linear;
    pseudoinvert(layout: Linear) -> Linear;
    sublayout(layout: Linear, ins: Names, outs: Names) -> Linear;
    transpose_ins(layout: Linear, names: Names) -> Linear;
    transpose_outs(layout: Linear, names: Names) -> Linear;
    reshape_ins(layout: Linear, names: Names, sizes: Numbers) -> Linear;
    reshape_outs(layout: Linear, names: Names, sizes: Numbers) -> Linear;

    apply(layout: Linear, inputs: Numbers) -> Numbers;
    bases(layout: Linear, name: Names) -> Listing;
    hw_view(layout: Linear, warp: Numbers) -> Listing;
    free_variables(layout: Linear) -> Numbers;
    is_injective(layout: Linear) -> Truth;
    is_surjective(layout: Linear) -> Truth;
    is_invertible(layout: Linear) -> Truth;

    // A CuTe operand comes here converted already.
    to_linear(layout: Cute, swizzle: OptionalNumbers) -> Linear;
    to_cute(layout: Linear, swizzle: OptionalNumbers) -> Cute;
    find_swizzle(layout: Linear) -> Numbers;

    blocked(
        sizePerThread: Numbers, threadsPerWarp: Numbers, warpsPerCTA: Numbers, order: Numbers,
        shape: Numbers, cga: OptionalNumbers
    ) -> Linear;
    swizzled_shared(
        vec: Numbers, perPhase: Numbers, maxPhase: Numbers, order: Numbers,
        shape: Numbers, cga: OptionalNumbers
    ) -> Linear;
    subgroup_2d_block(
        warpsPerCTA: Numbers, instrShape: Numbers, numBlocks: Numbers, order: Numbers,
        kWidth: Numbers, threadsPerWarp: Numbers, shape: Numbers, cga: OptionalNumbers
    ) -> Linear;
    block_io_tile(height: Numbers, width: Numbers, lanes: Numbers) -> Linear;
    block_load(bytes: Numbers, block: Numbers, count: Numbers, lanes: Numbers) -> Linear;
    block_load_transform(bytes: Numbers, block: Numbers, count: Numbers, lanes: Numbers) -> Linear;
    block_load_transpose(bytes: Numbers, block: Numbers, count: Numbers, lanes: Numbers) -> Linear;
    dpas(
        repeatCount: Numbers, systolicDepth: Numbers, executionSize: Numbers, opsPerChan: Numbers,
        warpsPerCTA: Numbers, repCluster: Numbers, threadsPerWarp: Numbers, opIdx: Numbers, shape: Numbers
    ) -> Linear;
    blocked_dot_operand(
        opIdx: Numbers, sizePerThread: Numbers, threadsPerWarp: Numbers, warpsPerCTA: Numbers, order: Numbers,
        shape: Numbers, cga: OptionalNumbers
    ) -> Linear;
    nvidia_mma(
        version: Numbers, warpsPerCTA: Numbers, instrShape: Numbers, shape: Numbers, cga: OptionalNumbers
    ) -> Linear;
    nvidia_dot_operand(
        opIdx: Numbers, kWidth: Numbers,
        version: Numbers, warpsPerCTA: Numbers, instrShape: Numbers, shape: Numbers, cga: OptionalNumbers
    ) -> Linear;
    nvmma_shared(
        swizzlingByteWidth: Numbers, elementBitWidth: Numbers, transposed: Numbers, shape: Numbers,
        cga: OptionalNumbers, fp4Padded: OptionalNumbers
    ) -> Linear;
    amd_mfma(
        version: Numbers, warpsPerCTA: Numbers, instrShape: Numbers, isTransposed: Numbers, shape: Numbers,
        cga: OptionalNumbers, tilesPerWarp: OptionalNumbers, elementBitWidth: OptionalNumbers
    ) -> Linear;
    amd_dot_operand(
        opIdx: Numbers, kWidth: Numbers,
        version: Numbers, warpsPerCTA: Numbers, instrShape: Numbers, isTransposed: Numbers, shape: Numbers,
        cga: OptionalNumbers, tilesPerWarp: OptionalNumbers, elementBitWidth: OptionalNumbers
    ) -> Linear;
    sliced(parent: Linear, dim: Numbers) -> Linear;

    divide_left(layout: Linear, minor: Linear) -> Linear;
    divide_right(layout: Linear, major: Linear) -> Linear;
    resize_in_dim(layout: Linear, name: Names, size: Numbers) -> Linear;
    flatten_ins(layout: Linear) -> Linear;
    flatten_outs(layout: Linear) -> Linear;
    num_consecutive_in_out(layout: Linear) -> Numbers;
    sublayout_is_zero(layout: Linear, ins: Names, outs: Names) -> Truth;
}

impl Function {
    pub(crate) const fn operation(self) -> Operation {
        Operation(self.name())
    }
}
