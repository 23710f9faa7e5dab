//! The manual. Start with [`layouts`], then [`algebra`].

// A `.links` file holds its page's pictures; see `tests/command/pages.rs`.

#[cfg_attr(doc, doc = include_str!("../docs/pictures/layouts.links"))]
#[doc = include_str!("../docs/layouts.md")]
pub mod layouts {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/algebra.links"))]
#[doc = include_str!("../docs/algebra.md")]
pub mod algebra {}

#[doc = include_str!("../docs/notation.md")]
pub mod notation {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/questions.links"))]
#[doc = include_str!("../docs/questions.md")]
pub mod questions {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/command.links"))]
#[doc = include_str!("../docs/command.md")]
pub mod command {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/ascend.links"))]
#[doc = include_str!("../docs/ascend.md")]
pub mod ascend {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/linear.links"))]
#[doc = include_str!("../docs/linear.md")]
pub mod linear {}

#[doc = include_str!("../docs/tensors.md")]
pub mod tensors {}

#[doc = include_str!("../docs/gpu.md")]
pub mod gpu {}

#[doc = include_str!("../docs/validation.md")]
pub mod validation {}

#[doc = include_str!("../docs/from-cute.md")]
pub mod from_cute {}

#[cfg(all(feature = "ndarray", feature = "proptest", feature = "serde"))]
#[doc = include_str!("../docs/ecosystem.md")]
pub mod ecosystem {}

#[doc = include_str!("../docs/performance.md")]
pub mod performance {}

#[doc = include_str!("../docs/architecture.md")]
pub mod architecture {}
