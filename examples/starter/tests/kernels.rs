//! The CPU runs the kernel's own source, and fails on a race, an unwritten element and the like.

use layout_dsl::launch::{Cause, Device, Error};
use starter::doubled;

#[test]
fn any_size_is_doubled() -> Result<(), Error> {
    for (rows, columns) in [(1, 8), (64, 64), (65, 136)] {
        let values = Vec::from_iter(0..rows * columns);
        let (result, _) = doubled(&Device::cpu(), &values, columns.into())?;
        assert_eq!(result, Vec::from_iter(values.iter().map(|value| 2 * value)));
    }
    Ok(())
}

#[test]
fn accesses_are_coalesced_vectors() -> Result<(), Error> {
    let (_, report) = doubled(&Device::cpu(), &[1; 64 * 64], 64)?;
    assert_eq!(report.uncoalesced_sectors(), 0, "{report}");
    assert_eq!(Vec::from_iter(report.traffic.iter().map(|line| line.bytes)), [16, 16], "{report}");
    Ok(())
}

#[test]
fn a_short_buffer_is_refused() {
    let error = doubled(&Device::cpu(), &[1; 63], 8).unwrap_err();
    assert_eq!(error.cause(), Cause::Argument, "{error}");
}
