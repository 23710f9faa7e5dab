//! The expression that is drawn, taken apart into its last operation and that one's operands.

use crate::request::Request;
use layout_dsl::inspect::script::{Line, message, named};
use layout_dsl::inspect::{self, Explanation, Options, Ownership};
use layout_dsl::notation::{self, Position, Source, Span, Syntax, Token};
use layout_dsl::{DynLayout, DynValue, eval};

/// An expression, or a part of one.
#[derive(Clone)]
pub struct Term {
    /// With the user's names.
    pub written: String,
    /// Without them.
    pub notation: String,
    /// A keyword has none.
    pub value: Option<DynValue>,
}

impl Term {
    pub fn new(written: &str, notation: &str) -> Self {
        Term { written: written.into(), notation: notation.into(), value: eval(notation).ok() }
    }

    /// One that the page makes up.
    pub fn derived(notation: &str) -> Self {
        Term::new("", notation)
    }

    /// Its layout, and the offset that is added to it.
    pub fn placed(&self) -> Option<(i64, DynLayout)> {
        let value = self.value.as_ref()?;
        let Some((start, layout)) = value.as_placed() else { return Some((0, value.as_layout()?)) };
        match start.as_integer() {
            Some(offset) => Some((offset, layout)),
            None => Some((0, format!("starting_at({start:#}, {layout:#})").parse().ok()?)),
        }
    }

    pub fn layout(&self) -> Option<DynLayout> {
        self.placed().map(|(_, layout)| layout)
    }

    /// Whether it prints as `TiledCopy(…)` or `TiledMma(…)`.
    pub fn is_tiled(&self, kind: &str) -> bool {
        self.value.as_ref().is_some_and(|value| value.to_string().starts_with(&format!("Tiled{kind}")))
    }
}

pub struct Subject {
    pub whole: Term,
    /// Of the last operation.
    pub name: String,
    pub operands: Vec<Term>,
    pub options: Options,
    pub bits: u32,
    pub ownership: Option<Result<Ownership, String>>,
}

/// The last operation of a text, and where its operands are.
pub fn last_call(text: &str) -> Option<(String, Vec<Span>)> {
    let (name, operands) = match notation::read(text).ok()?.syntax {
        Syntax::Call { name, operands, .. } => (name, operands),
        Syntax::Operator(function, operands) => (function.name.into(), operands),
        _ => return None,
    };
    Some((name, operands.iter().map(|operand| operand.span).collect()))
}

impl Subject {
    /// A line that is refused has no subject, but may have steps.
    pub fn of(line: &Line, request: &Request) -> (Option<Self>, Explanation) {
        let mut options = Options::new();
        if let Some(bits) = request.bits.or(line.element_bits) {
            options = options.element_bits(bits);
        }
        if let Some(tile) = &request.tile {
            options = options.tile(tile);
        }
        let (notation, explanation) = (&line.notation, inspect::explain(&line.notation, &options));
        let Ok(value) = &line.value else { return (None, explanation) };
        // A bare tuple is drawn as its column-major layout, as by the command.
        let value =
            explanation.result.as_ref().ok().filter(|_| value.as_integer().is_none()).unwrap_or(value);

        let written = &line.text[named(&line.text).map_or(0, |(_, start)| start)..];
        let (name, spans) = last_call(notation).unwrap_or_default();
        let as_written = last_call(written).filter(|(other, own)| *other == name && own.len() == spans.len());
        let operand = |(index, span): (usize, &Span)| {
            let notation = &notation[span.start..span.end];
            let own = as_written.as_ref().map(|(_, own)| &written[own[index].start..own[index].end]);
            Term::new(own.unwrap_or(notation), notation)
        };
        let subject = Subject {
            whole: Term { written: written.into(), notation: notation.clone(), value: Some(value.clone()) },
            operands: spans.iter().enumerate().map(operand).collect(),
            name,
            bits: inspect::element_bits(notation, &options).unwrap_or(16),
            options,
            ownership: explanation.ownership.clone().map(|found| found.map_err(|error| message(&error))),
        };
        (Some(subject), explanation)
    }

    pub fn owners(&self) -> Option<&Ownership> {
        self.ownership.as_ref()?.as_ref().ok()
    }

    /// Which operand's elements the result is made of.
    pub fn source(&self) -> Option<usize> {
        match &*self.name {
            name if name.ends_with("_product") || name.starts_with("tile_to_") => None,
            "slice" | "slice_and_offset" | "dice" | "domain_offset" => Some(1),
            name if name.starts_with("partition_") && !name.contains("shape") => Some(1),
            "slice_" | "local_tile" | "cropped_tile" | "local_partition" => Some(0),
            name => notation::Function::named(name)?.part(),
        }
    }

    /// The operand that a partition shares out.
    pub fn memory(&self) -> Option<usize> {
        self.source().filter(|_| self.name.contains("partition") || self.name.starts_with("tidfrg"))
    }

    /// The line for a Rust file. What only text may hold goes in quotes.
    pub fn macro_line(&self) -> String {
        // A macro takes no comments, even in quotes, and the tokens leave them out.
        let (text, mut bare, mut end) = (&*self.whole.notation, String::new(), 0);
        for Token { span, .. } in notation::lex(text).unwrap_or_default() {
            if span.start > end && end > 0 {
                bare.push(' ');
            }
            bare.extend(text[span.start..span.end].chars().map(notation::plain));
            end = span.end;
        }
        let is_plain = |c: char| c.is_ascii_alphanumeric() || " _(),:<>{}@+-*/%".contains(c);
        let in_macro = || {
            let term =
                notation::fold(&notation::parse(&notation::lex(&bare)?)?, Source::Macro, Position::Operand)?;
            DynValue::of(term, Span { start: 0, end })
        };
        if bare.chars().all(is_plain) && !bare.contains("::") && in_macro().is_ok() {
            format!("layout!({bare})")
        } else {
            format!("layout!({bare:?})")
        }
    }
}
