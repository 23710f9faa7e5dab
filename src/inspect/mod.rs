//! See a layout: the commands `layout show`, `layout explain` and `layout banks` as functions.
//!
//! ```
//! use layout_dsl::inspect::{Options, explain, show};
//! use layout_dsl::prelude::*;
//!
//! let padded = layout!((2, 4):(5, 1));
//! let picture = show(padded, &Options::new())?;
//! assert!(picture.to_string().contains("1 | 5 6 7 8"));
//! assert!(picture.svg().starts_with("<svg"));
//!
//! let facts = explain(padded, &Options::new()).facts.unwrap()?;
//! assert_eq!((facts.size, facts.offsets, facts.first_hole), (8, 0..9, Some(4)));
//! # Ok::<(), layout_dsl::Error>(())
//! ```
//!
//! Each function takes an expression of the notation: text, or any layout, which is read from what
//! `{:#}` prints. Text says more, since the last operation chooses the picture: a divide is drawn
//! as tiles, and a partition as the threads that own each element.
//!
//! What these types print is for people, and may be reworded. Programs read their fields.

mod banks;
mod cover;
mod descriptors;
mod explanation;
mod expression;
mod facts;
mod hardware;
mod mlir;
mod options;
mod ownership;
mod picture;
#[doc(hidden)]
pub mod script;
mod steps;

pub use banks::{Banks, banks};
pub use explanation::{Explanation, explain};
pub use facts::Facts;
pub use hardware::hardware_view;
pub use mlir::{Translation, from_mlir};
pub use options::{Options, Side, View};
pub use ownership::{Held, Ownership, ownership};
pub use picture::{Cell, Fill, Picture, show};
pub use steps::Step;
#[doc(hidden)]
pub use {expression::element_bits, picture::bank_of};

use alloc::string::{String, ToString};
use alloc::vec::Vec;

type Result<T> = core::result::Result<T, crate::Error>;

fn joined(items: impl IntoIterator<Item: ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// `1 thread`, `2 threads`.
fn counted(count: i64, noun: &str) -> String {
    alloc::format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
