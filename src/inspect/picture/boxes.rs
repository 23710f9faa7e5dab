//! The tile of a tensor map, with the box that TMA moves each part of it in.

use super::grid::Grid;
use super::{Cell, Fill, Picture};
use crate::inspect::expression::{Expression, extents_of, layout_in};
use crate::inspect::{Options, Result, View, counted, joined};
use crate::validate::widest_vector;
use alloc::format;

pub fn draw(expression: &Expression, options: &Options) -> Result<Picture> {
    let refusal = || expression.expected("a tensor map");
    let map = expression.value.as_tensor_map().ok_or_else(refusal)?;
    let [shared, tile, bits] = [1, 2, 3].map(|index| expression.operand(index).ok_or_else(refusal));
    let (shared, extents) = (layout_in(&shared?)?, extents_of(&layout_in(&tile?)?.shape()));
    let (plain, mut grid) = (shared.try_get_nonswizzle_portion()?, Grid::new(&extents));

    // A cell is the 16 bytes that a swizzle keeps together, if they run along the rows or the columns.
    let run = 128 / bits?.as_integer().ok_or_else(refusal)?;
    let volume: i64 = map.sides().iter().product();
    if let Ok(table) = plain.try_with_shape(&grid.size[..]) {
        let is_run = |axis| volume % run == 0 && widest_vector(&table, axis).is_ok_and(|width| width >= run);
        grid.steps = [0, 1].map(|axis| if is_run(axis) { run } else { 1 });
    }
    let note = format!(
        "A box is {} elements, innermost first. Each cell is {}: the offset in shared memory, and its #box.",
        joined(map.sides(), "×"),
        counted(grid.steps[0] * grid.steps[1], "element"),
    );
    grid.note(note).draw(View::Boxes, options, |index| {
        // Before the swizzle, a box is one run of offsets.
        let number = plain.try_at(index)? / volume;
        Ok(Cell::new(shared.try_at(index)?, format!("#{number}"), Fill::group(number)))
    })
}
