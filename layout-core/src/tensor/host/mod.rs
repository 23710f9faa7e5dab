//! What a CPU does with a layout as a run-time list of leaves, in code that all layout types share.
//!
//! The typed algebra is quick only once it is optimised, and fixes the order of a walk at compile
//! time. So a debug build finds all its offsets here, and any build comes here for a tensor that is
//! large enough to repay a plan.

mod flat;
mod indices;
mod jumps;
mod nest;
#[cfg(debug_assertions)]
pub mod place;
mod plane;
pub mod sweep;
mod table;
mod walker;

pub use indices::Indices;
pub use jumps::{each_inside, may_be_sparse};

use crate::typed::Layout;

/// Whether this build is taken to be unoptimised.
pub const IS_DEBUG: bool = cfg!(debug_assertions);

/// A walk over this many places is done before a plan would be.
const FEW: i64 = 256;

/// False for fragments and small static tiles, which so get no code for a plan.
const fn may_be_large<A: Layout, B: Layout>() -> bool {
    match (A::STATIC_SIZE, B::STATIC_SIZE) {
        (Some(size), _) | (_, Some(size)) => size > if IS_DEBUG { FEW } else { 4 * FEW },
        _ => true,
    }
}
