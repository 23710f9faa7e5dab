//! One picture of the page, with what is needed to say what its cells are.

use crate::link::{Digits, Link};
use crate::subject::Term;
use layout_dsl::inspect::{Cell, Options, Ownership, Picture};
use layout_dsl::notation::shortened;
use layout_dsl::{DynLayout, DynValue, Error};
use serde_json::{Value, json};
use std::cell::OnceCell;

/// A picture has about so many cells in sight, which a browser lays out between two keystrokes.
const CELLS: i64 = 1024;

/// How the cells of a picture find their threads.
#[derive(Clone)]
pub enum Owners {
    None,
    /// The picture is of the tile that is shared out.
    OfTile(Ownership),
    /// The picture is of this thread's values.
    OfValues(Ownership, i64),
    /// The cells are the threads of a phase, at this value.
    Queued(i64),
}

pub struct Panel {
    pub heading: String,
    /// The layout that the cells' indices count through, if there is one.
    pub term: Term,
    pub picture: Picture,
    pub link: Link,
    pub owners: Owners,
    pub digits: Option<Digits>,
    /// The width of an element, if offsets here are in banks.
    pub bits: Option<u32>,
    /// Of each cell, row by row. Typing does not wait for these.
    names: OnceCell<Vec<Vec<String>>>,
}

pub fn extents_of(layout: &DynLayout) -> Vec<i64> {
    let size =
        |mode: &DynValue| mode.to_integers().unwrap_or_default().into_iter().fold(1, i64::saturating_mul);
    layout.shape().as_tuple().map_or(vec![layout.size()], |modes| modes.iter().map(size).collect())
}

/// The coordinate of a column-major index.
pub fn split(mut index: i64, extents: &[i64]) -> Vec<i64> {
    let entry = |&extent: &i64| {
        let entry = index % extent;
        index /= extent;
        entry
    };
    extents.iter().map(entry).collect()
}

pub fn joined(entries: &[i64]) -> String {
    entries.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}

/// Draws as much as fits, from where `start` says for a picture of that size. An edit may leave that outside.
pub fn window(
    options: &Options,
    start: impl Fn([i64; 2]) -> [i64; 2],
    draw: impl Fn(&Options) -> Result<Picture, Error>,
) -> Result<Picture, Error> {
    let Picture { size, steps, .. } = draw(&options.clone().crop(1, 1))?;
    let [rows, columns] = [0, 1].map(|axis| (size[axis] / steps[axis]).max(1));
    let most = |across: i64| (CELLS / across).clamp(32, 64) as usize;
    let [row, column] =
        [0, 1].map(|axis| Some(start(size)[axis]).filter(|at| (0..size[axis]).contains(at)).unwrap_or(0));
    draw(&options.clone().crop(most(columns), most(rows)).start(row, column))
}

impl Panel {
    pub fn new(heading: &str, term: &Term, picture: Picture, link: Link) -> Self {
        let (heading, term) = (heading.into(), term.clone());
        Panel {
            heading,
            term,
            picture,
            link,
            owners: Owners::None,
            digits: None,
            bits: None,
            names: OnceCell::new(),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = ([usize; 2], &Cell)> {
        let rows = self.picture.cells.iter().enumerate();
        rows.flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(column, cell)| ([row, column], cell))
        })
    }

    /// The 1-D index of each element of a cell.
    pub fn indices(&self, [row, column]: [usize; 2]) -> impl Iterator<Item = i64> {
        let Picture { rows, columns, size, steps, .. } = &self.picture;
        let (first, step) = (rows[row] + size[0] * columns[column], if steps[0] > 1 { 1 } else { size[0] });
        (0..steps[0] * steps[1]).map(move |element| first + element * step)
    }

    /// Several for a cell of several elements.
    pub fn names(&self, at: [usize; 2]) -> &[String] {
        let of_cell = |(at, cell): ([usize; 2], &Cell)| match self.link {
            Link::Text => vec![cell.text.trim_matches(['(', ')']).into()],
            Link::Thread => vec![format!("T{}", cell.text)],
            Link::Detail(count) => {
                let offsets =
                    cell.detail.parse().map_or(0..0, |first: i64| first..first.saturating_add(count));
                offsets.map(|offset| offset.to_string()).collect()
            }
            _ => self.indices(at).filter_map(|index| self.link.name(index)).collect(),
        };
        &self.names.get_or_init(|| self.cells().map(of_cell).collect())
            [at[0] * self.picture.columns.len() + at[1]]
    }

    /// The names of the operands' cells that this one is made from.
    pub fn factors(&self, at: [usize; 2]) -> Vec<String> {
        self.digits
            .iter()
            .flat_map(|digits| self.indices(at).flat_map(|index| digits.factors(index)))
            .collect()
    }

    pub fn json(&self) -> Value {
        let Picture { rows, columns, size, steps, notes, .. } = &self.picture;
        let (svg, geometry) = self.picture.bare_svg();
        // Numbers go as text, since JavaScript's are exact only up to 2⁵³.
        let axis = |axis: usize, shown: &[i64]| {
            let (first, last) = (shown.first().copied().unwrap_or(0), shown.last().copied().unwrap_or(0));
            let (end, step) = (last + steps[axis], steps[axis]);
            let moved = |to: i64| {
                let mut start = [rows, columns].map(|shown| shown.first().copied().unwrap_or(0));
                start[axis] = to;
                joined(&start)
            };
            let back = (first / step).min(32);
            let is_cropped = self.picture.is_cropped();
            json!({
                "count": shown.len(),
                "range": format!("{first}–{} of {}", end - 1, size[axis]),
                "back": (is_cropped && first > 0).then(|| moved(first - back * step)),
                "overlap": back,
                "on": (is_cropped && end < size[axis]).then(|| moved(end)),
            })
        };
        let written = self.term.written.split_whitespace().collect::<Vec<_>>().join(" ");
        json!({
            "heading": self.heading,
            "expression": shortened(&written, 120),
            "svg": svg,
            "labels": crate::labels::blocks(&self.picture),
            "geometry": geometry,
            "axes": [axis(0, rows), axis(1, columns)],
            "notes": notes,
        })
    }
}
