//! A picture in a terminal.

use super::{Cell, Fill, Picture};
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display, Write};

/// Of the 256 standard colours. The text on them is black, so the terminal's theme does not matter.
const GROUPS: [u8; 8] = [153, 223, 157, 218, 183, 229, 159, 216];
const SHADES: [u8; 8] = [230, 229, 193, 157, 158, 116, 117, 111];

impl Cell {
    fn label(&self) -> String {
        let mark = if self.is_marked { "*" } else { "" };
        match self.fill {
            Fill::Padding => format!("[{}]", self.text),
            _ if self.detail.is_empty() => format!("{mark}{}", self.text),
            _ => format!("{mark}{}:{}", self.text, self.detail),
        }
    }

    fn style(&self) -> String {
        let weight = if self.is_marked { "1;4;" } else { "" };
        match self.fill {
            Fill::Blank | Fill::Padding => "2".into(),
            Fill::Group(index) => format!("{weight}38;5;16;48;5;{}", GROUPS[usize::from(index % 8)]),
            Fill::Shade(index) => format!("{weight}38;5;16;48;5;{}", SHADES[usize::from(index % 8)]),
        }
    }
}

impl Picture {
    /// The text with ANSI colours.
    pub fn ansi(&self) -> String {
        let mut text = String::new();
        // Writing to a string never fails.
        let _ = self.write(&mut text, true);
        text
    }

    /// Crops columns until the table fits a terminal this wide. One always stays.
    #[must_use]
    pub fn narrowed(mut self, characters: usize) -> Self {
        let (mut frame, mut width) = (self.margin() + 2, 0);
        let fitting = (0..self.columns.len()).take_while(|&column| {
            frame += if self.has_rule(1, column) { 2 } else { 0 };
            width = width.max(self.column_width(column));
            frame + (column + 1) * width <= characters
        });
        let kept = fitting.count().max(1);
        self.is_cropped |= kept < self.columns.len() && !self.rows.is_empty();
        self.columns.truncate(kept);
        self.cells.iter_mut().for_each(|row| row.truncate(kept));
        self
    }

    pub(super) fn margin(&self) -> usize {
        self.rows.iter().map(|row| row.to_string().len()).max().unwrap_or(0)
    }

    /// What its text needs, with the space before it. All columns are drawn as wide as the widest.
    fn column_width(&self, column: usize) -> usize {
        let labels = self.cells.iter().filter_map(|row| row.get(column)).map(|cell| cell.label().len());
        1 + labels.fold(self.columns[column].to_string().len(), usize::max)
    }

    fn write(&self, out: &mut impl Write, in_colour: bool) -> fmt::Result {
        let margin = self.margin();
        let width = (0..self.columns.len()).map(|column| self.column_width(column)).max().unwrap_or(0);
        let line = |head: &str, [rule, fill]: [&str; 2], cell: &dyn Fn(usize) -> String| {
            let mut line = format!("{head}{fill}{rule}");
            for column in 0..self.columns.len() {
                if self.has_rule(1, column) {
                    line += &[fill, rule].concat();
                }
                line += &cell(column);
            }
            String::from(line.trim_end())
        };
        let rule = line(&"-".repeat(margin), ["+", "-"], &|_| "-".repeat(width));
        writeln!(out, "{}", self.title)?;
        if !self.rows.is_empty() {
            let number = |column: usize| format!("{:>width$}", self.columns[column]);
            writeln!(out, "{}", line(&" ".repeat(margin), ["|", " "], &number))?;
        }
        for (row, (number, cells)) in self.rows.iter().zip(&self.cells).enumerate() {
            if row == 0 || self.has_rule(0, row) {
                writeln!(out, "{rule}")?;
            }
            let cell = |column: usize| match cells.get(column) {
                Some(cell) if in_colour => format!("\x1b[{}m{:>width$}\x1b[0m", cell.style(), cell.label()),
                cell => format!("{:>width$}", cell.map(Cell::label).unwrap_or_default()),
            };
            writeln!(out, "{}", line(&format!("{number:>margin$}"), ["|", " "], &cell))?;
        }
        self.captions().iter().try_for_each(|caption| writeln!(out, "{caption}"))
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, false)
    }
}
