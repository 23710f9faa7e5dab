//! An expression with its syntax, so that its last operation can be run again on other operands.

use super::{Options, Result};
use crate::notation::{self, Expr, Function, Parameter, Position, Source, Span, Syntax, Term, Tree};
use crate::{DynLayout, DynValue, Error, Why};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::Display;

pub struct Expression {
    pub text: String,
    root: Expr,
    /// A bare shape has become its column-major layout.
    pub value: DynValue,
}

impl Expression {
    pub fn read(expression: impl Display) -> Result<Self> {
        let text = format!("{expression:#}");
        let read = notation::read(&text).and_then(|root| {
            let value = DynValue::of(notation::fold_as_layout(&root, Source::Text)?, root.span)?;
            Ok((root, value))
        });
        let (root, value) = read.map_err(|diagnostic| diagnostic.error(&text))?;
        Ok(Expression { text, root, value })
    }

    /// The name of the last operation, or nothing if that is no call.
    pub fn name(&self) -> &str {
        if let Syntax::Call { name, .. } = &self.root.syntax { name } else { "" }
    }

    /// The operands of the last call, if they are all bare words, as in `atom(NAME, PART)`.
    pub fn words(&self) -> Option<Vec<&str>> {
        let Syntax::Call { operands, .. } = &self.root.syntax else { return None };
        operands
            .iter()
            .map(|word| if let Syntax::Name(word) = &word.syntax { Some(&**word) } else { None })
            .collect()
    }

    /// The operands of the last call, which must take neither keywords nor atoms.
    pub fn operands(&self) -> Result<Vec<Tree>> {
        let (Syntax::Call { operands, .. }, Some(function)) =
            (&self.root.syntax, Function::named(self.name()))
        else {
            return Err(self.expected("a call"));
        };
        let position = |parameter| match parameter {
            Parameter::Projection => Position::Projection,
            _ => Position::Operand,
        };
        let pairs = operands.iter().zip(function.parameters);
        pairs.map(|(operand, &parameter)| known(operand, position(parameter), &self.text)).collect()
    }

    /// One operand of the last call.
    pub fn operand(&self, index: usize) -> Option<DynValue> {
        let Syntax::Call { operands, .. } = &self.root.syntax else { return None };
        value_of(&known(operands.get(index)?, Position::Operand, &self.text).ok()?).ok()
    }

    pub fn tree(&self) -> Option<Tree> {
        known(&self.root, Position::Operand, &self.text).ok()
    }

    /// The value as a layout and the offset that is added to it.
    pub fn placed_layout(&self) -> Option<(i64, DynLayout)> {
        let Some((start, layout)) = self.value.as_placed() else { return Some((0, self.value.as_layout()?)) };
        match start.as_integer() {
            Some(offset) => Some((offset, layout)),
            None => Some((0, format!("starting_at({start:#}, {layout:#})").parse().ok()?)),
        }
    }

    /// The width of an element: the option, or else the one that the expression states, or else 16.
    pub fn element_bits(&self, options: &Options) -> u32 {
        options.element_bits.or_else(|| self.stated_bits(&self.root)).unwrap_or(16)
    }

    /// The first width in `expr`, from the outside in.
    fn stated_bits(&self, expr: &Expr) -> Option<u32> {
        let (name, operands) = match &expr.syntax {
            Syntax::Call { name, operands, .. } => (&**name, operands),
            Syntax::Operator(function, operands) => (function.name, operands),
            _ => return None,
        };
        let second = || match known(operands.get(1)?, Position::Operand, &self.text).ok()? {
            Tree::Leaf(number) => u32::try_from(number.value()).ok(),
            _ => None,
        };
        match name {
            // The second operand of an `atom` is a word, unless the atom is one of shared memory.
            "copy_atom" | "atom" | "in_elements" | "ascend" | "ascend_strided" | "nvmma_shared" => second(),
            "upcast" => self.stated_bits(operands.first()?)?.checked_mul(second()?),
            "downcast" => self.stated_bits(operands.first()?)?.checked_div(second()?),
            _ => operands.iter().find_map(|operand| self.stated_bits(operand)),
        }
    }

    pub fn expected(&self, what: &'static str) -> Error {
        notation::refusal(what, Why::Expected, [0, 0], &format!("`{}`", abridged(&self.text, 30)))
    }
}

/// The width that pictures take an element to have.
pub fn element_bits(expression: &str, options: &Options) -> Result<u32> {
    Ok(Expression::read(expression)?.element_bits(options))
}

fn known(expr: &Expr, position: Position, text: &str) -> Result<Tree> {
    let tree =
        match notation::fold(expr, Source::Text, position).map_err(|diagnostic| diagnostic.error(text))? {
            Term::Known(tree) => Some(tree),
            Term::Linear(call) => call.tree(),
            _ => None,
        };
    tree.ok_or_else(|| refusal("inspect", Why::NotALayout, [0, 0], text))
}

pub fn tree_of(expression: impl Display) -> Result<Tree> {
    let text = format!("{expression:#}");
    known(&notation::read(&text).map_err(|diagnostic| diagnostic.error(&text))?, Position::Operand, &text)
}

pub fn value_of(tree: &Tree) -> Result<DynValue> {
    DynValue::of(Term::Known(tree.clone()), Span { start: 0, end: 0 })
        .map_err(|diagnostic| diagnostic.error(""))
}

pub fn layout_of(tree: &Tree) -> Result<DynLayout> {
    layout_in(&value_of(tree)?)
}

/// The offset of `offset + layout` moves inside the layout, under a swizzle of no bits.
pub fn layout_in(value: &DynValue) -> Result<DynLayout> {
    let Some((start, layout)) = value.as_placed() else {
        return value.as_layout().map_or_else(|| format!("{value:#}").parse(), Ok);
    };
    match start.as_integer() {
        Some(0) => Ok(layout),
        Some(offset) => format!("Sw<0,0,0> o {offset} o {layout:#}").parse(),
        None => format!("starting_at({start:#}, {layout:#})").parse(),
    }
}

/// Runs a function of the notation.
pub fn apply(name: &str, operands: &[Tree]) -> Result<DynValue> {
    let function = Function::named(name).ok_or_else(|| refusal("", Why::UnknownName, [0, 0], name))?;
    value_of(&function.call(&operands.iter().collect::<Vec<_>>())?)
}

pub fn refusal(operation: &'static str, why: Why, numbers: [i64; 2], operands: impl Display) -> Error {
    notation::refusal(operation, why, numbers, &format!("{operands:#}"))
}

/// The size of each top-level mode of a shape.
pub fn extents_of(shape: &DynValue) -> Vec<i64> {
    let size =
        |mode: &DynValue| mode.to_integers().unwrap_or_default().into_iter().fold(1, i64::saturating_mul);
    shape.as_tuple().map_or_else(|| vec![size(shape)], |modes| modes.iter().map(size).collect())
}

/// On one line, and cut if it is long.
pub fn abridged(text: &str, characters: usize) -> String {
    notation::shortened(&text.split_whitespace().collect::<Vec<_>>().join(" "), characters)
}
