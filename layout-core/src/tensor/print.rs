//! Tensors as text.

use super::{Edge, Storage, Tensor};
use crate::typed::Layout;
use crate::typed::engine::LeafValues;
use crate::typed::skeleton::Known;
use core::fmt::{self, Write};

/// The size of a top-level mode that is chosen at run time, and 1 past the last.
pub(crate) fn mode_size<L: Layout>(layout: L, mode: usize) -> i64 {
    match const { &Known::<L>::SKELETON } {
        Ok(skeleton) => skeleton.extents(mode, LeafValues::of(layout).as_slice()).product(),
        Err(_) => 1,
    }
}

/// One place of a table, which has no element past the edge.
struct Entry<T> {
    element: Option<T>,
    precision: Option<usize>,
}

impl<T: fmt::Display> Entry<T> {
    fn write(&self, out: &mut dyn Write) -> fmt::Result {
        match (&self.element, self.precision) {
            (Some(element), Some(precision)) => write!(out, "{element:.precision$}"),
            (Some(element), None) => write!(out, "{element}"),
            (None, _) => out.write_char('-'),
        }
    }

    fn width(&self) -> Result<usize, fmt::Error> {
        struct Count(usize);
        impl Write for Count {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0 += text.chars().count();
                Ok(())
            }
        }
        let mut count = Count(0);
        self.write(&mut count).map(|()| count.0)
    }
}

/// Writes the coordinate that slices out one table, such as `(_,_,2,0)`.
fn write_heading<L: Layout>(f: &mut fmt::Formatter, layout: L, mut table: i64) -> fmt::Result {
    f.write_str("(_,_")?;
    for size in (2..L::RANK).map(|mode| mode_size(layout, mode)) {
        write!(f, ",{}", table % size)?;
        table /= size;
    }
    f.write_str(")\n")
}

/// A table, with a row for each index of mode 0 and a column for each of mode 1.
///
/// A tensor of one mode is one row. One of three or more is a table for each coordinate of the
/// further modes, under a heading such as `(_,_,2)`. A place past the edge shows as `-`. A precision
/// applies to each element, and a width is the least that a column takes.
///
/// ```
/// # use layout_dsl::prelude::*;
/// let matrix = Tensor::new(&[0.5, 1.0, 1.5, 2.0, 2.5, -3.0], layout!((2, 3):(3, 1)))?;
/// assert_eq!(format!("{matrix:.1}"), " 0.5  1.0  1.5\n 2.0  2.5 -3.0");
/// assert_eq!(matrix.ragged_tile(shape!(2, 2), (0, 1)).to_string(), "1.5   -\n -3   -");
/// # Ok::<(), layout_dsl::Error>(())
/// ```
impl<S: Storage<Element: fmt::Display>, L: Layout, E: Edge> fmt::Display for Tensor<S, L, E> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (size, precision) = (self.places(), f.precision());
        if size == 0 {
            return Ok(());
        }
        let entry = |index| Entry { element: self.edge.contains(index).then(|| self.get(index)), precision };
        let mut width = f.width().unwrap_or(0);
        for index in 0..size {
            width = width.max(entry(index).width()?);
        }
        let [rows, columns] =
            if L::RANK < 2 { [1, size] } else { [0, 1].map(|mode| mode_size(self.layout, mode)) };
        for line in 0..size / columns {
            let (row, table) = (line % rows, line / rows);
            if line > 0 {
                f.write_str(if row == 0 { "\n\n" } else { "\n" })?;
            }
            if L::RANK > 2 && row == 0 {
                write_heading(f, self.layout, table)?;
            }
            for column in 0..columns {
                let entry = entry(row + rows * (column + columns * table));
                let padding = width.saturating_sub(entry.width()?) + usize::from(column > 0);
                (0..padding).try_for_each(|_| f.write_char(' '))?;
                entry.write(f)?;
            }
        }
        Ok(())
    }
}

/// The layout, and the elements in 1-D order.
impl<S: Storage<Element: fmt::Debug>, L: Layout, E: Edge> fmt::Debug for Tensor<S, L, E> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ", self.layout)?;
        f.debug_list().entries(self.iter()).finish()
    }
}
