//! The hardware's view, with the warps' tables one below the other.

use super::grid::Grid;
use super::{Cell, Fill, Picture};
use crate::inspect::expression::Expression;
use crate::inspect::hardware::Hardware;
use crate::inspect::{Options, Result, View, joined};
use alloc::format;

pub fn draw(expression: &Expression, options: &Options) -> Result<Picture> {
    let Hardware { layout, note, .. } = Hardware::of(expression)?;
    let [registers, lanes, warps, blocks] =
        ["register", "lane", "warp", "block"].map(|dim| layout.in_size(dim).unwrap_or(1));
    let rows = registers * warps * blocks;
    let outs = joined(layout.out_dims().map(|(name, _)| name), ", ");
    let legend = format!(
        "Rows are registers, {registers} for each warp in turn; columns are lanes, and cells are {outs}."
    );
    let notes = note.into_iter().chain([legend]).collect();
    let grid = Grid { rules: [Some(registers), None], notes, ..Grid::new(&[rows, lanes]) };
    grid.draw(View::Hardware, options, |index| {
        let warp = index % rows / registers;
        let element = layout.try_apply(&[index % registers, index / rows, warp % warps, warp / warps])?;
        Ok(Cell::new(
            format!("({})", joined(element.iter(), ",")),
            "",
            Fill::group(*element.first().unwrap_or(&0)),
        ))
    })
}
