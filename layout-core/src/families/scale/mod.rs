//! Scale factors of blockwise and block-scaled GEMMs: their layouts under CUTLASS's names, and
//! packing them from a plain matrix.
//!
//! A scale layout maps the coordinate `(row, k, batch)` of a *value* to the offset of its scale. A
//! mode with stride 0 stands for the values that share one.
//!
//! | the scales of | block-scaled, for SM100's MMA | blockwise |
//! |---|---|---|
//! | A and B | [`block_scaled_sfa`](fn@crate::block_scaled_sfa), `_sfb` | [`blockwise_sfa`](fn@crate::blockwise_sfa), `_sfb` |
//! | the output | [`block_scaled_sfd`](fn@crate::block_scaled_sfd) | |
//! | one atom | [`block_scaled_atom`](fn@crate::block_scaled_atom) | |
//! | a tile in shared memory | [`block_scaled_smem_sfa`](fn@crate::block_scaled_smem_sfa), `_sfb` | [`blockwise_smem_sfa`](fn@crate::blockwise_smem_sfa), `_sfb` |
//! | a tile in tensor memory | [`block_scaled_tmem_sfa`](fn@crate::block_scaled_tmem_sfa), `_sfb` | |
//!
//! Each is also a function of the notation and a constructor of `DynLayout`. The layouts in shared and
//! tensor memory, and the output's, are checked against the answers of CUTLASS 4.7, and not on hardware.
//!
//! ```
//! use layout_dsl::prelude::*;
//! use layout_dsl::scale::{self, BlockScaled};
//!
//! let sfa = BlockScaled::<32>::tile_atom_to_shape_SFA((130u32, 256u32, 160u32));
//! assert_eq!(sfa.select(coord!(0, 1)).to_string(), "(((_32,_4),2),((_32,_4),2)):(((_16,_4),1024),((_0,_1),_512))");
//!
//! // 130 rows of 5 scales are 650, but they lie in four atoms of 512 slots.
//! let plain: Vec<u16> = (1..=650).collect();
//! let mut packed = vec![0; scale::length(sfa)];
//! scale::pack(sfa, &Tensor::new(&plain, layout!((130, 5):(5, 1)))?, &mut packed)?;
//! assert_eq!(packed.len(), 2048);
//! assert_eq!(Tensor::new(&packed, sfa)?.get((129, 159, 0)), 650);
//! # Ok::<(), layout_dsl::Error>(())
//! ```

mod configs;
#[cfg(feature = "alloc")]
mod dynamic;
#[cfg(feature = "alloc")]
mod groups;
mod packing;

pub use configs::*;
#[cfg(feature = "alloc")]
pub use groups::group_starts;
pub use packing::*;
