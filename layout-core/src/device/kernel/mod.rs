//! What a kernel is written with. `layout-dsl` has the module's page, beside the attribute.

#![cfg_attr(
    not(target_arch = "nvptx64"),
    allow(unused_variables, unreachable_code, unused_mut, unused_unsafe)
)]

mod atomic;
mod global;
mod grid;
pub mod hopper;
mod issue;
mod math;
pub(crate) mod parameter;
mod reduce;
mod warp;

#[cfg(not(target_arch = "nvptx64"))]
pub use super::cpu::across_warp;
#[doc(no_inline)]
pub use super::nvptx::{commit_copies, round_to, wait_for_copies};
#[doc(no_inline)]
pub use super::tiled::{ThreadSlice, get_slice};
pub use atomic::{Atomic, AtomicInteger, Contended};
pub use global::{Global, GlobalMut};
pub use grid::*;
pub use math::*;
pub use parameter::{In, NarrowIn, NarrowOut, Out, Parameter, Smem};
pub use reduce::{reduce_block, reduce_warp};
pub use warp::*;

#[doc(hidden)]
#[macro_export]
macro_rules! __ptx {
    (($($asm:tt)*) else $meaning:block) => {{
        #[cfg(target_arch = "nvptx64")]
        ::core::arch::asm!($($asm)*);
        #[cfg(not(target_arch = "nvptx64"))]
        {
            // It is unsafe on both sides.
            ::core::hint::assert_unchecked(true);
            $meaning
        }
    }};
}

/// An instruction of your own: `asm!` on a GPU, and after `else` what it means on a CPU.
///
/// ```
/// use layout_dsl::kernel::*;
///
/// /// The greatest `value` in the warp, in one instruction.
/// #[track_caller]
/// fn warp_max(value: u32) -> u32 {
///     let greatest;
///     // SAFETY: it touches only registers.
///     unsafe {
///         ptx!(("redux.sync.max.u32 {}, {}, -1; // sm_80 and PTX 7.0", out(reg32) greatest, in(reg32) value) else {
///             greatest = across_warp("redux.sync", value).into_iter().fold(0, u32::max);
///         });
///     }
///     greatest
/// }
///
/// #[kernel(threads = 32)]
/// unsafe fn check() {
///     assert_eq!(warp_max(lane()), 31);
/// }
/// // SAFETY: the whole warp reaches the instruction.
/// unsafe { check(&layout_dsl::launch::Device::cpu(), 1) }?;
/// # Ok::<(), layout_dsl::launch::Error>(())
/// ```
///
/// The comment is optional. With it, `layout-build` raises the kernel's architecture and PTX version to
/// those, and a launch on an older card is refused in words.
#[doc(inline)]
pub use __ptx as ptx;
