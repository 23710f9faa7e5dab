//! Each file can be copied to another project by itself.

pub mod attention;
pub mod copy;
pub mod gather;
pub mod gemm;
pub mod gemm_fp8;
pub mod hopper;
pub mod instructions;
pub mod mma;
pub mod rows;
#[path = "../../../examples/starter/src/kernels.rs"]
pub mod starter;
pub mod transpose;
