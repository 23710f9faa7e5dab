//! A layout, with the parts that an operation takes from it.

use super::grid::Grid;
use super::offsets::offset_of;
use super::{Cell, Fill, Picture};
use crate::inspect::cover::{Cover, identity, point, split, walks};
use crate::inspect::expression::{Expression, apply, extents_of, layout_of, tree_of};
use crate::inspect::{Options, Result, View, counted, joined};
use crate::notation::{Search, Tree};
use crate::{DynLayout, DynValue, LayoutLeft};
use alloc::format;
use alloc::vec::Vec;

const TAKES_PARTS: &str = "a divide, `local_tile`, `composition` or `slice` of a layout";

pub fn suits(expression: &Expression) -> bool {
    expression.name().ends_with("_divide") || expression.name() == "local_tile"
}

pub fn draw(expression: &Expression, options: &Options) -> Result<Picture> {
    let (name, position) = match expression.name() {
        name if name.ends_with("_divide") => ("zipped_divide", 0),
        name @ ("local_tile" | "composition") => (name, 0),
        "slice" | "slice_and_offset" => ("slice_and_offset", 1),
        _ => return Err(expression.expected(TAKES_PARTS)),
    };
    let operands = expression.operands()?;
    let layout = layout_of(&operands[position]).map_err(|_| expression.expected(TAKES_PARTS))?;
    let extents = extents_of(&layout.shape());
    let (cover, taken) = cover_of(name, operands, position, &layout)?;
    let tile_size = if name == "zipped_divide" { Some(extents_of(&taken.shape())[0]) } else { None };

    let mut grid = Grid::new(&extents);
    if cover.padded != extents {
        grid = grid.note(format!("It runs past the edge, to {}.", joined(&cover.padded, "×")));
    }
    grid = grid.note(match tile_size {
        Some(size) => format!(
            "{} of {}. Each cell is an offset and its #tile.",
            counted(taken.size() / size, "tile"),
            counted(size, "element")
        ),
        None => "Each cell is an offset of the operand; #i is element i of the result.".into(),
    });
    let mut search = Search::new(&cover.leaves);
    grid.draw(View::Tiles, options, |index| {
        let offset = offset_of(&layout, 0, index)?.text();
        Ok(match (&search.indices(cover.distance(&split(index, &extents)), 2)?[..], tile_size) {
            ([], _) => Cell::new(offset, "", Fill::Blank),
            (&[at, ..], Some(size)) => {
                Cell::new(offset, format!("#{}", at / size), Fill::group(at / size + at / size / 8))
            }
            ([at], None) => Cell::new(offset, format!("#{at}"), Fill::Group(0)),
            ([at, ..], None) => Cell::new(offset, format!("#{at}+"), Fill::Group(0)),
        })
    })
}

/// Runs the operation on coordinates in place of `layout`. Also gives the layout that results.
fn cover_of(
    name: &str,
    mut operands: Vec<Tree>,
    position: usize,
    layout: &DynLayout,
) -> Result<(Cover, DynLayout)> {
    let (shape, extents) = (layout.shape(), extents_of(&layout.shape()));
    // A tiler that is no tuple may cross from one mode into the next, which only indices can.
    let by_mode = matches!(operands[1 - position], Tree::Node(_));
    operands[position] =
        if by_mode { nested_identity(&shape)? } else { tree_of(DynLayout::new(&shape, LayoutLeft)?)? };
    let result = apply(name, &operands)?;
    let (start, taken) = match result.as_placed() {
        Some(placed) => placed,
        None => (DynValue::run_time(0), layout_of(&tree_of(&result)?)?),
    };
    let start = point(&start, extents.len().max(1));
    let cover = match by_mode {
        true => Cover::of_walks(&extents, &start, &walks(&taken, extents.len())?)?,
        false => Cover::of_indices(&extents, start[0], &taken)?,
    };
    Ok((cover, taken))
}

/// Nested like `shape`, with one axis for each top-level mode.
fn nested_identity(shape: &DynValue) -> Result<Tree> {
    let tiler = |mode: DynValue| match mode.as_integer() {
        Some(_) => tree_of(mode),
        None => tree_of(DynLayout::new(mode, LayoutLeft)?),
    };
    let modes = shape.as_tuple().unwrap_or_else(|| [shape.clone()].into());
    let tilers = modes.into_iter().map(tiler).collect::<Result<Vec<_>>>()?;
    tree_of(apply("composition", &[identity(&extents_of(shape))?, Tree::node(tilers)])?)
}
