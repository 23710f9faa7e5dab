//! What our kernels are timed against: their CuTe twins, cuBLAS, and the driver's `memcpy`.

use super::{Bench, Case};
use anyhow::{Context, Result};
use cudarc::cublas::sys::{self as blas, cublasComputeType_t, cublasGemmAlgo_t, cublasOperation_t};
use cudarc::cublas::{CudaBlas, result::gemm_ex};
use cudarc::driver::sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
use cudarc::driver::{DevicePtr, LaunchConfig, PushKernelArg, result};
use cudarc::nvrtc::Ptx;
use layout_dsl::element::{F16, Plain};
use layout_dsl::launch::{Buffer, Report};
use std::{any::TypeId, fs};

pub fn address<T: Plain>(buffer: &Buffer<T>) -> u64 {
    let bytes = buffer.on_gpu().expect("peers run on a GPU");
    bytes.device_ptr(bytes.stream()).0
}

/// A launch of a CuTe twin, whose parameters are its inputs, its output and its sizes.
pub struct Twin<'a, T> {
    pub name: &'static str,
    pub grid: (u32, u32),
    pub threads: u32,
    pub shared_bytes: u32,
    pub inputs: Vec<&'a Buffer<T>>,
    pub sizes: Vec<u32>,
}

impl<'a, T: Plain> Case<'a, T> {
    /// Adds the twin, if its folder was given.
    ///
    /// # Safety
    /// The launch must suit its source in `gpu/cute`.
    pub unsafe fn add_twin(&mut self, bench: &'a Bench, twin: Twin<'a, T>) -> Result<()> {
        let (Some(folder), Some(stream)) = (&bench.twins, bench.device.stream()) else { return Ok(()) };
        let path = folder.join(format!("{}.cubin", twin.name));
        let image = fs::read(&path).with_context(|| format!("reading {}", path.display()))?;
        let function = stream.context().load_module(Ptx::from_binary(image))?.load_function(twin.name)?;
        function
            .set_attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, twin.shared_bytes.try_into()?)?;
        let shape = LaunchConfig {
            grid_dim: (twin.grid.0, twin.grid.1, 1),
            block_dim: (twin.threads, 1, 1),
            shared_mem_bytes: twin.shared_bytes,
        };
        self.add(twin.name, move |output| {
            let pointers: Vec<_> =
                twin.inputs.iter().map(|input| address(input)).chain([output.address()]).collect();
            let mut launch = stream.launch_builder(&function);
            pointers.iter().for_each(|pointer| _ = launch.arg(pointer));
            twin.sizes.iter().for_each(|size| _ = launch.arg(size));
            // SAFETY: the caller's promise.
            unsafe { launch.launch(shape) }.map(|_| Report::default())
        });
        Ok(())
    }

    /// Adds a copy of `answer`, which moves as many bytes as a kernel that reads and writes each element once.
    pub fn add_memcpy(&mut self, answer: &'a Buffer<T>) {
        assert_eq!(answer.len(), self.length);
        self.add("device memcpy", move |output| {
            let bytes = answer.on_gpu().expect("peers run on a GPU");
            // SAFETY: both are live, and of one length.
            unsafe {
                result::memcpy_dtod_async(
                    output.address(),
                    address(answer),
                    bytes.len(),
                    bytes.stream().cu_stream(),
                )
            }
            .map(|()| Report::default())
        });
    }
}

impl<'a, T: Plain> Case<'a, T> {
    /// Adds `C = A Bᵀ` on f16 or bf16 with f32 sums, if cuBLAS is installed. A and C are row-major.
    pub fn add_cublas(
        &mut self,
        [m, n, k]: [usize; 3],
        a: &'a Buffer<T>,
        (b, is_row_major): (&'a Buffer<T>, bool),
    ) -> Result<()> {
        // SAFETY: this only loads NVIDIA's library, as `CudaBlas::new` would.
        if !unsafe { blas::is_culib_present() } {
            eprintln!("note: skipping cuBLAS; put libcublas.so's directory in LD_LIBRARY_PATH");
            return Ok(());
        }
        assert_eq!([a.len(), b.len(), self.length], [m * k, n * k, m * n]);
        let cublas = CudaBlas::new(a.on_gpu().context("peers run on a GPU")?.stream().clone())?;
        let (m, n, k) = (m.try_into()?, n.try_into()?, k.try_into()?);
        assert_eq!(T::BITS, 16);
        let half = if TypeId::of::<T>() == TypeId::of::<F16>() {
            blas::cudaDataType::CUDA_R_16F
        } else {
            blas::cudaDataType::CUDA_R_16BF
        };
        let (of_b, pitch) = if is_row_major {
            (cublasOperation_t::CUBLAS_OP_T, k)
        } else {
            (cublasOperation_t::CUBLAS_OP_N, n)
        };
        self.add("cuBLAS", move |c| {
            let (alpha, beta) = (1.0_f32, 0.0_f32);
            // cuBLAS is column-major, so it is asked for Cᵀ = B Aᵀ.
            // SAFETY: the buffers have the sizes asserted above.
            #[rustfmt::skip]
            let status = unsafe {
                gemm_ex(
                    *cublas.handle(), of_b, cublasOperation_t::CUBLAS_OP_N, n, m, k,
                    (&raw const alpha).cast(), address(b) as _, half, pitch, address(a) as _, half, k,
                    (&raw const beta).cast(), c.address() as _, half, n,
                    cublasComputeType_t::CUBLAS_COMPUTE_32F, cublasGemmAlgo_t::CUBLAS_GEMM_DEFAULT,
                )
            };
            status.map(|()| Report::default())
        });
        Ok(())
    }
}
