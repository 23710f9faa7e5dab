//! An error, with a caret under the text at fault.

use crate::json;
use anstream::stderr;
use clap::builder::styling::{AnsiColor, Style};
use layout_dsl::inspect::script;
use layout_dsl::{Error, eval_with_diagnostic};
use std::io::{self, Write};
use std::ops::Range;

const FAULT: Style = AnsiColor::Red.on_default().bold();
/// A longer expression is cut to this many characters around the fault.
const QUOTED: usize = 100;

pub struct Refusal<'a> {
    pub text: &'a str,
    pub error: Error,
    /// Without the column.
    pub message: String,
}

impl<'a> Refusal<'a> {
    /// An `Error` cuts long operands short, so the message comes from the evaluator if it can.
    pub fn new(text: &'a str, error: &Error) -> Self {
        let whole = error.columns().and_then(|_| eval_with_diagnostic(text).err());
        let whole = whole.filter(|whole| whole.error(text) == *error);
        let message = whole.map_or_else(|| script::message(error), |whole| whole.message());
        Refusal { text, error: *error, message }
    }

    /// Gives the `false` that its command returns.
    pub fn report(&self, as_json: bool) -> io::Result<bool> {
        if as_json {
            json::print(&serde_json::json!({ "error": json::refusal(self) }))?;
        } else {
            print_error(&self.message);
            self.print_caret();
        }
        Ok(false)
    }

    pub fn print_caret(&self) {
        if let Some(columns) = self.error.columns() {
            let (quote, indent, width) = quote(self.text, columns);
            // There is nowhere to report a failure of standard error.
            let _ = writeln!(stderr(), "  {quote}\n  {:indent$}{FAULT}{}{FAULT:#}", "", "^".repeat(width));
        }
    }
}

pub fn print_error(message: &str) {
    let _ = writeln!(stderr(), "{FAULT}error:{FAULT:#} {message}");
}

/// The text on one line, and the indent and the width of the carets. Columns count from 1.
fn quote(text: &str, columns: Range<usize>) -> (String, usize, usize) {
    let (fault, length) = (columns.start - 1, text.chars().count());
    let first = fault.saturating_sub(QUOTED / 2).min(length.saturating_sub(QUOTED));
    let shown: Vec<_> =
        text.chars().skip(first).take(QUOTED).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let [before, after] = [first > 0, first + QUOTED < length].map(|is_cut| if is_cut { "..." } else { "" });
    let indent: usize = shown.iter().take(fault - first).map(cells).sum();
    let width: usize = shown.iter().skip(fault - first).take(columns.len()).map(cells).sum();
    (format!("{before}{}{after}", String::from_iter(shown)), before.len() + indent, width.max(1))
}

/// How wide a terminal draws a character: Chinese text takes two cells, and a byte-order mark none.
fn cells(c: &char) -> usize {
    match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => 0,
        '\u{2e80}'..='\u{a4cf}' | '\u{ac00}'..='\u{d7a3}' | '\u{ff01}'..='\u{ff60}' => 2,
        _ => 1,
    }
}
