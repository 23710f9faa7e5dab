//! The kernels on TMA and `wgmma`. `gpu/hopper.py` times those whose peers are in PyTorch.

pub mod attention;
pub mod gemm;
pub mod instructions;
pub mod laws;
pub mod scaled;

use crate::kernels::hopper::Rows;
use layout_dsl::launch::Device;
use layout_dsl::layout;

fn rows(count: u32, length: u32) -> Rows {
    layout!((count, length):(length, 1))
}

/// The blocks of a persistent launch that has so many `clusters` of work.
fn persistent(device: &Device, clusters: u32, cluster: u32) -> u32 {
    clusters.min(device.multiprocessors() / cluster) * cluster
}
