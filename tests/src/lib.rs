//! What the tests share.

pub mod codegen;
pub mod naive;
pub mod vectors;
