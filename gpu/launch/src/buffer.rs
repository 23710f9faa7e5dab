//! Device memory between poisoned margins, so that a stray or missing access shows.

use std::marker::PhantomData;

use anyhow::Result;
use bytemuck::Pod;
use cudarc::driver::{CudaSlice, DevicePtr, result, sys::CUdeviceptr};
use layout_dsl::{Layout, launch::Argument};

use crate::gpu::Gpu;

/// Repeated, this byte is a NaN in every float format we use.
const POISON: u8 = 0xff;
const MARGIN_BYTES: usize = 1 << 20;

pub struct Buffer<T> {
    memory: CudaSlice<u8>,
    address: CUdeviceptr,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub fn poisoned(gpu: &Gpu, length: usize) -> Result<Self> {
        let bytes = length * size_of::<T>() + 2 * MARGIN_BYTES;
        let memory = gpu.stream.alloc_zeros(bytes)?;
        let start = memory.device_ptr(&gpu.stream).0;
        let buffer = Self { memory, address: start + MARGIN_BYTES as u64, element: PhantomData };
        buffer.poison()?;
        Ok(buffer)
    }

    pub fn upload(gpu: &Gpu, values: &[T]) -> Result<Self> {
        let mut buffer = Self::poisoned(gpu, values.len())?;
        let bytes: &[u8] = bytemuck::cast_slice(values);
        let mut elements = buffer.memory.slice_mut(MARGIN_BYTES..);
        gpu.stream.memcpy_htod(bytes, &mut elements)?;
        Ok(buffer)
    }

    pub fn download(&self) -> Result<Vec<T>> {
        let mut values = vec![T::zeroed(); self.bytes() / size_of::<T>()];
        self.read(MARGIN_BYTES, bytemuck::cast_slice_mut(&mut values))?;
        Ok(values)
    }

    /// Poisons the elements and the margins.
    pub fn poison(&self) -> Result<()> {
        let (start, bytes) = (self.address - MARGIN_BYTES as u64, self.memory.len());
        // SAFETY: the range is the allocation, to which the host holds no reference.
        unsafe { result::memset_d8_async(start, POISON, bytes, self.memory.stream().cu_stream()) }?;
        Ok(())
    }

    pub fn margins_intact(&self) -> Result<bool> {
        let mut margins = vec![0; 2 * MARGIN_BYTES];
        let (before, after) = margins.split_at_mut(MARGIN_BYTES);
        self.read(0, before)?;
        self.read(MARGIN_BYTES + self.bytes(), after)?;
        Ok(margins.iter().all(|&byte| byte == POISON))
    }

    /// Starts copying the elements of `source`, which must be as many.
    pub fn copy_from(&self, source: &Self) -> Result<()> {
        assert_eq!(self.bytes(), source.bytes());
        let stream = self.memory.stream().cu_stream();
        // SAFETY: both ranges are the elements of live buffers.
        unsafe { result::memcpy_dtod_async(self.address, source.address, self.bytes(), stream) }?;
        Ok(())
    }

    fn read(&self, start: usize, into: &mut [u8]) -> Result<()> {
        let (stream, range) = (self.memory.stream(), start..start + into.len());
        stream.memcpy_dtoh(&self.memory.slice(range), into)?;
        Ok(stream.synchronize()?)
    }
}

impl<T> Buffer<T> {
    /// Of the first element.
    pub fn address(&self) -> &CUdeviceptr {
        &self.address
    }

    /// `layout` as a kernel's argument, if this buffer has its offsets and is aligned for 16-byte vectors.
    pub fn checked<L: Layout>(&self, layout: L) -> Result<Argument<L>> {
        Ok(Argument::for_buffer::<T, 16>(layout, self.address, self.bytes() / size_of::<T>())?)
    }

    /// Of the elements alone.
    pub fn bytes(&self) -> usize {
        self.memory.len() - 2 * MARGIN_BYTES
    }
}
