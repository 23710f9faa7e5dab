//! The starter's test when the GEMM of `gpu/` stands beside its kernel.

use layout_dsl::launch::{Device, Error};
use layout_dsl::{Multiple, element::{F16, Float}, layout};
use starter::kernels::gemm::gemm;

#[test]
fn ones_sum_to_the_depth() -> Result<(), Error> {
    let (device, rows, depth, width) = (Device::cpu(), 128u32, Multiple::new(64)?, Multiple::new(128)?);
    let (input, output) = (layout!((rows, depth):(depth, 1)), layout!((rows, width):(width, 1)));
    let (ones, mut sums) = (device.upload(&[F16::nearest(1.0); 128 * 64])?, device.unwritten(128 * 128)?);
    // SAFETY: each element has one writer, and the whole block reaches each barrier.
    unsafe { gemm(&device, 1, (&ones, input), (&ones, input), (&mut sums, output)) }?;
    assert!(sums.download()?.iter().all(|sum| sum.widen() == 64.0));
    Ok(())
}
