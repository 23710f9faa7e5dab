//! Shared memory's 32 banks of 4 bytes: where a layout's elements lie, and where threads meet.

use super::grid::Grid;
use super::{Cell, Fill, Picture};
use crate::inspect::expression::{Expression, abridged, extents_of, refusal};
use crate::inspect::{Banks, Options, Result, View, counted};
use crate::validate::widest_vector;
use crate::{DynLayout, Why};
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

const BANKS: i64 = 32;
const WORD_BITS: i64 = 32;
const WIDEST_ACCESS: i64 = 128;

pub fn suits(expression: &Expression) -> bool {
    offsets_of(expression)
        .is_some_and(|(_, layout)| layout.stride().is_none() || expression.value.as_linear().is_some())
}

/// A linear layout of shared memory runs the other way, from offsets to coordinates.
fn offsets_of(expression: &Expression) -> Option<(i64, DynLayout)> {
    let Some(linear) = expression.value.as_linear() else { return expression.placed_layout() };
    linear.in_size("offset")?;
    if linear.in_dims().any(|(name, size)| name != "offset" && size > 1) {
        return None;
    }
    let offsets = linear.try_invert().ok()?;
    let layout = offsets.try_to_swizzled_cute(offsets.try_find_swizzle().ok()?).ok()?;
    let layout = if offsets.in_dims().len() == 1 { layout.try_group(0, layout.rank()).ok()? } else { layout };
    Some((0, layout))
}

/// The bank of the element at an offset.
pub fn bank_of(offset: i128, bits: i64) -> i64 {
    (offset * i128::from(bits)).div_euclid(WORD_BITS.into()).rem_euclid(BANKS.into()) as i64
}

/// A cell is as many neighbours as one thread can move at once.
pub fn draw(expression: &Expression, options: &Options) -> Result<Picture> {
    let (start, layout) = offsets_of(expression)
        .ok_or_else(|| expression.expected("a layout, or a linear layout from `offset` with one swizzle"))?;
    let bits = i64::from(expression.element_bits(options));
    if bits > WIDEST_ACCESS || bits.count_ones() != 1 {
        return Err(refusal("show", Why::AccessWidth, [1, bits], &layout));
    }
    let (mut grid, rank) = (Grid::of(&layout), layout.rank());
    let most = (WIDEST_ACCESS / bits).min(1 << start.trailing_zeros().min(62));
    let most = options.vector.map_or(most, |vector| most.min(1 << vector.max(1).ilog2()));
    let width = |mode| widest_vector(&layout, mode).unwrap_or(1).min(most);
    grid.steps = match (width(0), rank) {
        (run, 0 | 1) => [1, run],
        (1, _) => [1, width(1)],
        (run, _) => [run, 1],
    };
    let run = grid.steps[0] * grid.steps[1];
    grid.rules = [0, 1].map(|axis| grid.rules[axis].filter(|&every| every > grid.steps[axis]));
    let words = (run * bits / WORD_BITS).max(1);
    let note =
        format!("Each cell is {} of {bits} bits: the offset, and b for the bank.", counted(run, "element"));
    grid.note(note).draw(View::Banks, options, |index| {
        let offset = i128::from(start) + i128::from(layout.try_at(index)?);
        let bank = bank_of(offset, bits);
        let banks = if words > 1 { format!("b{bank}-{}", bank + words - 1) } else { format!("b{bank}") };
        Ok(Cell::new(offset, banks, Fill::group(bank / words)))
    })
}

impl Banks {
    /// The threads of the worst phase, queued at their banks.
    pub fn picture(&self) -> Picture {
        queues(self)
    }
}

fn queues(banks: &Banks) -> Picture {
    let Banks { access, conflicts, .. } = banks;
    let (bits, slots) = (i64::from(banks.element_bits), i64::from(conflicts.threads_per_phase));
    let threads =
        if access.size() == 0 { 0 } else { extents_of(&access.shape()).first().copied().unwrap_or(1) };
    let (words, first) = (BANKS / slots, conflicts.first_thread);

    // With few banks to a thread, the idle ones would crowd out the busy ones.
    let idle = if slots <= 8 { 0..slots } else { 0..0 };
    let mut queues: BTreeMap<i64, Vec<(i64, Cell)>> =
        idle.map(|column| (column * words, Vec::new())).collect();
    for thread in first..threads.min(first.saturating_add(slots)) {
        let offset = access.at(thread + threads * conflicts.value);
        let slot = offset.div_euclid(words * WORD_BITS / bits);
        let column = slot.rem_euclid(slots);
        let queue = queues.entry(column * words).or_default();
        match queue.iter_mut().find(|(other, _)| *other == slot) {
            Some((_, cell)) if cell.text.ends_with('+') => {}
            Some((_, cell)) => cell.text.push('+'),
            None => queue.push((slot, Cell::new(format!("T{thread}"), offset, Fill::group(column)))),
        }
    }
    let turns = queues.values().map(Vec::len).max().unwrap_or(0);
    let cell = |queue: &Vec<(i64, Cell)>, turn: usize| {
        queue.get(turn).map_or(Cell::new(String::new(), "", Fill::Blank), |(_, cell)| cell.clone())
    };
    Picture {
        title: abridged(&format!("{access:#}"), 240),
        view: View::Banks,
        rows: (1..=turns as i64).collect(),
        columns: queues.keys().copied().collect(),
        size: [turns as i64, BANKS],
        cells: (0..turns).map(|turn| queues.values().map(|queue| cell(queue, turn)).collect()).collect(),
        notes: vec![
            "The worst phase. Columns are banks, rows are turns, and each cell is a thread and its offset."
                .into(),
        ],
        rules: [None; 2],
        is_cropped: false,
        steps: [1, 1],
    }
}
