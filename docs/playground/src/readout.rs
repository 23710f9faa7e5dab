//! What the page says of the cell that is pointed at, and what it lights up.

use crate::panel::{Owners, Panel, extents_of, joined, split};
use layout_dsl::DynValue;
use layout_dsl::inspect::{Cell, Fill, Held, View};
use serde_json::{Value, json};

const LISTED_OWNERS: usize = 4;
/// A thread's further values are not marked.
const MARKED_VALUES: i64 = 4096;

type Facts = Vec<(&'static str, String)>;

pub fn point(panels: &[Panel], index: usize, at: [usize; 2]) -> Option<Value> {
    let panel = panels.get(index)?;
    let cell = panel.picture.cells.get(at[0])?.get(at[1])?;
    let (facts, thread) = describe(panel, at, cell);
    let (names, mut factors) = (panel.names(at), panel.factors(at));
    factors.extend(thread.map(|thread| format!("T{thread}")));

    let lit = |other: &Panel| {
        let is_lit = |&at: &[usize; 2]| {
            other.names(at).iter().any(|name| names.contains(name) || factors.contains(name))
                || other.factors(at).iter().any(|name| names.contains(name))
        };
        other.cells().map(|(at, _)| at).filter(is_lit).collect::<Vec<_>>()
    };
    let kin = |other| thread.map_or(Vec::new(), |thread| cells_of(other, thread));
    Some(json!({
        "facts": facts,
        "lit": panels.iter().map(lit).collect::<Vec<_>>(),
        "kin": panels.iter().map(kin).collect::<Vec<_>>(),
    }))
}

/// Where one thread's elements are.
fn cells_of(panel: &Panel, thread: i64) -> Vec<[usize; 2]> {
    let cells = panel.cells();
    match &panel.owners {
        Owners::OfTile(ownership) if panel.picture.view == View::Threads => {
            let held = (0..ownership.values().min(MARKED_VALUES))
                .map_while(|value| ownership.element(thread, value).ok());
            let elements: std::collections::BTreeSet<_> = held.map(|held| held.element).collect();
            let is_held = |&at: &[usize; 2]| {
                panel.indices(at).any(|index| elements.contains(&split(index, ownership.extents())))
            };
            cells.map(|(at, _)| at).filter(is_held).collect()
        }
        Owners::Queued(_) => {
            cells.filter(|(_, cell)| queued(cell) == Some(thread)).map(|(at, _)| at).collect()
        }
        _ => Vec::new(),
    }
}

fn queued(cell: &Cell) -> Option<i64> {
    cell.text.trim_matches(['T', '+']).parse().ok()
}

fn tuple(entries: &[i64]) -> String {
    if entries.len() == 1 { joined(entries) } else { format!("({})", joined(entries)) }
}

/// Also gives the first thread that owns the cell.
fn describe(panel: &Panel, at: [usize; 2], cell: &Cell) -> (Facts, Option<i64>) {
    let (picture, mut facts) = (&panel.picture, Facts::new());
    let [row, column] = [picture.rows[at[0]], picture.columns[at[1]]];
    if let Owners::Queued(value) = panel.owners {
        facts.extend([("turn", row.to_string()), ("bank", column.to_string())]);
        if let Some(thread) = queued(cell) {
            facts.extend([
                ("thread", thread.to_string()),
                ("value", value.to_string()),
                ("offset", cell.detail.clone()),
            ]);
        }
        return (facts, queued(cell));
    }

    let (index, run) = (row + picture.size[0] * column, picture.steps[0] * picture.steps[1]);
    let linear = panel.term.value.as_ref().and_then(DynValue::as_linear);
    let mut offset = cell.text.parse::<i64>().ok();
    let element = match (picture.view, linear, &panel.owners) {
        (View::Hardware, Some(linear), _) => {
            facts.push(("coordinate", cell.text.clone()));
            if let (Some(registers), Some(_)) = (linear.in_size("register"), linear.in_size("lane")) {
                let places = [("register", row % registers), ("lane", column), ("warp", row / registers)];
                facts.extend(places.map(|(label, place)| (label, place.to_string())));
            }
            cell.text.trim_matches(['(', ')']).split(',').filter_map(|entry| entry.parse().ok()).collect()
        }
        (View::Offsets, Some(linear), _) => {
            let (names, extents): (Vec<_>, Vec<_>) = linear.in_dims().unzip();
            let inputs =
                names.iter().zip(split(index, &extents)).map(|(name, entry)| format!("{name} {entry}"));
            facts.extend([("input", inputs.collect::<Vec<_>>().join(", ")), ("output", cell.text.clone())]);
            return (facts, None);
        }
        (_, Some(linear), _) => {
            let element = split(index, &linear.out_dims().map(|(_, size)| size).collect::<Vec<_>>());
            facts.push(("coordinate", tuple(&element)));
            element
        }
        (.., owners) => {
            let layout = panel.term.layout().filter(|_| picture.view != View::Threads);
            let extents = match (&layout, owners) {
                (Some(layout), _) => extents_of(layout),
                (None, Owners::OfTile(ownership)) => ownership.extents().into(),
                (None, _) => picture.size.into(),
            };
            let element = split(index, &extents);
            let nested = layout
                .and_then(|layout| layout.idx2crd(index).ok())
                .map(|own| own.to_string().replace('_', ""));
            let nested = nested.filter(|nested| nested.matches(',').count() >= element.len());
            facts.push((
                "coordinate",
                tuple(&element) + &nested.map_or(String::new(), |nested| format!(" = {nested}")),
            ));
            facts.push(("index", index.to_string()));
            element
        }
    };

    let held = match &panel.owners {
        Owners::OfTile(ownership) => ownership.owners(&element).unwrap_or_default(),
        Owners::OfValues(ownership, thread) => ownership.element(*thread, index).into_iter().collect(),
        _ => Vec::new(),
    };
    if picture.view == View::Threads {
        offset = panel.link.name(index).filter(|_| panel.bits.is_some()).and_then(|name| name.parse().ok());
    }
    match offset {
        Some(offset) if run > 1 => {
            facts.push(("offsets", format!("{offset} to {}", offset.saturating_add(run - 1))))
        }
        Some(offset) => facts.push(("offset", offset.to_string())),
        None if matches!(picture.view, View::Offsets | View::Tiles) => {
            facts.push(("offset", cell.text.clone()))
        }
        None => {}
    }
    // The picture shows the thread that the expression names, where that is one of several.
    let mut held = held;
    held.sort_by_key(|held| Some(held.thread) != queued(cell).filter(|_| picture.view == View::Threads));
    facts.extend(ownership_facts(&held));
    if let (Some(offset), Some(bits)) = (offset, panel.bits) {
        facts.push(("bank", layout_dsl::inspect::bank_of(offset.into(), bits.into()).to_string()));
    }
    match picture.view {
        View::Tiles if !cell.detail.is_empty() => facts.push(("part", cell.detail.clone())),
        View::Boxes => facts.push(("box", cell.detail.clone())),
        _ if cell.fill == Fill::Padding => facts.push(("holds", "padding".into())),
        _ => {}
    }
    (facts, held.first().map(|held| held.thread))
}

fn ownership_facts(held: &[Held]) -> Facts {
    let list = |part: fn(&Held) -> i64| {
        let listed: Vec<_> = held.iter().take(LISTED_OWNERS).map(|held| part(held).to_string()).collect();
        listed.join(", ")
    };
    let more = held.len().checked_sub(LISTED_OWNERS).filter(|&more| more > 0);
    match held {
        [] => Facts::new(),
        [one] if one.value_coordinate.as_integer().is_none() => {
            let nested = one.value_coordinate.to_string().replace('_', "");
            vec![("thread", one.thread.to_string()), ("value", format!("{} = {nested}", one.value))]
        }
        _ => vec![
            (
                "thread",
                list(|held| held.thread) + &more.map_or(String::new(), |more| format!(" and {more} more")),
            ),
            ("value", list(|held| held.value)),
        ],
    }
}
