//! The manual, in reading order.
//!
//! The first seven pages lead from a first layout to a GEMM on Hopper. Read the others as you need them.
//!
//! 1. [Layouts and coordinates](layouts): how to read `shape:stride`; static and run-time leaves; swizzles.
//! 2. [The algebra](algebra): composition, complement, divides, products and inverses, in pictures.
//! 3. [Tensors and partitions](tensors): views of memory, ragged edges, fragments, and each thread's share.
//! 4. [From `cargo new` to a kernel](gpu): building, writing and launching one.
//! 5. [Testing a kernel on the CPU](testing): races, deadlocks and bank conflicts, in `cargo test`.
//! 6. [Validating layouts](validation): assertions at compile time, and compile-fail tests.
//! 7. [Hopper](hopper): TMA and wgmma from one layout.
//! 8. [Atoms](atoms): the matrix instructions of NVIDIA, AMD and Intel, and how each was checked.
//! 9. [Questions](questions): straight answers to what puzzles people about CuTe.
//! 10. [Coming from CuTe](from_cute): its spellings beside ours, and where we differ.
//! 11. [The notation](notation): the grammar, functions and limits of `layout!` and of text.
//! 12. [Ascend layouts](ascend): Huawei's fractal layouts, and the origin shape.
//! 13. [Linear layouts](linear): Triton's F₂ layouts, and Intel's 2D block loads.
//! 14. [The `layout` command](command): evaluating, drawing and explaining in a terminal.
//! 15. [The playground](playground): the same in a browser.
//! 16. [Other crates](ecosystem): ndarray, serde, proptest, cudarc and JIT frameworks.
//! 17. [Performance](performance): every measured figure, with its method.
//! 18. [Architecture](architecture): where things are and how to add to them, for contributors.
//!
//! <!-- rustdoc would list the same pages again, by alphabet. -->
//! <style>#modules, #modules + .item-table { display: none }</style>

// A `.links` file holds its page's pictures and its links to other pages; see `tests/command/pages.rs`.

#[cfg_attr(doc, doc = include_str!("../docs/pictures/layouts.links"))]
#[doc = include_str!("../docs/layouts.md")]
///
/// ---
/// Next: [The algebra](crate::guide::algebra)
pub mod layouts {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/algebra.links"))]
#[doc = include_str!("../docs/algebra.md")]
///
/// ---
/// Next: [Tensors and partitions](crate::guide::tensors)
pub mod algebra {}

#[doc = include_str!("../docs/tensors.md")]
///
/// ---
/// Next: [From `cargo new` to a kernel](crate::guide::gpu)
pub mod tensors {}

#[cfg_attr(all(doctest, not(feature = "kernels")), cfg(false))]
#[cfg_attr(doc, doc = include_str!("../docs/pictures/gpu.links"))]
#[doc = include_str!("../docs/gpu.md")]
///
/// ---
/// Next: [Testing a kernel on the CPU](crate::guide::testing)
pub mod gpu {}

#[cfg_attr(all(doctest, not(feature = "kernels")), cfg(false))]
#[doc = include_str!("../docs/testing.md")]
///
/// ---
/// Next: [Validating layouts](crate::guide::validation)
pub mod testing {}

#[doc = include_str!("../docs/validation.md")]
///
/// ---
/// Next: [Hopper](crate::guide::hopper)
pub mod validation {}

#[cfg_attr(all(doctest, not(feature = "kernels")), cfg(false))]
#[cfg_attr(doc, doc = include_str!("../docs/pictures/hopper.links"))]
#[doc = include_str!("../docs/hopper.md")]
///
/// ---
/// Next: [Atoms](crate::guide::atoms)
pub mod hopper {}

#[doc = include_str!("../docs/atoms.md")]
///
/// ---
/// Next: [Questions](crate::guide::questions)
pub mod atoms {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/questions.links"))]
#[doc = include_str!("../docs/questions.md")]
///
/// ---
/// Next: [Coming from CuTe](crate::guide::from_cute)
pub mod questions {}

#[doc = include_str!("../docs/from-cute.md")]
///
/// ---
/// Next: [The notation](crate::guide::notation)
pub mod from_cute {}

#[doc = include_str!("../docs/notation.md")]
///
/// ---
/// Next: [Ascend layouts](crate::guide::ascend)
pub mod notation {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/ascend.links"))]
#[doc = include_str!("../docs/ascend.md")]
///
/// ---
/// Next: [Linear layouts](crate::guide::linear)
pub mod ascend {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/linear.links"))]
#[doc = include_str!("../docs/linear.md")]
///
/// ---
/// Next: [The `layout` command](crate::guide::command)
pub mod linear {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/command.links"))]
#[doc = include_str!("../docs/command.md")]
///
/// ---
/// Next: [The playground](crate::guide::playground)
#[doc(alias("print_layout", "print_latex", "print_svg"))]
pub mod command {}

#[cfg_attr(doc, doc = include_str!("../docs/pictures/playground.links"))]
#[doc = include_str!("../docs/playground.md")]
///
/// ---
/// Next: [Other crates](crate::guide::ecosystem)
pub mod playground {}

// Its examples need these features.
#[cfg_attr(all(doctest, not(all(feature = "ndarray", feature = "proptest", feature = "serde"))), cfg(false))]
#[doc = include_str!("../docs/ecosystem.md")]
///
/// ---
/// Next: [Performance](crate::guide::performance)
pub mod ecosystem {}

#[doc = include_str!("../docs/performance.md")]
///
/// ---
/// Next: [Architecture](crate::guide::architecture)
pub mod performance {}

#[doc = include_str!("../docs/architecture.md")]
pub mod architecture {}
