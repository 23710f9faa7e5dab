//! Puts definitions in the place of names, so that each still binds as one operand.

use super::{Names, Result, advice};
use crate::limits::TEXT_LENGTH;
use crate::notation::linear::{self, Takes};
use crate::notation::{self, Expr, Function, Parameter, Span, Syntax, TokenKind};
use crate::{DynValue, eval};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// A longer definition gives way to its value, so that a chain of lines stays within the parser's limits.
const LONGEST: usize = 600;

pub struct Definition {
    text: String,
    binding: Binding,
}

/// What may stand beside a definition without taking a part of it.
#[derive(Clone, Copy)]
enum Binding {
    /// Anything.
    Operand,
    /// `o`, which is looser than `:`.
    Strided,
    Loose,
}

impl Definition {
    pub fn of(text: &str, value: &DynValue) -> Option<Self> {
        let literal = (value.as_integer().is_some() || text.len() > LONGEST).then(|| format!("{value:#}"));
        let literal = literal.filter(|literal| eval(literal).as_ref() == Ok(value));
        let text = literal.as_deref().unwrap_or(text);
        let root = notation::read(text).ok()?;
        let binding = match root.syntax {
            Syntax::Operator(Function { marker: "strided", .. }, _) => Binding::Strided,
            Syntax::Operator(Function { marker: "make_swizzle" | "make_byte_swizzle", .. }, _) => {
                Binding::Operand
            }
            Syntax::Operator(..) => Binding::Loose,
            _ => Binding::Operand,
        };
        Some(Definition { text: text[root.span.start..root.span.end].into(), binding })
    }

    /// Parentheses group only in arithmetic, and elsewhere make a tuple. `get` with no path changes nothing.
    fn between(&self, neighbours: [Option<&TokenKind>; 2]) -> String {
        let has_mark = |marks: &str| {
            neighbours
                .iter()
                .any(|token| matches!(token, Some(TokenKind::Mark(mark)) if marks.contains(*mark)))
        };
        let has_o =
            neighbours.iter().any(|token| matches!(token, Some(TokenKind::Word(word)) if word == "o"));
        match self.binding {
            Binding::Operand => self.text.clone(),
            _ if has_mark("+-*/%@") => format!("({})", self.text),
            binding if has_mark(":") || has_o && matches!(binding, Binding::Loose) => {
                format!("get({})", self.text)
            }
            _ => self.text.clone(),
        }
    }
}

pub struct Expansion {
    pub text: String,
    /// Where the expression starts in its line.
    start: usize,
    /// Each name in the expression, and its definition in `text`.
    replaced: Vec<[Span; 2]>,
}

impl Expansion {
    /// What does not parse is left for the evaluator to refuse.
    pub fn of(line: &str, start: usize, names: &Names) -> Result<Self> {
        let (written, mut uses) = (&line[start..], Vec::new());
        if !names.0.is_empty()
            && let Ok(root) = notation::read(written)
        {
            find_uses(&root, &mut |name, span| {
                uses.extend(names.0.get(name).map(|known| (span, known.as_ref())))
            });
        }
        uses.sort_by_key(|(span, _)| span.start);
        let tokens = if uses.is_empty() { Vec::new() } else { notation::lex(written).unwrap_or_default() };

        let (mut text, mut replaced, mut done) = (String::new(), Vec::new(), 0);
        for (span, definition) in uses {
            let refuse = |why| advice(line, Span { start: start + span.start, end: start + span.end }, why);
            let definition = definition.ok_or_else(|| refuse("has no value, since its line is refused"))?;
            let index = tokens.partition_point(|token| token.span.start < span.start);
            let neighbours =
                [index.wrapping_sub(1), index + 1].map(|at| tokens.get(at).map(|token| &token.kind));
            text += &written[done..span.start];
            let first = text.len();
            text += &definition.between(neighbours);
            if text.len() > TEXT_LENGTH {
                return Err(refuse("makes the expression too long, once it is written out"));
            }
            replaced.push([span, Span { start: first, end: text.len() }]);
            done = span.end;
        }
        Ok(Expansion { text: text + &written[done..], start, replaced })
    }

    /// The part of the line that a part of `text` comes from.
    pub fn source(&self, span: Span) -> Span {
        let place = |at: usize, is_end: bool| {
            let before = self.replaced.iter().rfind(|[_, put]| put.start + usize::from(is_end) <= at);
            self.start
                + match before {
                    Some([name, put]) if at >= put.end => name.end + at - put.end,
                    Some([name, _]) if is_end => name.end,
                    Some([name, _]) => name.start,
                    None => at,
                }
        };
        Span { start: place(span.start, false), end: place(span.end, true) }
    }
}

/// The names that stand for values.
fn find_uses(expr: &Expr, found: &mut dyn FnMut(&str, Span)) {
    match &expr.syntax {
        Syntax::Name(name) => found(name, expr.span),
        Syntax::Tuple(parts) | Syntax::Operator(_, parts) => {
            parts.iter().for_each(|part| find_uses(part, found))
        }
        Syntax::Call { name, operands, .. } => {
            for (index, operand) in operands.iter().enumerate() {
                match Function::named(name).and_then(|function| function.parameters.get(index)) {
                    Some(Parameter::Keyword(_) | Parameter::Label(_)) => {}
                    Some(Parameter::Projection) => find_uses(operand, &mut |name, span| {
                        if name != "X" {
                            found(name, span);
                        }
                    }),
                    _ if takes_word(name, index, operands) => {}
                    _ => find_uses(operand, found),
                }
            }
        }
        _ => {}
    }
}

/// For the functions that have no row among the operations.
fn takes_word(name: &str, index: usize, operands: &[Expr]) -> bool {
    match (name, index) {
        ("atom", 1) => !matches!(&operands[0].syntax, Syntax::Name(atom) if atom.starts_with("Layout_")),
        ("atom", _) | ("wgmma_descriptor" | "tcgen05_descriptor", 2) => true,
        ("filter", 1) => operands.len() > 2,
        ("tile_atom_to_shape_SFA" | "tile_atom_to_shape_SFB" | "tile_atom_to_shape_SFD", 1) => {
            operands.len() == 3
        }
        _ => linear::Function::named(name)
            .is_some_and(|function| matches!(function.parameters().get(index), Some((_, Takes::Names)))),
    }
}
