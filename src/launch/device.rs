//! Where kernels run.

use super::card::Card;
use super::{Cause, Error};
use core::fmt;
use cudarc::driver::{CudaContext, CudaStream};
use std::sync::Arc;

/// One stream of one GPU, or the CPU. It prints as its name.
///
/// A launch on a GPU is queued and returns at once, so a panic in it comes back from a later
/// [`synchronize`](Self::synchronize) or [`download`](super::Buffer::download). CUDA then refuses all
/// further work in the process. A launch on the CPU has ended when it returns, and has been
/// [checked](crate::guide::testing).
#[derive(Clone)]
pub struct Device(pub(super) Option<Gpu>);

#[derive(Clone)]
pub(super) struct Gpu {
    pub stream: Arc<CudaStream>,
    pub card: &'static Card,
}

impl Device {
    /// Runs a kernel's own source, a block at a time, and reports races and the like.
    pub fn cpu() -> Self {
        Device(None)
    }

    /// The default stream of the GPU of this number.
    ///
    /// # Errors
    /// If there is no driver, or no such GPU.
    pub fn gpu(ordinal: usize) -> Result<Self, Error> {
        if !has_driver() {
            return Err(Error::new(Cause::Driver, "there is no NVIDIA driver on this machine"));
        }
        Self::on(CudaContext::new(ordinal)?.default_stream())
    }

    /// A stream of your own. Its context and the kernels loaded in it then live as long as the process.
    ///
    /// # Errors
    /// If the driver gives one.
    pub fn on(stream: Arc<CudaStream>) -> Result<Self, Error> {
        Ok(Device(Some(Gpu { card: Card::of(stream.context())?, stream })))
    }

    /// The first GPU, or else the CPU. Print it to say which.
    pub fn any() -> Self {
        Self::gpu(0).unwrap_or_else(|_| Self::cpu())
    }

    /// The stream, unless this is the CPU.
    pub fn stream(&self) -> Option<&Arc<CudaStream>> {
        self.0.as_ref().map(|gpu| &gpu.stream)
    }

    /// How many blocks run at once if each takes a whole multiprocessor. The CPU says 4.
    #[doc(alias = "sm_count")]
    pub fn multiprocessors(&self) -> u32 {
        self.0.as_ref().map_or(4, |gpu| gpu.card.multiprocessors)
    }

    /// Waits for every launch so far.
    ///
    /// # Errors
    /// If one has panicked or failed.
    pub fn synchronize(&self) -> Result<(), Error> {
        let Some(Gpu { stream, card }) = &self.0 else { return Ok(()) };
        stream.synchronize().map_err(|error| card.explain(error))
    }
}

/// Without a driver, cudarc panics.
fn has_driver() -> bool {
    /// A user may have cudarc link the driver, and it then lacks this function. Otherwise its own hides this one.
    #[allow(dead_code)]
    unsafe fn is_culib_present() -> bool {
        true
    }
    // SAFETY: it only loads NVIDIA's library, as the next call would.
    unsafe {
        #[allow(unused_imports)]
        use cudarc::driver::sys::*;
        is_culib_present()
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Some(gpu) => gpu.card.fmt(f),
            None => f.write_str("the CPU"),
        }
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
