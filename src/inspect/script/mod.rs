//! Lines that name their results, for `layout eval` and the playground. Nothing here is a stable interface.
//!
//! A name is replaced by the text of its definition, and not by its value. A tiled copy has no
//! literal, and pictures and steps come from the operations.

#![allow(missing_docs)]

mod expansion;
mod statements;

pub use statements::{named, statements};

use super::{Result, from_mlir};
use crate::limits::TEXT_LENGTH;
use crate::notation::{self, Span, Syntax};
use crate::{DynValue, Error, Why, eval_with_diagnostic};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use expansion::{Definition, Expansion};

/// The names so far. That of a line that was refused has no definition.
#[derive(Default)]
pub struct Names(BTreeMap<String, Option<Definition>>);

pub struct Line {
    pub name: Option<String>,
    /// As written, but with calls for Triton's attributes. An error's columns are in here.
    pub text: String,
    /// The expression, with no names left in it.
    pub notation: String,
    /// What one of Triton's types states.
    pub element_bits: Option<u32>,
    pub value: Result<DynValue>,
    /// The error with its operands whole, and without its column.
    pub message: String,
}

impl Names {
    /// `shape` is for Triton's attributes.
    pub fn evaluate(&mut self, text: &str, shape: Option<&str>) -> Line {
        let (name, start) = named(text).map_or((None, 0), |(name, start)| (Some(name), start));
        let mut line = Line {
            name: name.map(Into::into),
            text: text.into(),
            notation: String::new(),
            element_bits: None,
            value: Ok(DynValue::run_time(0)),
            message: String::new(),
        };
        // What is left of a line that was cut short must not pass for all of it.
        line.value = self.value(&mut line, if text.len() > TEXT_LENGTH { 0 } else { start }, shape);
        if let (Err(error), "") = (&line.value, &*line.message) {
            line.message = message(error);
        }
        if let Some(name) = name.filter(|name| is_free(name)) {
            let definition = line.value.as_ref().ok().and_then(|value| Definition::of(&line.notation, value));
            self.0.insert(name.into(), definition);
        }
        line
    }

    /// The expression begins at the byte `start`.
    fn value(&self, line: &mut Line, start: usize, shape: Option<&str>) -> Result<DynValue> {
        if let Some(name) = line.name.as_deref().filter(|name| !is_free(name)) {
            let start = line.text[..start].rfind(name).unwrap_or(0);
            let span = Span { start, end: start + name.len() };
            return Err(advice(&line.text, span, "is a word of the notation; choose another name"));
        }
        // Spaces in the place of the name keep the columns.
        let blanked = " ".repeat(line.text[..start].chars().count()) + &line.text[start..];
        let translation = from_mlir(&blanked, shape)?;
        if translation.notation != blanked {
            line.text.replace_range(start.., &translation.notation);
        }
        line.element_bits = translation.element_bits;

        let expansion = Expansion::of(&line.text, start, self)?;
        let value = eval_with_diagnostic(&expansion.text).map_err(|mut diagnostic| {
            (line.message, diagnostic.span) = (diagnostic.message(), expansion.source(diagnostic.span));
            diagnostic.error(&line.text)
        });
        line.notation = expansion.text;
        value
    }
}

fn is_free(name: &str) -> bool {
    name != "o" && notation::read(name).is_ok_and(|expr| matches!(expr.syntax, Syntax::Name(_)))
}

fn advice(text: &str, span: Span, advice: &'static str) -> Error {
    let name = notation::shortened(&text[span.start..span.end], 40);
    notation::linear::located(&notation::refusal(advice, Why::WrittenOtherwise, [0, 0], &name), span, text)
}

/// An error without its column.
pub fn message(error: &Error) -> String {
    let column = error.columns().map_or(String::new(), |columns| format!("column {}: ", columns.start));
    error.to_string().split_off(column.len())
}
