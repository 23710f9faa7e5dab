//! `layout show`: a table of cells, which the terminal and SVG both draw.

mod banks;
mod boxes;
mod grid;
mod hardware;
mod offsets;
mod show;
mod svg;
mod text;
mod threads;
mod tiles;

use super::View;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

pub use banks::bank_of;
pub use show::show;

const DRAWABLE: &str = "a layout, a linear layout, or a tiled copy or MMA";

/// A drawing of a layout.
///
/// `{}` prints it as plain text, [`ansi`](Self::ansi) in colour, and [`svg`](Self::svg) for a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Picture {
    /// What is drawn.
    pub title: String,
    /// The kind of picture.
    pub view: View,
    /// The number of each row that is shown.
    pub rows: Vec<i64>,
    /// The number of each column that is shown.
    pub columns: Vec<i64>,
    /// The rows and the columns before cropping.
    pub size: [i64; 2],
    /// The cells, row by row.
    pub cells: Vec<Vec<Cell>>,
    /// How to read the cells.
    pub notes: Vec<String>,
    /// Heavy lines run before the rows, and the columns, whose numbers are multiples of these.
    rules: [Option<i64>; 2],
    is_cropped: bool,
    /// The rows, and the columns, that one cell stands for.
    #[doc(hidden)]
    pub steps: [i64; 2],
}

/// One cell of a [`Picture`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// An offset, a coordinate or a thread.
    pub text: String,
    /// A value, a tile or a bank; it may be empty.
    pub detail: String,
    /// Its colour.
    pub fill: Fill,
    /// Whether it belongs to the thread that the expression names.
    pub is_marked: bool,
}

/// The colour of a [`Cell`]. The text says all that the colour does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fill {
    /// Not taken, or not owned.
    Blank,
    /// Outside the origin shape.
    Padding,
    /// One of eight colours, from 0, that tell groups apart.
    Group(u8),
    /// One of eight shades, from 0 for the lowest offsets.
    Shade(u8),
}

impl Picture {
    /// Whether some rows or columns are left out.
    pub fn is_cropped(&self) -> bool {
        self.is_cropped
    }

    /// The notes, and one on cropping.
    fn captions(&self) -> Vec<String> {
        let mut captions = self.notes.clone();
        if self.is_cropped {
            let ends = |shown: &[i64]| format!("{} to {}", shown[0], shown[shown.len() - 1]);
            let [rows, columns] = self.size;
            captions.push(format!(
                "Cropped to rows {} and columns {}, of {rows}×{columns}.",
                ends(&self.rows),
                ends(&self.columns)
            ));
        }
        captions
    }

    /// Whether a heavy line runs before this shown row (axis 0) or column (axis 1).
    fn has_rule(&self, axis: usize, index: usize) -> bool {
        index > 0
            && self.rules[axis].is_some_and(|every| [&self.rows, &self.columns][axis][index] % every == 0)
    }
}

impl Cell {
    fn new(text: impl Display, detail: impl Display, fill: Fill) -> Self {
        Cell { text: format!("{text}"), detail: format!("{detail}"), fill, is_marked: false }
    }
}

impl Fill {
    fn group(number: i64) -> Self {
        Fill::Group(number.rem_euclid(8) as u8)
    }
}
