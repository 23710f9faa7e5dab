//! What `--json` prints. `docs/command.md` lists the keys.

use crate::refusal::Refusal;
use layout_dsl::inspect::{Banks, Cell, Explanation, Facts, Fill, Held, Ownership, Picture, Step};
use layout_dsl::{DynValue, Error};
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn print(value: &Value) -> io::Result<()> {
    io::stdout().write_all(format!("{value}\n").as_bytes())
}

pub fn refusal(refusal: &Refusal) -> Value {
    let columns = refusal.error.columns().map(|columns| [columns.start, columns.end]);
    json!({ "message": refusal.message, "why": format!("{:?}", refusal.error.why()), "columns": columns })
}

/// Integers and tuples as numbers and arrays, and anything else as text.
fn data(value: &DynValue) -> Value {
    let tuple = || Some(value.as_tuple()?.iter().map(data).collect());
    let scalar = value.as_integer().map(Value::from).or(value.as_bool().map(Value::from));
    let list = || value.to_integers().map(Value::from);
    scalar.or_else(tuple).or_else(list).unwrap_or_else(|| format!("{value:#}").into())
}

pub fn line(name: Option<String>, result: &DynValue) -> Value {
    let mut object = value(result);
    if let Some(name) = name {
        object["name"] = name.into();
    }
    object
}

fn value(value: &DynValue) -> Value {
    let mut object = json!({ "value": value.to_string(), "notation": format!("{value:#}") });
    if let Some((offset, _)) = value.as_placed() {
        object["offset"] = data(&offset);
    }
    match value.as_layout().or(value.as_placed().map(|(_, layout)| layout)) {
        Some(layout) => {
            object["shape"] = data(&layout.shape());
            object["stride"] = layout.stride().as_ref().map(data).into();
        }
        None => object["data"] = data(value),
    }
    object
}

pub fn picture(picture: &Picture) -> Value {
    let cell = |cell: &Cell| json!({ "text": cell.text, "detail": cell.detail, "marked": cell.is_marked, "padding": cell.fill == Fill::Padding });
    json!({
        "view": format!("{:?}", picture.view).to_lowercase(),
        "size": picture.size,
        "cropped": picture.is_cropped(),
        "rows": picture.rows,
        "columns": picture.columns,
        "cells": picture.cells.iter().map(|row| row.iter().map(cell).collect::<Value>()).collect::<Value>(),
        "notes": picture.notes,
    })
}

fn unknown(error: &Error) -> Value {
    json!({ "unknown": error.to_string() })
}

fn step(outer: &Step) -> Value {
    let mut object = json!({
        "expression": outer.expression,
        "value": outer.result.as_ref().ok().map(DynValue::to_string),
        "working": outer.working.iter().map(step).collect::<Value>(),
    });
    if let Some(omission) = &outer.omission {
        object["left_out"] = json!(omission);
    }
    if let Some(caution) = &outer.caution {
        object["caution"] = json!(caution);
    }
    object
}

fn facts(facts: &Facts) -> Value {
    json!({
        "size": facts.size,
        "extents": facts.extents,
        "origin": facts.origin,
        "offsets": [facts.offsets.start, facts.offsets.end],
        "holes": facts.holes,
        "first_hole": facts.first_hole,
        "aliases": facts.aliases,
        "collision": facts.collision.as_ref().map(|pair| pair.each_ref().map(data)),
        "vectors": facts.vectors,
    })
}

fn held(held: &Held) -> Value {
    json!({
        "thread": held.thread,
        "value": held.value,
        "value_coordinate": data(&held.value_coordinate),
        "element": held.element,
        "inside": held.is_inside,
        "offset": held.offset,
    })
}

pub fn explanation(
    explanation: &Explanation,
    answers: &[Held],
    count: i64,
    error: Option<&Refusal>,
) -> Value {
    let ownership = |ownership: &Ownership| {
        json!({
            "threads": ownership.threads(),
            "values": ownership.values(),
            "extents": ownership.extents(),
            "held": answers.iter().map(held).collect::<Value>(),
            "held_count": count,
        })
    };
    let mut object = explanation.result.as_ref().map_or(json!({}), value);
    object["steps"] = explanation.steps.iter().map(step).collect();
    if let Some(found) = &explanation.facts {
        object["facts"] = found.as_ref().map_or_else(unknown, facts);
    }
    if let Some(found) = &explanation.ownership {
        object["ownership"] = found.as_ref().map_or_else(unknown, ownership);
    }
    if let Some(error) = error {
        object["error"] = refusal(error);
    }
    object
}

pub fn banks(banks: &Banks) -> Value {
    let Banks { conflicts, sectors, .. } = banks;
    json!({
        "access": banks.access.to_string(),
        "element_bits": banks.element_bits,
        "vector": banks.vector,
        "conflicts": {
            "degree": conflicts.degree,
            "bank": conflicts.bank,
            "value": conflicts.value,
            "threads": conflicts.threads().collect::<Value>(),
        },
        "swizzle": banks.swizzle.as_ref().map_or_else(unknown, |swizzle| json!(swizzle)),
        "sectors": { "touched": sectors.touched, "needed": sectors.needed, "lines": sectors.lines },
    })
}
