//! `layout eval`: one line of output for each expression.

use crate::json;
use crate::refusal::Refusal;
use layout_dsl::inspect::script::{Line, Names, named, statements};
use layout_dsl::limits::TEXT_LENGTH;
use layout_dsl::notation;
use std::io::{self, BufRead, Write};

/// Whether every expression had a value.
pub fn run(expression: Option<&str>, shape: Option<&str>, as_json: bool) -> io::Result<bool> {
    let (mut out, mut names, mut all_fine) = (io::stdout().lock(), Names::default(), true);
    let mut evaluate = |text: &str| answer(names.evaluate(text, shape), as_json, &mut out);
    if let Some(text) = expression {
        let parts: Vec<_> = statements(text).into_iter().map(|bytes| &text[bytes]).collect();
        // Without names, an argument is one expression however its lines are broken.
        if !parts.iter().any(|part| named(part).is_some()) {
            return evaluate(text);
        }
        return parts.into_iter().try_fold(true, |all_fine, part| Ok(all_fine & evaluate(part)?));
    }
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while read_line(&mut input, &mut line)? {
        let text = String::from_utf8_lossy(&line);
        // A line that was cut short may go on with anything, unless it is a comment.
        if notation::is_blank(&text) && (line.len() <= TEXT_LENGTH || text.contains('#')) {
            continue;
        }
        all_fine &= evaluate(&text)?;
    }
    Ok(all_fine)
}

/// Keeps no more of a line than shows that it is too long. CR LF gives an empty line in between.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    for byte in io::Read::bytes(input) {
        match byte? {
            b'\n' | b'\r' => return Ok(true),
            byte if line.len() <= TEXT_LENGTH => line.push(byte),
            _ => {}
        }
    }
    Ok(!line.is_empty())
}

fn answer(line: Line, as_json: bool, out: &mut impl Write) -> io::Result<bool> {
    let error = match (line.value, line.name) {
        (Ok(value), name) if as_json => return json::print(&json::line(name, &value)).map(|()| true),
        (Ok(value), Some(name)) => return writeln!(out, "{name} = {value}").map(|()| true),
        (Ok(value), None) => return writeln!(out, "{value}").map(|()| true),
        (Err(error), _) => error,
    };
    let refusal = Refusal { text: &line.text, error, message: line.message };
    if as_json {
        return refusal.report(true);
    }
    writeln!(
        out,
        "error: column {}: {}",
        error.columns().map_or(1, |columns| columns.start),
        refusal.message
    )?;
    refusal.print_caret();
    Ok(false)
}
