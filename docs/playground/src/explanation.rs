//! What `layout explain` prints, in parts that a page can lay out.

use layout_dsl::inspect::{Explanation, Step};
use layout_dsl::notation::shortened;
use serde_json::{Value, json};

const LONGEST: usize = 600;

/// The command's reports have a label in their first ten columns.
pub fn labelled(report: &str) -> Value {
    let rows = report.lines().filter_map(|line| line.split_at_checked(10));
    rows.map(|(label, text)| json!([label.trim(), shortened(text, LONGEST)])).collect()
}

fn step(outer: &Step) -> Value {
    let omission = outer.omission.iter().map(|omission| format!("Left out: {omission}"));
    let caution = outer.caution.iter().map(|caution| format!("Caution: {caution}"));
    json!({
        "expression": shortened(&outer.expression, LONGEST),
        "value": outer.result.as_ref().ok().map(|value| shortened(&value.to_string(), LONGEST)),
        "working": outer.working.iter().map(step).collect::<Value>(),
        "remarks": omission.chain(caution).collect::<Value>(),
    })
}

pub fn json(mut explanation: Explanation) -> Value {
    let steps: Value = explanation.steps.drain(..).map(|outer| step(&outer)).collect();
    let report = explanation.to_string();
    json!({ "steps": steps, "facts": labelled(report.split_once("\n\n").map_or("", |(_, facts)| facts)) })
}
