//! What kernels are passed. The launcher compiles this file too, so both sides agree.

use layout_dsl::{FastDiv, Layout, Multiple};

/// A row-major matrix of any size.
pub type RowMajor = Layout!((u32, u32):(u32, 1));

/// A row-major matrix whose rows are whole vectors of 16 bytes, for 16-bit elements.
pub type Halves = Layout!((u32, Multiple<8>):(Multiple<8>, 1));

/// The same for 8-bit elements.
pub type Bytes = Layout!((u32, Multiple<16>):(Multiple<16>, 1));

/// The scales of an M×K operand, one for each 1×128 block.
pub type ScalesOfA = Layout!(blockwise_sfa((1, 128, 128), MN, (u32, u32, u32)));

/// The scales of an N×K operand, one for each 128×128 block.
pub type ScalesOfB = Layout!(blockwise_sfb((1, 128, 128), MN, (u32, u32, u32)));

/// Four modes with any strides. The extents that an index is divided by are prepared on the host.
pub type Rank4 = Layout!((FastDiv, FastDiv, FastDiv, u32):(u32, u32, u32, u32));

/// Neighbouring elements.
pub type Line = Layout!(u32:1);

/// The extents or the strides of four modes, for the gather that is indexed by hand.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Words(pub [u32; 4]);
