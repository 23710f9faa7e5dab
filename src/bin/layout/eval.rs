//! `layout eval`: one line of output for each expression.

use crate::json;
use crate::refusal::Refusal;
use layout_dsl::limits::TEXT_LENGTH;
use layout_dsl::{eval, inspect, notation};
use std::io::{self, BufRead, Write};

/// Whether every expression had a value.
pub fn run(expression: Option<&str>, shape: Option<&str>, as_json: bool) -> io::Result<bool> {
    let mut out = io::stdout().lock();
    if let Some(text) = expression {
        return answer(text, shape, as_json, &mut out);
    }
    let (mut input, mut line, mut all_fine) = (io::stdin().lock(), Vec::new(), true);
    while read_line(&mut input, &mut line)? {
        let text = String::from_utf8_lossy(&line);
        // A line that was cut short may go on with anything, unless it is a comment.
        if notation::is_blank(&text) && (line.len() <= TEXT_LENGTH || text.contains('#')) {
            continue;
        }
        all_fine &= answer(&text, shape, as_json, &mut out)?;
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

fn answer(text: &str, shape: Option<&str>, as_json: bool, out: &mut impl Write) -> io::Result<bool> {
    let translation = inspect::from_mlir(text, shape);
    let (text, value) = match &translation {
        Ok(translation) => (&*translation.notation, eval(&translation.notation)),
        Err(error) => (text, Err(*error)),
    };
    let error = match value {
        Ok(value) if as_json => return json::print(&json::value(&value)).map(|()| true),
        Ok(value) => return writeln!(out, "{value}").map(|()| true),
        Err(error) => error,
    };
    let refusal = Refusal::new(text, &error);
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
