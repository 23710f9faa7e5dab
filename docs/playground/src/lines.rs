//! The statements of the text, each with its value or its mistake.

use crate::request::Request;
use layout_dsl::inspect::script::{Line, Names, statements};
use layout_dsl::notation::shortened;
use serde_json::{Value, json};
use std::ops::Range;

pub struct Statement {
    /// Of its first line, from 1.
    pub number: usize,
    bytes: Range<usize>,
    pub line: Line,
}

pub fn evaluate(request: &Request) -> Vec<Statement> {
    let (text, mut names) = (&request.text, Names::default());
    let (mut number, mut counted) = (1, 0);
    let statement = |bytes: Range<usize>| {
        number += text[counted..bytes.start].matches('\n').count();
        counted = bytes.start;
        Statement { number, line: names.evaluate(&text[bytes.clone()], request.shape.as_deref()), bytes }
    };
    statements(text).into_iter().map(statement).collect()
}

impl Statement {
    pub fn json(&self, text: &str) -> Value {
        let Statement { number, bytes, line } = self;
        let mut json = json!({ "number": number, "name": line.name });
        let error = match &line.value {
            Ok(value) => {
                json["value"] = shortened(&value.to_string(), 600).into();
                return json;
            }
            Err(error) => error,
        };
        // Once Triton's attributes are rewritten, the columns are those of a text that nobody sees.
        let written = &text[bytes.clone()];
        let columns = error.columns().filter(|_| line.text == written).unwrap_or(1..usize::MAX);
        // JavaScript counts in UTF-16.
        let place = |column: usize| {
            let before = text[..bytes.start].chars().chain(written.chars().take(column - 1));
            before.map(char::len_utf16).sum::<usize>()
        };
        json["mistake"] =
            json!({ "message": line.message, "from": place(columns.start), "to": place(columns.end) });
        json
    }
}
