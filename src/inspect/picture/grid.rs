//! Lays the modes of a shape out as rows and columns, and crops them.

use super::{Cell, Picture};
use crate::inspect::expression::{extents_of, refusal};
use crate::inspect::{Options, Result, View};
use crate::{DynLayout, Why};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

pub struct Grid {
    pub size: [i64; 2],
    /// The rows, and the columns, that one cell stands for.
    pub steps: [i64; 2],
    pub rules: [Option<i64>; 2],
    pub notes: Vec<String>,
}

impl Grid {
    pub fn new(extents: &[i64]) -> Self {
        let product = |extents: &[i64]| extents.iter().copied().fold(1, i64::saturating_mul);
        let (size, rule, notes) = match *extents {
            [] | [_] => ([1, product(extents)], None, vec![]),
            [rows, columns] => ([rows, columns], None, vec![]),
            [rows, first, ..] => {
                let note = format!("Modes 1 to {} run along the columns, mode 1 fastest.", extents.len() - 1);
                ([rows, product(&extents[1..])], Some(first).filter(|&first| first > 1), vec![note])
            }
        };
        Grid { size, steps: [1, 1], rules: [None, rule], notes }
    }

    /// With a rule wherever the first part of a nested mode starts again.
    pub fn of(layout: &DynLayout) -> Self {
        let (shape, mut grid) = (layout.shape(), Grid::new(&extents_of(&layout.shape())));
        let modes = shape.as_tuple().unwrap_or_default();
        for (axis, mode) in (usize::from(modes.len() == 1)..2).zip(&modes) {
            let first =
                extents_of(mode).first().copied().filter(|&first| 1 < first && first < grid.size[axis]);
            grid.rules[axis] = grid.rules[axis].or(first);
        }
        grid
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.insert(0, note.into());
        self
    }

    /// `cell` takes a 1-D index, in which mode 0 is the fastest.
    pub fn draw(
        self,
        view: View,
        options: &Options,
        mut cell: impl FnMut(i64) -> Result<Cell>,
    ) -> Result<Picture> {
        let Grid { size, steps, rules, mut notes } = self;
        let (mut shown, mut is_cropped) = ([Vec::new(), Vec::new()], false);
        if size.contains(&0) {
            notes = vec!["There are no elements.".into()];
        } else {
            for axis in 0..2 {
                let (start, step) = (options.start[axis], steps[axis]);
                if !(0..size[axis]).contains(&start) {
                    let [row, column] = options.start;
                    return Err(refusal(
                        "start",
                        Why::OutOfBounds,
                        [start, size[axis]],
                        format_args!("{row}, {column}"),
                    ));
                }
                shown[axis] =
                    (start / step..size[axis] / step).take(options.crop[axis]).map(|at| at * step).collect();
                is_cropped |= (shown[axis].len() as i64) < size[axis] / step;
            }
        }
        let [rows, columns] = shown;
        let row = |row: &i64| columns.iter().map(|column| cell(row + size[0] * column)).collect();
        let cells = rows.iter().map(row).collect::<Result<_>>()?;
        Ok(Picture {
            title: String::new(),
            view,
            rows,
            columns,
            size,
            cells,
            notes,
            rules,
            is_cropped,
            steps,
        })
    }
}
