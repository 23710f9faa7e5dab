//! Memory on a device.

use super::device::Gpu;
use super::{Cause, Device, Error};
use crate::element::Plain;
use core::marker::PhantomData;
use core::ops::{Bound, Range, RangeBounds};
use core::{fmt, slice};
use cudarc::driver::CudaSlice;
use std::{vec, vec::Vec};

/// Elements on a [`Device`], which makes them. They start at a multiple of 256 bytes.
pub struct Buffer<T> {
    pub(super) memory: Memory,
    length: usize,
    element: PhantomData<T>,
}

pub(super) enum Memory {
    /// With a flag for each byte, unless all have been written.
    Cpu {
        lines: Vec<Line>,
        written: Option<Vec<bool>>,
    },
    Gpu(CudaSlice<u8>, Gpu),
}

/// Aligned like a GPU's allocations, so that both count the same sectors.
#[derive(Clone, Copy)]
#[repr(align(256))]
pub(super) struct Line([u8; 256]);

/// Some neighbouring elements of a [`Buffer`], which a launch takes in its place.
#[derive(Clone, Debug)]
pub struct Part<B> {
    pub(super) buffer: B,
    pub(super) elements: Range<usize>,
}

impl Device {
    /// A buffer with a copy of `values`.
    ///
    /// # Errors
    /// If the device has no room.
    pub fn upload<T: Plain>(&self, values: &[T]) -> Result<Buffer<T>, Error> {
        // SAFETY: `T` has no padding.
        let bytes = unsafe { slice::from_raw_parts(values.as_ptr().cast::<u8>(), size_of_val(values)) };
        let mut buffer = self.zeros(values.len())?;
        match &mut buffer.memory {
            Memory::Cpu { lines, .. } => lines
                .iter_mut()
                .zip(bytes.chunks(256))
                .for_each(|(to, from)| to.0[..from.len()].copy_from_slice(from)),
            Memory::Gpu(slice, gpu) => {
                gpu.stream.memcpy_htod(bytes, slice).map_err(|error| gpu.card.explain(error))?
            }
        }
        Ok(buffer)
    }

    /// A buffer of `length` elements whose bits are 0.
    ///
    /// # Errors
    /// If the device has no room.
    pub fn zeros<T: Plain>(&self, length: usize) -> Result<Buffer<T>, Error> {
        let no_room = || {
            Error::new(
                Cause::Limit,
                format_args!("{self} has no room for {length} elements of {} bytes", size_of::<T>()),
            )
        };
        let bytes = length.checked_mul(size_of::<T>()).ok_or_else(no_room)?;
        let memory = match &self.0 {
            // The driver refuses a size of 0.
            Some(gpu) => Memory::Gpu(
                gpu.stream.alloc_zeros(bytes.max(1)).map_err(|error| gpu.card.explain(error))?,
                gpu.clone(),
            ),
            None => {
                let mut lines = Vec::new();
                lines.try_reserve_exact(bytes.div_ceil(256)).map_err(|_| no_room())?;
                lines.resize(bytes.div_ceil(256), Line([0; 256]));
                Memory::Cpu { lines, written: None }
            }
        };
        Ok(Buffer { memory, length, element: PhantomData })
    }

    /// A buffer for a kernel to fill. On the CPU, it is an error to read or download what none has written.
    ///
    /// # Errors
    /// If the device has no room.
    pub fn unwritten<T: Plain>(&self, length: usize) -> Result<Buffer<T>, Error> {
        let mut buffer = self.zeros(length)?;
        if let Memory::Cpu { written, .. } = &mut buffer.memory {
            *written = Some(vec![false; length * size_of::<T>()]);
        }
        Ok(buffer)
    }
}

impl<T: Plain> Buffer<T> {
    /// The number of elements.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Waits for the launches so far, and copies the elements to the host.
    ///
    /// # Errors
    /// If a launch on the GPU has panicked or failed, or one on the CPU has left an element [unwritten](Device::unwritten).
    pub fn download(&self) -> Result<Vec<T>, Error> {
        // SAFETY: `T` is plain bits.
        let mut values = vec![unsafe { core::mem::zeroed::<T>() }; self.length];
        // SAFETY: likewise.
        let bytes =
            unsafe { slice::from_raw_parts_mut(values.as_mut_ptr().cast::<u8>(), size_of_val(&values[..])) };
        match &self.memory {
            Memory::Cpu { lines, written } => {
                if let Some(byte) = written.iter().flatten().position(|written| !written) {
                    let (index, length) = (byte / size_of::<T>(), self.length);
                    return Err(Error::new(
                        Cause::Unwritten,
                        format_args!("no kernel has written element {index} of this buffer of {length}"),
                    ));
                }
                bytes
                    .chunks_mut(256)
                    .zip(lines)
                    .for_each(|(to, from)| to.copy_from_slice(&from.0[..to.len()]));
            }
            Memory::Gpu(slice, Gpu { stream, card }) => {
                let copy = stream.memcpy_dtoh(&slice.slice(..bytes.len()), bytes);
                copy.and_then(|()| stream.synchronize()).map_err(|error| card.explain(error))?;
            }
        }
        Ok(values)
    }

    /// The elements in `range`, for a kernel to read.
    ///
    /// # Panics
    /// If the buffer lacks them.
    #[track_caller]
    pub fn part(&self, range: impl RangeBounds<usize>) -> Part<&Self> {
        Part { elements: self.elements(range), buffer: self }
    }

    /// The elements in `range`, for a kernel to write.
    ///
    /// # Panics
    /// If the buffer lacks them.
    #[track_caller]
    pub fn part_mut(&mut self, range: impl RangeBounds<usize>) -> Part<&mut Self> {
        Part { elements: self.elements(range), buffer: self }
    }

    /// The bytes on a GPU, for cudarc and the libraries that it binds. An empty buffer has one.
    pub fn on_gpu(&self) -> Option<&CudaSlice<u8>> {
        match &self.memory {
            Memory::Gpu(slice, _) => Some(slice),
            Memory::Cpu { .. } => None,
        }
    }

    #[track_caller]
    fn elements(&self, range: impl RangeBounds<usize>) -> Range<usize> {
        let (units, start) = (vec![(); self.length], range.start_bound().cloned());
        let count = units[(start, range.end_bound().cloned())].len();
        let first = self.length - units[(start, Bound::Unbounded)].len();
        first..first + count
    }
}

impl<T> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Buffer").field("length", &self.length).finish_non_exhaustive()
    }
}
