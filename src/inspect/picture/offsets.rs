//! The table of offsets.

use super::grid::Grid;
use super::{Cell, DRAWABLE, Fill, Picture};
use crate::inspect::cover::split;
use crate::inspect::expression::{Expression, extents_of, layout_of};
use crate::inspect::{Options, Result, View, joined};
use crate::linear::DynLinear;
use crate::{DynLayout, DynValue};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub fn draw(expression: &Expression, options: &Options) -> Result<Picture> {
    if let Some(linear) = expression.value.as_linear() {
        return outputs(&linear, options);
    }
    let (start, layout) = expression.placed_layout().ok_or_else(|| expression.expected(DRAWABLE))?;
    let (extents, origin) = (extents_of(&layout.shape()), extents_of(&layout.origin_shape()));
    let (mut grid, block) = (Grid::of(&layout), repeated_block(expression));
    let ([rows, _], rules) = (grid.size, grid.rules);
    let has_fractals = (origin != extents || expression.name().starts_with("ascend")) && rules != [None; 2];
    if origin != extents {
        grid = grid.note(format!(
            "The data is {}; the rest, in brackets or hatched, is padding.",
            joined(&origin, "×")
        ));
    }
    let mut picture = grid.draw(View::Offsets, options, |index| {
        let offset = offset_of(&layout, start, index)?;
        let fill = match (&offset, block) {
            _ if split(index, &extents).iter().zip(&origin).any(|(entry, data)| entry >= data) => {
                Fill::Padding
            }
            (Offset::Point(_), _) => Fill::Blank,
            (&Offset::Integer(offset), Some(block)) => Fill::group(offset as i64 / block),
            _ if has_fractals => {
                let fractal = |at: i64, axis: usize| rules[axis].map_or(0, |extent| at / extent % 8);
                Fill::group(fractal(index % rows, 0) + 3 * fractal(index / rows, 1))
            }
            _ => Fill::Shade(0),
        };
        Ok(Cell::new(offset.text(), "", fill))
    })?;
    shade(&mut picture);
    Ok(picture)
}

pub enum Offset {
    Integer(i128),
    Point(DynValue),
}

pub fn offset_of(layout: &DynLayout, start: i64, index: i64) -> Result<Offset> {
    let value = layout.crd2idx(index)?;
    Ok(value
        .as_integer()
        .map_or(Offset::Point(value), |offset| Offset::Integer(i128::from(offset) + i128::from(start))))
}

impl Offset {
    pub fn text(&self) -> String {
        match self {
            Offset::Integer(offset) => offset.to_string(),
            Offset::Point(point) => point.to_string().replace('_', ""),
        }
    }
}

/// The size of the block that a product repeats, if each copy is a run of offsets.
fn repeated_block(expression: &Expression) -> Option<i64> {
    if !expression.name().ends_with("_product") && expression.name() != "tile_to_shape" {
        return None;
    }
    let block = layout_of(expression.operands().ok()?.first()?).ok()?;
    crate::validate::check_compact(&block).ok().map(|()| block.size()).filter(|&size| size > 0)
}

/// Shades by rank and not by value, so that one long stride does not wash out the others.
fn shade(picture: &mut Picture) {
    let offset = |cell: &Cell| cell.text.parse::<i128>().ok().filter(|_| cell.fill == Fill::Shade(0));
    let mut sorted: Vec<_> = picture.cells.iter().flatten().filter_map(offset).collect();
    sorted.sort_unstable();
    sorted.dedup();
    for cell in picture.cells.iter_mut().flatten() {
        if let Some(Ok(rank)) = offset(cell).map(|offset| sorted.binary_search(&offset)) {
            cell.fill = Fill::Shade((rank * 8 / sorted.len()) as u8);
        }
    }
}

/// The output of each input.
fn outputs(linear: &DynLinear, options: &Options) -> Result<Picture> {
    let (ins, extents): (Vec<_>, Vec<_>) = linear.in_dims().unzip();
    let outs = joined(linear.out_dims().map(|(name, _)| name), ", ");
    let note = match &ins[..] {
        [row, columns @ ..] if !columns.is_empty() => {
            format!("Rows are {row}, columns are {}, and cells are {outs}.", columns.join(", then "))
        }
        _ => format!("Columns are {}, and cells are {outs}.", ins.concat()),
    };
    let grid = Grid { notes: [note].into(), ..Grid::new(&extents) };
    let mut picture = grid.draw(View::Offsets, options, |index| {
        Ok(match linear.try_apply(&split(index, &extents))?.as_slice() {
            [output] => Cell::new(output, "", Fill::Shade(0)),
            outputs => Cell::new(
                format!("({})", joined(outputs, ",")),
                "",
                Fill::group(*outputs.last().unwrap_or(&0)),
            ),
        })
    })?;
    shade(&mut picture);
    Ok(picture)
}
