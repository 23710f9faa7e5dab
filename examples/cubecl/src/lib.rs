//! A static layout inside a CubeCL kernel. The algebra runs on the host, while CubeCL builds the kernel.

use cubecl_core::{self as cubecl, Compiler, ir::settings::*, prelude::*};
use cubecl_cpp::{shared::CppCompiler, target::Cuda};
use layout_dsl::DynLayout;
use layout_dsl::modes::Modes;

/// The modes of a layout whose offsets [`at`] can compute: it counts in `u32`, and shifts a swizzle's bits down.
pub fn modes_of(layout: impl Into<DynLayout>) -> Result<Modes, String> {
    let layout = layout.into();
    let modes = layout.to_modes().map_err(|error| error.to_string())?;
    let refusal = |why| Err(format!("{layout:#} {why}"));
    if layout.size() == 0 || modes.leaves.iter().any(|leaf| leaf.stride.value < 0) {
        return refusal("is empty, or has a negative stride");
    }
    if modes.swizzle.is_some_and(|swizzle| {
        swizzle.shift < 0
            || swizzle.offset.value < 0
            || swizzle.bits + swizzle.base + swizzle.shift as u32 >= 32
    }) {
        return refusal("has a swizzle that shifts up, starts below 0 or reaches past 32 bits");
    }
    if layout.size().max(layout.offset_range().end) > u32::MAX.into() {
        return refusal("does not fit in 32 bits");
    }
    Ok(modes)
}

/// The offset of a 1-D index. Each extent and stride becomes a literal of the kernel.
#[cube]
pub fn at(#[comptime] modes: Modes, index: usize) -> usize {
    let mut rest = index;
    let mut offset = 0usize.runtime();
    #[unroll]
    for n in 0..comptime!(modes.leaves.len()) {
        let extent = comptime!(modes.leaves[n].extent.value as usize);
        offset += rest % extent * comptime!(modes.leaves[n].stride.value as usize);
        rest /= extent;
    }
    if comptime!(modes.swizzle.is_some()) {
        let swizzle = comptime!(modes.swizzle.unwrap());
        let mask = comptime!(((1usize << swizzle.bits) - 1) << swizzle.base);
        offset += comptime!(swizzle.offset.value as usize);
        offset ^= (offset >> comptime!(swizzle.shift as usize)) & mask;
    }
    offset
}

/// Each thread writes its number where the layout puts that index.
#[cube]
fn scatter(output: &mut [u32], #[comptime] modes: Modes) {
    output[at(modes, UNIT_POS as usize)] = UNIT_POS;
}

/// The CUDA that CubeCL makes of `scatter`, for one block of `threads`. That needs no GPU.
pub fn cuda(modes: Modes, threads: u32) -> String {
    let settings = KernelSettings::new(Dim3::new_1d(threads), ExecutionMode::Unchecked, AddressType::U32);
    let mut builder = KernelBuilder::new(settings.kernel_name("scatter"));
    let mut output = <[u32]>::expand(&BufferCompilationArg { inplace: None }, &mut builder);
    scatter::expand(&builder.scope, &mut output, modes);
    let compiled = CppCompiler::<Cuda>::default().compile(builder.build(), &Default::default());
    compiled.expect("the kernel uses only integer arithmetic").to_string()
}
