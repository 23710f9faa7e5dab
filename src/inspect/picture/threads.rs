//! A tile, with the thread and the value of each element.

use super::grid::Grid;
use super::{Cell, Fill, Picture};
use crate::inspect::cover::split;
use crate::inspect::{Options, Ownership, Result, View, joined};
use crate::notation::Search;
use alloc::format;

impl Ownership {
    /// [`View::Threads`] without a title, for a caller that has found the owners already.
    #[doc(hidden)]
    pub fn picture(&self, options: &Options) -> Result<Picture> {
        draw(self, options)
    }
}

pub fn draw(ownership: &Ownership, options: &Options) -> Result<Picture> {
    let (cover, mut named) = (&ownership.cover, ownership.named_values());
    let mut search = Search::new(&cover.leaves);
    let mut picture = Grid::new(&cover.extents).draw(View::Threads, options, |index| {
        let distance = cover.distance(&split(index, &cover.extents));
        let owners = search.indices(distance, 2)?;
        let Some(&first) = owners.first() else { return Ok(Cell::new("-", "", Fill::Blank)) };
        let mut shown = ownership.thread_and_value(first);
        let mut is_marked = false;
        if let (Some((values, start)), Some(thread)) = (&mut named, ownership.thread())
            && let [value] = values.indices(distance - i128::from(*start), 1)?[..]
        {
            (shown, is_marked) = ((thread, value), true);
        }
        let ((thread, value), more) = (shown, if owners.len() > 1 { "+" } else { "" });
        Ok(Cell {
            is_marked,
            ..Cell::new(
                format!("T{thread}{more}"),
                format!("V{value}"),
                Fill::group(thread % 8 + thread / 8 % 8 * 3),
            )
        })
    })?;

    let shows = |test: fn(&Cell) -> bool| picture.cells.iter().flatten().any(test);
    let notes = [
        Some(format!("{ownership}. T is the thread, and V its value.")),
        ownership
            .thread()
            .filter(|_| shows(|cell| cell.is_marked))
            .map(|id| format!("Thread {id} is marked.")),
        shows(|cell| cell.text.ends_with('+')).then(|| "+ means that the element has more owners.".into()),
        (cover.padded != cover.extents)
            .then(|| format!("The threads run past the edge, to {}.", joined(&cover.padded, "×"))),
        (!cover.stays_inside()).then(|| "Some values lie outside the tile, and are not drawn.".into()),
    ];
    picture.notes.splice(..0, notes.into_iter().flatten());
    Ok(picture)
}
