//! Linear layouts over F₂, as in Triton, and the encodings that build them.
//!
//! The algebra is `const fn` over [`DynLinear`], so the same source runs at run time, inside the
//! macros, and in the constants behind the [`Linear`] types.

#[cfg(feature = "alloc")]
mod banks;
mod block_io;
mod block_sizes;
#[cfg(feature = "alloc")]
mod conversion;
#[cfg(feature = "alloc")]
mod dynamic;
mod triton_text;
pub(crate) mod typed;

use crate::f2::{calls, dims, print, refusal, scanner, span};

pub use crate::f2::{
    AmdMfma, Blocked, Dpas, DynLinear, HardwareView, Listing, NvidiaMma, NvmmaShared, Point, Subgroup2DBlock,
    SwizzledShared,
};
pub use block_io::{BlockIo, BlockRegion};
pub use block_sizes::BlockOperation;
#[cfg(feature = "alloc")]
pub use conversion::{Conversion, Movement, Staging};
#[doc(hidden)]
pub use typed::expansion as __private;
pub use typed::{Bits, CuteLayout, Linear, StaticLinear, to_linear};
