//! Linear layouts over F₂, as in Triton, and the encodings that build them.
//!
//! The algebra is `const fn` over [`DynLinear`], so the same source runs at run time, inside the
//! macros, and in the constants behind the [`Linear`] types.

// For a quick build, what the evaluator does not reach is `#[inline]`, so that only its users
// compile it, and helpers with many callers are `#[inline(never)]`.

/// `?`, for a `const fn`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// `for` over a range, for a `const fn`.
macro_rules! each {
    ($index:ident, $range:expr, $body:block) => {{
        let core::ops::Range { start: mut next, end } = $range;
        while next < end {
            let $index = next;
            next += 1;
            $body
        }
    }};
}

#[cfg(all(feature = "types", feature = "alloc"))]
mod banks;
#[cfg(feature = "types")]
mod block_sizes;
#[allow(missing_docs)]
pub(crate) mod calls;
mod compose;
#[cfg(all(feature = "types", feature = "alloc"))]
mod conversion;
mod cute;
mod dims;
#[cfg(all(feature = "types", feature = "alloc"))]
mod dynamic;
mod encodings;
mod fit;
mod hardware_view;
mod intel;
mod layout;
mod panicking;
mod print;
mod product;
mod refusal;
mod reshape;
mod scanner;
mod span;
#[cfg(feature = "alloc")]
mod trees;
#[cfg(feature = "types")]
mod triton_text;
#[cfg(feature = "types")]
mod typed;

#[cfg(feature = "serde")]
pub(crate) use typed::Definition;

#[cfg(feature = "types")]
pub use block_sizes::BlockOperation;
pub use calls::Listing;
#[cfg(all(feature = "types", feature = "alloc"))]
pub use conversion::{Conversion, Movement, Staging};
pub use encodings::{Blocked, SwizzledShared};
pub use hardware_view::HardwareView;
pub use intel::Subgroup2DBlock;
pub use layout::{DynLinear, Point};
#[cfg(feature = "types")]
#[doc(hidden)]
pub use typed::expansion as __private;
#[cfg(feature = "types")]
pub use typed::{Bits, CuteLayout, Linear, StaticLinear, to_linear};
