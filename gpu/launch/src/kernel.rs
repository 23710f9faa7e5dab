//! Loading a kernel and binding it to its arguments.

use std::ffi::c_void;

use anyhow::{Context, Result, ensure};
use cudarc::driver::sys::{self, CUfunction_attribute};
use cudarc::driver::{CudaFunction, DeviceRepr, result};

use crate::bench::Contender;
use crate::buffer::Buffer;
use crate::gpu::Gpu;

/// What a kernel can be passed: a [`Buffer`] as a pointer, or plain data by value.
pub trait Argument {
    /// Where the parameter's bytes are, and how many.
    fn parameter(&self) -> (*const c_void, usize);
}

impl<T: DeviceRepr> Argument for T {
    fn parameter(&self) -> (*const c_void, usize) {
        ((&raw const *self).cast(), size_of::<T>())
    }
}

impl<T> Argument for Buffer<T> {
    fn parameter(&self) -> (*const c_void, usize) {
        self.address().parameter()
    }
}

/// What each block of a launch gets.
#[derive(Clone, Copy)]
pub struct Block {
    pub threads: u32,
    pub shared_bytes: u32,
}

pub struct Kernel<'a> {
    gpu: &'a Gpu,
    name: &'static str,
    function: CudaFunction,
    block: Block,
}

impl<'a> Kernel<'a> {
    /// Loads the function `name` from the cubin of the same name.
    pub fn load(gpu: &'a Gpu, name: &'static str, block: Block) -> Result<Self> {
        Self::load_from(gpu, name, name, block)
    }

    pub fn load_from(gpu: &'a Gpu, cubin: &str, name: &'static str, block: Block) -> Result<Self> {
        let function = gpu.load_cubin(cubin)?.load_function(name);
        let function = function.with_context(|| format!("finding {name} in {cubin}.cubin"))?;
        // Without this a launch gets 48 KiB at most.
        function.set_attribute(
            CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
            block.shared_bytes.try_into()?,
        )?;
        Ok(Self { gpu, name, function, block })
    }

    /// Prepares a launch of `grid` blocks.
    ///
    /// # Errors
    /// If the arguments differ from the kernel's parameters in number or size. rustc drops a
    /// zero-sized parameter, so passing one would silently shift all those after it.
    ///
    /// # Safety
    /// The grid, the block and the arguments must meet the kernel's own safety conditions.
    pub unsafe fn bind(&'a self, grid: (u32, u32), arguments: &[&'a dyn Argument]) -> Result<Contender<'a>> {
        let (mut pointers, sizes): (Vec<_>, Vec<_>) = arguments
            .iter()
            .map(|argument| argument.parameter())
            .map(|(pointer, size)| (pointer.cast_mut(), size))
            .unzip();
        let expected = self.parameter_sizes();
        ensure!(
            sizes == expected,
            "{} takes parameters of {expected:?} bytes, but was given {sizes:?}",
            self.name,
        );

        let launch = move || {
            // SAFETY: the caller vouches for the launch, and the pointers are borrowed for 'a.
            unsafe {
                result::launch_kernel(
                    self.function.cu_function(),
                    (grid.0, grid.1, 1),
                    (self.block.threads, 1, 1),
                    self.block.shared_bytes,
                    self.gpu.stream.cu_stream(),
                    &mut pointers,
                )
            }?;
            Ok(())
        };
        Ok(Contender { registers: Some(self.function.num_regs()?), ..Contender::new(self.name, launch) })
    }

    fn parameter_sizes(&self) -> Vec<usize> {
        let size_at = |index| {
            let (function, mut offset, mut size) = (self.function.cu_function(), 0, 0);
            // SAFETY: the function is loaded, and an index past the last is only an error.
            let status = unsafe { sys::cuFuncGetParamInfo(function, index, &mut offset, &mut size) };
            status.result().ok().map(|()| size)
        };
        (0..).map_while(size_at).collect()
    }
}
