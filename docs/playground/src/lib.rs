//! What the page asks of the library. Questions and answers are JSON, and `page/protocol.d.ts` has their types.

mod completion;
mod conflicts;
mod explanation;
mod labels;
mod lines;
mod link;
mod panel;
mod readout;
mod request;
mod scene;
mod subject;

use panel::Panel;
use request::Request;
use serde_json::{Value, json};
use subject::Subject;
use wasm_bindgen::prelude::wasm_bindgen;

/// Keeps the pictures of the last answer, for the questions about their cells.
#[wasm_bindgen]
#[derive(Default)]
pub struct Library {
    panels: Vec<Panel>,
}

#[wasm_bindgen]
impl Library {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Library::default()
    }

    /// The value of each line, and the pictures and the explanation of one.
    pub fn answer(&mut self, request: &str) -> String {
        self.panels.clear();
        let answer = Request::read(request).map(|request| self.evaluate(&request));
        answer.unwrap_or_else(|problem| json!({ "lines": [], "problem": problem })).to_string()
    }

    /// What a cell is, and which others light up with it. `null` if there is no such cell.
    pub fn point(&self, panel: usize, row: usize, column: usize) -> String {
        readout::point(&self.panels, panel, [row, column]).unwrap_or_default().to_string()
    }

    /// A picture as the file that `layout show --svg` writes.
    pub fn svg(&self, panel: usize) -> String {
        json!(self.panels.get(panel).map(|panel| panel.picture.svg())).to_string()
    }

    /// The names that may follow the text before the caret, and the call that the caret is in.
    pub fn complete(&self, before: &str) -> String {
        completion::complete(before).to_string()
    }
}

impl Library {
    fn evaluate(&mut self, request: &Request) -> Value {
        let statements = lines::evaluate(request);
        let lines: Value = statements.iter().map(|statement| statement.json(&request.text)).collect();
        let last = statements.iter().rposition(|statement| statement.number <= request.line).unwrap_or(0);
        let Some(chosen) = statements.get(last) else { return json!({ "lines": lines }) };
        let (subject, explanation) = Subject::of(&chosen.line, request);
        let mut answer =
            json!({ "lines": lines, "chosen": last, "explanation": explanation::json(explanation) });
        if let Some(subject) = subject {
            (answer["scene"], self.panels) = scene::draw(&subject, request);
        }
        answer
    }
}
