//! cuBLAS, the yardstick for matrix products.

use anyhow::Result;
use cudarc::cublas::sys::{self, cublasComputeType_t, cublasGemmAlgo_t, cublasOperation_t};
use cudarc::cublas::{CudaBlas, result};
use half::f16;

use crate::bench::Contender;
use crate::buffer::Buffer;
use crate::gpu::Gpu;

pub struct Cublas(CudaBlas);

impl Cublas {
    /// Gives `None`, with a note, if the library is not installed.
    pub fn load(gpu: &Gpu) -> Result<Option<Self>> {
        // SAFETY: this only loads NVIDIA's library, as `CudaBlas::new` would.
        if !unsafe { sys::is_culib_present() } {
            eprintln!("note: skipping cuBLAS; put libcublas.so's directory in LD_LIBRARY_PATH");
            return Ok(None);
        }
        Ok(Some(Self(CudaBlas::new(gpu.stream.clone())?)))
    }

    /// `C = A Bᵀ` on row-major matrices, with f32 sums.
    pub fn gemm<'a>(
        &'a self,
        [m, n, k]: [usize; 3],
        [a, b, c]: [&'a Buffer<f16>; 3],
    ) -> Result<Contender<'a>> {
        let bytes = [m * k, n * k, m * n].map(|length| length * size_of::<f16>());
        assert_eq!([a, b, c].map(Buffer::bytes), bytes);
        let (m, n, k) = (m.try_into()?, n.try_into()?, k.try_into()?);
        let half = sys::cudaDataType::CUDA_R_16F;
        Ok(Contender::new("cuBLAS", move || {
            let (alpha, beta) = (1.0_f32, 0.0_f32);
            // cuBLAS is column-major, so it is asked for Cᵀ = B Aᵀ.
            // SAFETY: the buffers have the sizes asserted above, and are borrowed for 'a.
            unsafe {
                result::gemm_ex(
                    *self.0.handle(),
                    cublasOperation_t::CUBLAS_OP_T,
                    cublasOperation_t::CUBLAS_OP_N,
                    n,
                    m,
                    k,
                    (&raw const alpha).cast(),
                    *b.address() as _,
                    half,
                    k,
                    *a.address() as _,
                    half,
                    k,
                    (&raw const beta).cast(),
                    *c.address() as _,
                    half,
                    n,
                    cublasComputeType_t::CUBLAS_COMPUTE_32F,
                    cublasGemmAlgo_t::CUBLAS_GEMM_DEFAULT,
                )
            }?;
            Ok(())
        }))
    }
}
