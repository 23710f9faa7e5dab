//! A descriptor's fields and a map's boxes, for `layout explain`.

use super::joined;
use crate::DynLayout;
use crate::descriptor::{Major, MatrixDescriptor, SwizzleMode, TensorMap};
use core::fmt::{Formatter, Result};

const LISTED_BOXES: usize = 16;

fn write_swizzle(f: &mut Formatter, mode: SwizzleMode) -> Result {
    match mode {
        SwizzleMode::INTER => writeln!(f, "swizzle   none"),
        _ => writeln!(
            f,
            "swizzle   {} lines of {} bytes, from a multiple of {}",
            mode.lines(),
            mode.line(),
            mode.period()
        ),
    }
}

pub fn write_descriptor(f: &mut Formatter, descriptor: &MatrixDescriptor) -> Result {
    let MatrixDescriptor { major, swizzle, start, leading, stride, .. } = *descriptor;
    let (along, across) = ("to the next part of a line", "to the next group of lines");
    let (of_leading, of_stride) = match (major, swizzle) {
        (Major::MN, SwizzleMode::INTER) => (across, along),
        (Major::K, SwizzleMode::INTER) | (Major::MN, _) => (along, across),
        (Major::K, _) => ("and unused, as K fits in a line", across),
    };
    writeln!(f, "lines     run along {major:?}")?;
    write_swizzle(f, swizzle)?;
    writeln!(f, "start     {start} bytes into the buffer")?;
    writeln!(f, "leading   {leading} bytes {of_leading}")?;
    writeln!(f, "stride    {stride} bytes {of_stride}")?;
    descriptor
        .bits(0)
        .map_or(Ok(()), |bits| writeln!(f, "bits      {bits}, plus a sixteenth of the buffer's address"))
}

pub fn write_map(f: &mut Formatter, map: &TensorMap<DynLayout>) -> Result {
    write_swizzle(f, map.swizzle())?;
    writeln!(f, "tensor    {} elements, innermost first", joined(map.dims(), " x "))?;
    writeln!(f, "box       {} elements", joined(map.sides(), " x "))?;
    let mut boxes = map.boxes();
    for (offset, coordinates) in boxes.by_ref().take(LISTED_BOXES) {
        writeln!(
            f,
            "          from ({}) in the tile to the offset {offset}",
            joined(&coordinates[..map.dims().len()], ",")
        )?;
    }
    boxes.next().map_or(Ok(()), |_| writeln!(f, "          and so on"))
}
