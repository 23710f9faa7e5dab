//! `layout eval`: one line of output for each expression.

use crate::json;
use crate::refusal::Refusal;
use layout_dsl::eval;
use layout_dsl::limits::TEXT_LENGTH;
use std::io::{self, BufRead, Read, Write};

/// Whether every expression had a value.
pub fn run(expression: Option<&str>, as_json: bool) -> io::Result<bool> {
    let mut out = io::stdout().lock();
    if let Some(text) = expression {
        return answer(text, as_json, &mut out);
    }
    let (mut input, mut line, mut all_fine) = (io::stdin().lock(), Vec::new(), true);
    while read_line(&mut input, &mut line)? {
        let text = String::from_utf8_lossy(&line);
        let content = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if content.starts_with('#') || content.is_empty() && line.len() <= TEXT_LENGTH {
            continue;
        }
        all_fine &= answer(&text, as_json, &mut out)?;
    }
    Ok(all_fine)
}

/// Keeps no more of a line than shows that it is too long.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let length = input.take(TEXT_LENGTH as u64 + 3).read_until(b'\n', line)?;
    if line.pop_if(|byte| *byte == b'\n').is_some() {
        line.pop_if(|byte| *byte == b'\r');
    } else if length > TEXT_LENGTH {
        input.skip_until(b'\n')?;
    }
    Ok(length > 0)
}

fn answer(text: &str, as_json: bool, out: &mut impl Write) -> io::Result<bool> {
    let error = match eval(text) {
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
