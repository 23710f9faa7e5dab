//! How large an operand may be. Past a limit comes an error, never a wrong answer.
//!
//! | | typed | `DynLayout` and text |
//! |---|---|---|
//! | modes in one tuple | 16 | 64 |
//! | leaves | 32 | 256 |
//! | leaves, once coalesced, of one mode that is divided, and in `left_inverse` | 16 | 256 |
//! | depth | 10 | 32 |
//! | depth of a coordinate layout | 8 | 8 |
//! | integers, sizes and offsets | ±(2⁶³ − 1) | ±(2⁶³ − 1) |
//!
//! Typed layouts of up to 16 leaves, depth 8 and static values to 2⁴⁸ go through the operations,
//! 100 in a row, under rustc's default `recursion_limit`. The room above that is for results, since
//! a divide doubles the leaves. An operation on a layout that is near several limits at once is slow
//! to compile, and may make rustc ask for a higher `recursion_limit`. So is the search for a coordinate by its
//! offset, as in `get_hier_coord` and among threads, where ten or more strides are run-time ones.

/// The most modes in one tuple of a typed layout.
pub const TYPED_RANK: usize = 16;
/// The most leaves in a typed layout.
pub const TYPED_LEAVES: usize = 32;
/// The most leaves, once coalesced, in one mode of a typed layout that is divided, and in the operand
/// of `left_inverse`.
pub const TYPED_COALESCED_LEAVES: usize = 16;
/// The deepest nesting of a typed layout.
pub const TYPED_DEPTH: usize = 10;
/// The most modes in one tuple of a `DynLayout`.
pub const DYN_RANK: usize = 64;
/// The most leaves in a `DynLayout`.
pub const DYN_LEAVES: usize = 256;
/// The deepest nesting of a `DynLayout`.
pub const DYN_DEPTH: usize = 32;
/// The most elements in a fragment, and in a loop that is unrolled on a GPU.
pub const FRAGMENT_ELEMENTS: usize = 4096;
/// The longest expression, in bytes.
pub const TEXT_LENGTH: usize = 65_000;
/// The deepest nesting of brackets and calls in an expression.
pub const TEXT_DEPTH: usize = 160;
/// The most elements that `offsets(…)` lists in the notation.
pub const LISTED_ELEMENTS: usize = 1 << 20;
/// The most in-dims of a linear layout, and the most out-dims.
pub const LINEAR_DIMS: usize = 16;
/// The most bases of a linear layout, and the most bits of its out-dims together.
pub const LINEAR_BITS: usize = 62;
/// The longest name of a dim of a linear layout, in bytes.
pub const LINEAR_NAME: usize = 31;
/// The most steps that a [check](crate::validate) searches for at compile time. Layouts whose
/// strides nest need no search.
pub const STATIC_SEARCH_STEPS: u32 = 1 << 15;
/// The most steps that a check searches for at run time.
pub const SEARCH_STEPS: u32 = 1 << 22;
