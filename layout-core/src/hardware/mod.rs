//! What the tensor cores and the copy engine can read, as `const fn`s that text, the macro, the types
//! and kernels all call.

mod boxes;
mod map;
mod matrix;
mod swizzle;

pub use boxes::{Boxes, GlobalLeaf, MAP_RANK, Outline};
pub use map::TensorMap;
pub use matrix::{DescriptorBits, Family, Major, MatrixDescriptor};
pub use swizzle::SwizzleMode;
