//! Any linear layout as the hardware sees it: for each warp, a table of registers by lanes.

use super::expression::Expression;
use super::{Result, joined};
use crate::linear::DynLinear;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

/// A linear layout with its in-dims read as `register, lane, warp, block`.
pub struct Hardware {
    pub layout: DynLinear,
    /// How they were read, unless by their names.
    pub note: Option<String>,
    /// Whether the in-dims are those of shared memory, whose offsets are then the registers of one lane.
    pub is_shared: bool,
}

impl Hardware {
    pub fn of(expression: &Expression) -> Result<Self> {
        let linear = expression.value.as_linear().ok_or_else(|| expression.expected("a linear layout"))?;
        let mut rest: Vec<_> = linear.in_dims().map(|(name, _)| name).collect();
        let is_shared = matches!(rest[..], ["offset"] | ["offset", "block"] | ["block", "offset"]);
        let mut take = |names: &[&str]| {
            let index = names.iter().find_map(|name| rest.iter().position(|dim| dim == name));
            Vec::from_iter(index.map(|index| rest.remove(index)))
        };
        let mut levels =
            [take(&["register", "offset"]), take(&["lane", "thread"]), take(&["warp"]), take(&["block"])];
        // As in CuTe, threads come before values.
        for level in [1, 0] {
            if levels[level].is_empty() && !rest.is_empty() {
                levels[level].push(rest.remove(0));
            }
        }
        levels[2].extend(rest);

        let named = || ["register", "lane", "warp", "block"].into_iter().zip(&levels);
        let size = |dims: &Vec<&str>| dims.iter().filter_map(|dim| linear.in_size(dim)).product();
        let sizes: Vec<_> = named().map(|(name, dims)| (name, size(dims))).collect();
        let renamed = named().filter(|(name, dims)| !dims.is_empty() && dims[..] != [*name]);
        let note = joined(renamed.map(|(name, dims)| format!("{} as {name}", dims.join(" then "))), ", ");
        Ok(Hardware {
            layout: linear.try_transpose_ins(&levels.concat())?.try_reshape_ins(&sizes)?,
            note: (!note.is_empty()).then(|| format!("Reading {note}.")),
            is_shared,
        })
    }
}

/// Triton's hardware view of a linear layout: for each warp, a line per register with a cell per lane.
///
/// Shared memory has a line per offset. Other in-dims than Triton's stand for the lanes, the registers and
/// the warps, in that order, and a first line says so. [`View::Hardware`](super::View::Hardware) draws the
/// same cells as a picture, which can be cropped.
///
/// ```
/// use layout_dsl::inspect::hardware_view;
///
/// assert_eq!(hardware_view("block_io_tile(2,2,2)")?, "Warp0:\n(0,0), (0,1)\n(1,0), (1,1)\n");
/// assert_eq!(hardware_view("linear(offset(1))")?, "Block: 0:\nOffset: 0 -> (0)\nOffset: 1 -> (1)\n");
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If the expression is refused or is no linear layout, or there are more cells than
/// [`LISTED_ELEMENTS`](crate::limits::LISTED_ELEMENTS).
pub fn hardware_view(expression: impl Display) -> Result<String> {
    let Hardware { layout, note, is_shared } = Hardware::of(&Expression::read(expression)?)?;
    let view = format!("{}", layout.try_hardware_view()?);
    if !is_shared {
        return Ok(note.map_or(String::new(), |note| note + "\n") + &view);
    }
    let (mut text, offsets) = (String::new(), layout.in_size("register").unwrap_or(1));
    for (index, cell) in (0..).zip(view.lines().filter(|line| line.starts_with('('))) {
        if index % offsets == 0 {
            text += &format!("Block: {}:\n", index / offsets);
        }
        text += &format!("Offset: {} -> {cell}\n", index % offsets);
    }
    Ok(text)
}
