//! `layout show`, `layout explain` and `layout banks`. Each says whether its expression had a value.

use crate::arguments::{Banks, Explain, Show, View};
use crate::json;
use crate::refusal::Refusal;
use layout_dsl::Error;
use layout_dsl::inspect::{self, Explanation, Held, Picture, Translation};
use std::io::{self, Write};
use std::path::Path;

/// `explain` lists no more of a thread's values, or of an element's owners, unless it prints JSON.
const LISTED: usize = 16;
const LISTED_IN_JSON: usize = 4096;

/// Puts the notation in the place of Triton's attributes, and gives the width that their types state.
fn translate(expression: &mut String, shape: Option<&str>) -> Result<Option<u32>, Error> {
    let Translation { notation, element_bits, .. } = inspect::from_mlir(expression, shape)?;
    *expression = notation;
    Ok(element_bits)
}

pub fn show(mut arguments: Show, shape: Option<&str>, as_json: bool) -> io::Result<bool> {
    match translate(&mut arguments.expression, shape) {
        Ok(bits) => arguments.reading.bits = arguments.reading.bits.or(bits),
        Err(error) => return Refusal::new(&arguments.expression, &error).report(as_json),
    }
    // Triton's own text, to compare with Triton's. It has no cropped or drawn form.
    if let (Some(View::Hardware), None, None, [0, 0], false) =
        (arguments.view, &arguments.svg, arguments.crop, arguments.start, as_json)
    {
        return match inspect::hardware_view(&arguments.expression) {
            Ok(view) => io::stdout().write_all(view.as_bytes()).map(|()| true),
            Err(error) => Refusal::new(&arguments.expression, &error).report(false),
        };
    }
    let picture = match inspect::show(&arguments.expression, &arguments.options()) {
        Ok(picture) => picture,
        Err(error) => return Refusal::new(&arguments.expression, &error).report(as_json),
    };
    match &arguments.svg {
        Some(path) => save(&picture, path)?,
        None if as_json => json::print(&json::picture(&picture))?,
        None if arguments.crop.is_some() => print(&picture)?,
        None => print(&fitted(picture))?,
    }
    Ok(true)
}

pub fn explain(mut arguments: Explain, shape: Option<&str>, as_json: bool) -> io::Result<bool> {
    if let Err(error) = translate(&mut arguments.expression, shape) {
        return Refusal::new(&arguments.expression, &error).report(as_json);
    }
    let explanation = inspect::explain(&arguments.expression, &arguments.reading.options());
    let answer = explanation.result.clone().and_then(|_| held(&arguments, &explanation));
    let refusal = answer.as_ref().err().map(|error| Refusal::new(&arguments.expression, error));
    if as_json {
        let (held, count) = answer.unwrap_or_default();
        json::print(&json::explanation(&explanation, &held, count, refusal.as_ref()))?;
        return Ok(refusal.is_none());
    }
    let mut out = io::stdout().lock();
    write!(out, "{explanation}")?;
    if let Some(refusal) = refusal {
        return refusal.report(false);
    }
    let (held, count) = answer.unwrap_or_default();
    if !held.is_empty() {
        writeln!(out)?;
    } else if arguments.element.is_some() {
        writeln!(out, "\nno thread owns that element")?;
    }
    held.iter().take(LISTED).try_for_each(|held| writeln!(out, "{held}"))?;
    if count > LISTED as i64 {
        writeln!(out, "and {} more", count - LISTED as i64)?;
    }
    Ok(true)
}

/// The first answers to `--element`, `--thread` and `--value`, and how many there are.
fn held(arguments: &Explain, explanation: &Explanation) -> Result<(Vec<Held>, i64), Error> {
    let Explain { expression, element, thread, value, reading } = arguments;
    let ownership = match &explanation.ownership {
        Some(Ok(ownership)) => ownership.clone(),
        _ if element.is_none() && thread.is_none() && value.is_none() => return Ok((Vec::new(), 0)),
        _ => inspect::ownership(expression, &reading.options())?,
    };
    Ok(match (element, thread.or(ownership.thread()), *value) {
        (Some(element), ..) => {
            let mut owners = ownership.owners(&element.0)?;
            let count = owners.len() as i64;
            owners.truncate(LISTED_IN_JSON);
            (owners, count)
        }
        (_, thread, Some(value)) => (vec![ownership.element(thread.unwrap_or(0), value)?], 1),
        (_, Some(thread), None) => {
            let values =
                (0..ownership.values()).take(LISTED_IN_JSON).map(|value| ownership.element(thread, value));
            (values.collect::<Result<_, _>>()?, ownership.values())
        }
        _ => (Vec::new(), 0),
    })
}

pub fn banks(mut arguments: Banks, shape: Option<&str>, as_json: bool) -> io::Result<bool> {
    if let Err(error) = translate(&mut arguments.expression, shape) {
        return Refusal::new(&arguments.expression, &error).report(as_json);
    }
    let banks = match inspect::banks(&arguments.expression, &arguments.options()) {
        Ok(banks) => banks,
        Err(error) => return Refusal::new(&arguments.expression, &error).report(as_json),
    };
    match &arguments.svg {
        Some(path) => save(&banks.picture(), path)?,
        None if as_json => json::print(&json::banks(&banks))?,
        None => {
            write!(io::stdout(), "{banks}")?;
            if banks.conflicts.degree > 1 {
                let mut picture = fitted(banks.picture());
                picture.title.clear();
                print(&picture)?;
            }
        }
    }
    Ok(true)
}

fn fitted(picture: Picture) -> Picture {
    match terminal_size::terminal_size_of(io::stdout()) {
        Some((width, _)) => picture.narrowed(width.0.into()),
        None => picture,
    }
}

/// The stream knows whether colour is wanted, from the terminal and the environment.
fn print(picture: &Picture) -> io::Result<()> {
    let mut out = anstream::stdout();
    let is_plain = out.current_choice() == anstream::ColorChoice::Never;
    out.write_all(if is_plain { picture.to_string() } else { picture.ansi() }.as_bytes())
}

fn save(picture: &Picture, path: &Path) -> io::Result<()> {
    if path == Path::new("-") {
        return io::stdout().write_all(picture.svg().as_bytes());
    }
    let in_context =
        |error: io::Error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()));
    std::fs::write(path, picture.svg()).map_err(in_context)
}
