//! What an expression does not say.

use alloc::vec::Vec;

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum View {
    /// The offset of each coordinate; for a linear layout, the output of each input.
    Offsets,
    /// The operand of a divide, `local_tile`, `composition` or `slice`, with the parts it takes.
    Tiles,
    /// The thread that owns each element, and which of its values that is.
    Threads,
    /// The shared-memory banks of each element.
    Banks,
    /// The element in each register of each lane of a linear layout.
    Hardware,
    /// The tile of a tensor map, with the box that moves each element.
    Boxes,
}

/// Which of its layouts a tiled copy or a tiled MMA is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// What a copy reads.
    Source,
    /// What a copy writes.
    Destination,
    /// An MMA's M×K operand.
    A,
    /// An MMA's N×K operand.
    B,
    /// An MMA's M×N accumulator.
    C,
}

/// The flags of the `layout` command. Each function reads those that concern it.
///
/// ```
/// use layout_dsl::inspect::{Options, View, show};
///
/// let options = Options::new().view(View::Banks).element_bits(32).crop(2, 2);
/// let picture = show("(32,32):(33,1)", &options)?;
/// assert_eq!(picture.cells[1][1].detail, "b2");
/// # Ok::<(), layout_dsl::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Options {
    pub(super) view: Option<View>,
    pub(super) side: Option<Side>,
    pub(super) tile: Option<Vec<i64>>,
    pub(super) element_bits: Option<u32>,
    pub(super) vector: Option<u32>,
    pub(super) crop: [usize; 2],
    pub(super) start: [i64; 2],
}

impl Options {
    /// The most rows that a picture shows, and the most columns.
    pub const LARGEST_CROP: usize = 256;

    /// The defaults.
    pub const fn new() -> Self {
        Options {
            view: None,
            side: None,
            tile: None,
            element_bits: None,
            vector: None,
            crop: [32; 2],
            start: [0; 2],
        }
    }

    /// The kind of picture. By default the expression decides.
    pub fn view(self, view: View) -> Self {
        Options { view: Some(view), ..self }
    }

    /// The side of a tiled copy or MMA. By default it is the source, or C.
    pub fn side(self, side: Side) -> Self {
        Options { side: Some(side), ..self }
    }

    /// Reads a layout as (thread, value) to a column-major index into a tile of these extents.
    pub fn tile(self, extents: &[i64]) -> Self {
        Options { tile: Some(extents.into()), ..self }
    }

    /// The width of an element, for banks and copy atoms. By default it is the one that the
    /// expression states, as `copy_atom(NAME, 8)` does, or else 16.
    pub fn element_bits(self, element_bits: u32) -> Self {
        Options { element_bits: Some(element_bits), ..self }
    }

    /// The values that a thread moves in one instruction. By default it is as many as are
    /// contiguous and aligned, up to 16 bytes, and no more than a tiled copy's atom moves. A named
    /// atom, such as `ldmatrix`, has one width only.
    pub fn vector(self, vector: u32) -> Self {
        Options { vector: Some(vector), ..self }
    }

    /// The most cells to draw, each from 1 to [`LARGEST_CROP`](Self::LARGEST_CROP). By default it
    /// is 32 by 32.
    pub fn crop(self, rows: usize, columns: usize) -> Self {
        Options { crop: [rows, columns].map(|count| count.clamp(1, Self::LARGEST_CROP)), ..self }
    }

    /// The element at the top left of the picture.
    pub fn start(self, row: i64, column: i64) -> Self {
        Options { start: [row, column], ..self }
    }
}

impl Default for Options {
    fn default() -> Self {
        Options::new()
    }
}
