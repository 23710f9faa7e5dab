//! Launching kernels, and passing them layouts.
//!
//! With the feature `kernels`, a `Device` is a GPU or the CPU, a `Buffer` is memory on one, and each
//! `#[kernel]` is a function that launches on them. A launcher of your own needs only [`Argument`].

#[doc(inline)]
pub use layout_core::launch::Argument;

// These are for the host. A plain `cfg` of the target would put its badge on each page.
#[cfg(feature = "kernels")]
#[cfg_attr(target_arch = "nvptx64", cfg(false))]
mod buffer;
#[cfg(feature = "kernels")]
#[cfg_attr(target_arch = "nvptx64", cfg(false))]
mod card;
#[cfg(feature = "kernels")]
#[cfg_attr(target_arch = "nvptx64", cfg(false))]
mod device;
#[cfg(feature = "kernels")]
#[cfg_attr(target_arch = "nvptx64", cfg(false))]
mod maps;
#[cfg(feature = "kernels")]
#[cfg_attr(target_arch = "nvptx64", cfg(false))]
mod pass;
#[cfg(feature = "kernels")]
#[cfg_attr(target_arch = "nvptx64", cfg(false))]
#[doc(hidden)]
pub mod start;

#[cfg(feature = "kernels")]
#[cfg_attr(target_arch = "nvptx64", cfg(false))]
#[doc(no_inline)]
pub use cudarc;
#[cfg(feature = "kernels")]
#[cfg_attr(target_arch = "nvptx64", cfg(false))]
#[doc(inline)]
pub use {
    buffer::{Buffer, Part},
    device::Device,
    layout_core::__private::kernel::{Cause, Error, Report, Space, Traffic},
    pass::Pass,
    start::Grid,
};
