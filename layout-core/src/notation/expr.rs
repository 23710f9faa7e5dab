//! The syntax tree, and what can be told of an expression before it is evaluated.

use super::table::functions;
use super::{Diagnostic, Function, Parameter, Result, Returns, Span};
use crate::base::error::{Fault, Why};
use crate::base::limits::TEXT_DEPTH;
use alloc::string::String;
use alloc::vec::Vec;

pub enum Syntax {
    Static(i64),
    /// `{37}`
    RunTime(i64),
    Wild,
    Name(String),
    Rust,
    /// `(…)` or `<…>`
    Tuple(Vec<Expr>),
    Call {
        name: String,
        name_span: Span,
        operands: Vec<Expr>,
    },
    /// What an operator or `Sw<…>` stands for.
    Operator(&'static Function, Vec<Expr>),
}

/// Tells apart spellings that mostly mean the same.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Written {
    Plainly,
    /// `(a)`, which is a tuple unless none can stand there.
    AsGroup,
    /// `<…>`
    AsTiler,
    /// `None`, which is `_`, but `X` in a projection.
    AsBlank,
}

pub struct Expr {
    pub syntax: Syntax,
    pub span: Span,
    pub(super) written: Written,
    /// Bounds the recursion of whatever walks the tree.
    height: u32,
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::new(span, "", Fault::new(Why::NestingLimit, 0, TEXT_DEPTH as i64), "")
}

impl Expr {
    pub(super) fn new(syntax: Syntax, span: Span) -> Result<Self> {
        let mut expr = Expr { syntax, span, written: Written::Plainly, height: 0 };
        if let Syntax::Tuple(_) | Syntax::Call { .. } | Syntax::Operator(..) = expr.syntax {
            expr.height = 1 + expr.parts().iter().map(|part| part.height).max().unwrap_or(0);
        }
        if expr.height as usize > TEXT_DEPTH { Err(too_deep(span)) } else { Ok(expr) }
    }

    pub(super) fn operator(function: &'static Function, operands: Vec<Expr>) -> Result<Self> {
        let span = operands[0].span.to(operands[operands.len() - 1].span);
        Expr::new(Syntax::Operator(function, as_operands_of(function, operands)), span)
    }

    pub(super) fn call(name: &str, name_span: Span, mut operands: Vec<Expr>, span: Span) -> Result<Self> {
        if let Some(function) = Function::named(name) {
            operands = as_operands_of(function, operands);
        } else if let "offsets" | "offset_range" | "is_injective" | "to_linear" = name {
            operands = operands.into_iter().map(Expr::into_layout).collect();
        }
        Expr::new(Syntax::Call { name: name.into(), name_span, operands }, span)
    }

    pub(super) fn written(self, written: Written) -> Self {
        Expr { written, ..self }
    }

    /// As an operand of arithmetic, `(a + b)` is no tuple.
    pub(super) fn ungrouped(self) -> Self {
        match self.syntax {
            Syntax::Tuple(mut items) if items.len() == 1 => {
                Expr { span: self.span, ..items.remove(0).ungrouped() }
            }
            _ => self,
        }
    }

    /// Where no tiler can stand, `(4:2)` is no tuple. `(4)` may still be a shape.
    fn into_layout(self) -> Self {
        if self.in_groups().is_layout() { self.ungrouped() } else { self }
    }

    fn in_groups(&self) -> &Expr {
        if self.written == Written::AsGroup { self.parts()[0].in_groups() } else { self }
    }

    pub(super) fn parts(&self) -> &[Expr] {
        match &self.syntax {
            Syntax::Tuple(parts) | Syntax::Call { operands: parts, .. } | Syntax::Operator(_, parts) => parts,
            _ => &[],
        }
    }

    pub(super) fn function(&self) -> Option<&'static Function> {
        match &self.syntax {
            Syntax::Call { name, .. } => Function::named(name),
            Syntax::Operator(function, _) => Some(function),
            _ => None,
        }
    }

    /// Whether this is surely a layout or a swizzle. Of a Rust value only rustc knows.
    pub(super) fn is_layout(&self) -> bool {
        match self.function().map(|function| function.returns) {
            Some(Returns::Layout | Returns::Placed) => true,
            Some(Returns::LikeFirst) => self.parts().first().is_some_and(Expr::is_layout),
            _ => self.is_swizzle(),
        }
    }

    fn is_swizzle(&self) -> bool {
        self.function().is_some_and(|function| matches!(function.name, "Sw" | "ByteSw" | "in_elements"))
    }
}

/// Settles what `(a)` and `None` mean in each operand's place.
fn as_operands_of(function: &Function, operands: Vec<Expr>) -> Vec<Expr> {
    // These count or pick the modes of a tiler as they do those of a layout.
    let takes_tilers = function.returns == Returns::LikeFirst
        || matches!(function.name, "rank" | "depth")
        || function.parameters.contains(&Parameter::Rest) && operands.len() > 1;
    let is_swizzled = function.marker == functions::compose_swizzle.marker
        || function.marker == functions::composition.marker
            && operands.first().is_some_and(|first| first.in_groups().is_swizzle());
    let settle = |(index, operand): (usize, Expr)| match function.parameters.get(index) {
        _ if is_swizzled && operand.written == Written::AsGroup => operand.ungrouped(),
        Some(Parameter::Layout | Parameter::Part) if !takes_tilers => operand.into_layout(),
        Some(Parameter::Projection) => as_projection(operand),
        _ => operand,
    };
    operands.into_iter().enumerate().map(settle).collect()
}

fn as_projection(expr: Expr) -> Expr {
    let syntax = match expr.syntax {
        Syntax::Wild if expr.written == Written::AsBlank => Syntax::Name("X".into()),
        Syntax::Tuple(items) => Syntax::Tuple(items.into_iter().map(as_projection).collect()),
        syntax => syntax,
    };
    Expr { syntax, ..expr }
}
