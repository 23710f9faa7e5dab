//! The scales of a grouped GEMM, in one buffer.

use crate::base::error::{Error, Fault, Why};
use crate::dynamic::DynLayout;
use alloc::vec::Vec;

/// Where each group's scales start in one buffer, and that buffer's length, from each group's layout.
///
/// **Law:** a group starts where the one before it ends, padding included. So no two share a slot, and
/// block-scaled groups each start on an atom. An empty group takes no room.
///
/// ```
/// use layout_dsl::scale::{self, BlockScaled};
///
/// let groups = [130u32, 0, 1, 128].map(|m| BlockScaled::<32>::tile_atom_to_shape_SFA((m, 64u32, 256u32)));
/// let (starts, length) = scale::group_starts(groups)?;
/// assert_eq!((starts, length), (vec![0, 2048, 2048, 3072], 4096));
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If a layout has coordinate strides or reaches a negative offset, or the length is past `isize::MAX`.
#[doc(alias("grouped", "group_offsets"))]
pub fn group_starts(groups: impl IntoIterator<Item: Into<DynLayout>>) -> Result<(Vec<usize>, usize), Error> {
    let (mut starts, mut length) = (Vec::new(), 0isize);
    for group in groups {
        let group: DynLayout = group.into();
        let refuse = |fault| Error::new("group_starts", fault, format_args!("{group:#}"));
        let range = group.try_offset_range()?;
        if range.start < 0 {
            return Err(refuse(Fault::new(Why::GroupBeforeStart, starts.len() as i64, range.start)));
        }
        starts.push(length as usize);
        let end = isize::try_from(range.end).ok().and_then(|own| length.checked_add(own));
        length = end.ok_or_else(|| refuse(Fault::new(Why::Overflow, 0, 0)))?;
    }
    Ok((starts, length as usize))
}
