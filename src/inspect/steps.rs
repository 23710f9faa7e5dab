//! The calls of an expression, innermost first, each with its value.

use super::Result;
use super::expression::abridged;
use crate::notation::{self, Expr, Position, Source, Span, Syntax};
use crate::validate::check_same_function;
use crate::{DynLayout, DynValue, Error, LayoutLeft, eval};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// Each step is evaluated from its leaves up, so this bounds the time.
const MOST_STEPS: usize = 64;

/// One operation of an expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The call as it is written, with `#1` for the value of the first step, and so on.
    pub expression: String,
    /// Its value, or why it is refused.
    pub result: Result<DynValue>,
    /// For a divide or a product: the complement and the composition that it makes of each mode.
    pub working: Vec<Step>,
    /// What the operation left out without refusing, and what to write instead.
    pub omission: Option<String>,
    /// Another meaning that the operands may have been written for, and what to write for that.
    pub caution: Option<String>,
}

struct Walker<'a> {
    text: &'a str,
    refusal: Option<Error>,
    steps: Vec<Step>,
    tried: usize,
}

/// The steps end at the one that is refused with `refusal`.
pub fn steps(text: &str, refusal: Option<Error>) -> Vec<Step> {
    let mut walker = Walker { text, refusal, steps: Vec::new(), tried: 0 };
    if let Ok(root) = notation::read(text) {
        walker.visit(&root, true);
    }
    walker.steps
}

impl Walker<'_> {
    fn value(&self, expr: &Expr) -> Result<DynValue> {
        let term = notation::fold(expr, Source::Text, Position::Operand);
        term.and_then(|term| DynValue::of(term, expr.span)).map_err(|diagnostic| diagnostic.error(self.text))
    }

    /// Gives the span and the number of the outermost steps within `expr`.
    fn visit(&mut self, expr: &Expr, is_root: bool) -> Vec<(Span, usize)> {
        let (name, parts, is_operation) = match &expr.syntax {
            // What look like calls in here are the names of dims.
            Syntax::Call { name, .. } if name == "linear" => ("", &[][..], true),
            Syntax::Call { name, operands, .. } => (&**name, &operands[..], true),
            Syntax::Operator(function, operands) => {
                ("", &operands[..], is_operation(function.name, operands))
            }
            Syntax::Tuple(items) => ("", &items[..], false),
            _ => return Vec::new(),
        };
        let inner: Vec<_> = parts.iter().flat_map(|part| self.visit(part, false)).collect();
        let has_ended = self.steps.last().is_some_and(|step| step.result.is_err());
        let is_wanted = is_operation || is_root && !inner.is_empty();
        if has_ended || !is_wanted || self.tried + 1 >= MOST_STEPS && !is_root {
            return inner;
        }
        self.tried += 1;
        let result = self.value(expr);
        if result.as_ref().is_err_and(|error| Some(*error) != self.refusal) {
            return inner;
        }
        let (mut written, mut at) = (String::new(), expr.span.start);
        for (span, number) in inner {
            written += &format!("{}#{number}", &self.text[at..span.start]);
            at = span.end;
        }
        written += &self.text[at..expr.span.end];
        let working = self.working(name, parts).unwrap_or_default();
        let omission = result.as_ref().ok().and_then(|result| self.omission(name, parts, result));
        let caution = self.caution(name, parts);
        self.steps.push(Step {
            expression: abridged(&written, usize::MAX),
            result,
            working,
            omission,
            caution,
        });
        [(expr.span, self.steps.len())].into()
    }

    fn omission(&self, name: &str, operands: &[Expr], result: &DynValue) -> Option<String> {
        let layout = |operand| self.value(operand).ok()?.as_layout();
        match (name, operands) {
            ("right_inverse", [operand]) => {
                let (layout, found) = (layout(operand)?, result.as_layout()?.size());
                let (cause, advice) = match layout.try_full_inverse() {
                    Ok(_) => ("it passes over run-time strides", "`full_inverse` inverts them all"),
                    Err(_) => {
                        ("it stops at a gap, and passes over run-time strides", "`full_inverse` refuses this")
                    }
                };
                (found < layout.size()).then(|| {
                    format!(
                        "{} of {} coordinates, as {cause}; {advice}",
                        layout.size() - found,
                        layout.size()
                    )
                })
            }
            ("idx2crd", [_, operand]) => {
                let layout = layout(operand)?;
                let counts = DynLayout::new(layout.shape(), LayoutLeft).ok()?;
                check_same_function(&layout, &counts).is_err().then(|| {
                    "the strides, as it splits a 1-D index; the coordinate at an offset is \
                     `get_hier_coord(L, offset)`"
                        .into()
                })
            }
            _ => None,
        }
    }

    fn caution(&self, name: &str, operands: &[Expr]) -> Option<String> {
        let ("make_tiled_copy", [_, second, third]) = (name, operands) else { return None };
        let (thread_values, tiler) = (self.value(second).ok()?.as_layout()?, self.value(third).ok()?);
        let tile =
            eval(&format!("size(tile_shape(make_tiled_copy_impl(1, {thread_values:#}, {tiler:#})))")).ok()?;
        (tile.as_integer()? == thread_values.cosize()).then(|| {
            "this takes threads and values; the CuTe DSL's `make_tiled_copy(atom, layout_tv, tiler)` is \
             `make_tiled_copy_impl` here"
                .into()
        })
    }

    fn working(&self, name: &str, operands: &[Expr]) -> Option<Vec<Step>> {
        let (("logical" | "zipped" | "tiled" | "flat", verb @ ("divide" | "product")), [layout, tiler]) =
            (name.split_once('_')?, operands)
        else {
            return None;
        };
        let (layout, tiler) = (self.value(layout).ok()?.as_layout()?, self.value(tiler).ok()?);
        let Some(tilers) = tiler.as_tuple() else { return work_out(verb, &layout, &tiler) };
        let by_mode = tilers
            .iter()
            .enumerate()
            .filter_map(|(i, tiler)| work_out(verb, &layout.try_get(i).ok()?, tiler));
        Some(by_mode.flatten().collect())
    }
}

/// False for the operators that only spell a value, such as `:` and a swizzle's `o`.
fn is_operation(name: &str, operands: &[Expr]) -> bool {
    match name {
        "composition" => {
            !matches!(&operands[0].syntax, Syntax::Operator(first, _) if ["Sw", "in_elements"].contains(&first.name))
        }
        _ => ["add", "sub", "mul", "div", "rem"].contains(&name),
    }
}

/// The textbook's two steps, if they lead where the operation itself does.
fn work_out(verb: &str, layout: &DynLayout, tiler: &DynValue) -> Option<Vec<Step>> {
    let tile = tiler.as_layout().or_else(|| tiler.as_integer().and(format!("{tiler:#}").parse().ok()))?;
    let step = |expression: String| Step {
        result: eval(&expression),
        expression,
        working: Vec::new(),
        omission: None,
        caution: None,
    };
    let size = |text: String| eval(&text).ok();
    let mut steps = Vec::from([step(match verb {
        "divide" => format!("complement({tile:#}, {:#})", size(format!("size({layout:#})"))?),
        _ => format!("complement({layout:#}, {:#})", size(format!("size({layout:#}) * cosize({tile:#})"))?),
    })]);
    let mut reached = None;
    if let Ok(rest) = &steps[0].result {
        let second = step(match verb {
            "divide" => format!(
                "composition({layout:#}, {:#})",
                DynLayout::from_modes(&[tile, rest.as_layout()?]).ok()?
            ),
            _ => format!("composition({rest:#}, {tile:#})"),
        });
        reached = second.result.as_ref().ok().and_then(DynValue::as_layout);
        steps.push(second);
    }
    let actual = match verb {
        "divide" => layout.try_logical_divide(tiler),
        _ => layout.try_logical_product(tiler).and_then(|product| product.try_get(1)),
    };
    (reached == actual.ok()).then_some(steps)
}
