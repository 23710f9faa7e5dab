//! `layout explain`.

use super::descriptors::{write_descriptor, write_map};
use super::expression::{Expression, abridged};
use super::steps::steps;
use super::{Facts, Options, Ownership, Result, Step, joined};
use crate::linear::DynLinear;
use crate::{DynValue, Why};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

/// What [`explain`] finds. It prints as `layout explain` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The operations, innermost first, as far as one that is refused. Past the 63rd, only the
    /// whole expression is a step.
    pub steps: Vec<Step>,
    /// The value, or why the expression is refused. A bare shape is its column-major layout.
    pub result: Result<DynValue>,
    /// For a layout of offsets. It is an error if a search is past its [limit](crate::limits).
    pub facts: Option<Result<Facts>>,
    /// For an expression that shares a tile out among threads.
    pub ownership: Option<Result<Ownership>>,
}

/// Takes an expression apart. A refusal is explained too, so this cannot fail.
///
/// ```
/// use layout_dsl::inspect::{Options, explain};
///
/// let explanation = explain("composition(coalesce((2,2,3):(1,2,8)), 6:1)", &Options::new());
/// let [first, second] = &explanation.steps[..] else { panic!() };
/// assert_eq!(first.result.clone()?.to_string(), "(_4,_3):(_1,_8)");
/// assert_eq!(second.expression, "composition(#1, 6:1)");
/// assert_eq!(explanation.result.unwrap_err().why(), layout_dsl::Why::Straddles);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
pub fn explain(expression: impl Display, options: &Options) -> Explanation {
    let text = format!("{expression:#}");
    let expression = Expression::read(&text);
    let read = expression.as_ref().ok();
    let facts = read.and_then(Expression::placed_layout).map(|(start, layout)| Facts::of(start, &layout));
    Explanation {
        steps: steps(&text, expression.as_ref().err().copied()),
        facts: facts
            .filter(|facts| !facts.as_ref().is_err_and(|error| error.why() == Why::CoordinateStrides)),
        ownership: read.and_then(|expression| Ownership::of(expression, options)),
        result: expression.map(|expression| expression.value),
    }
}

/// A refusal, without the column that it has in some other text.
fn outcome(result: &Result<DynValue>, in_input_notation: bool) -> String {
    match result {
        Ok(value) if in_input_notation => abridged(&format!("= {value:#}"), 2000),
        Ok(value) => abridged(&format!("= {value}"), 2000),
        Err(_) => "is refused".into(),
    }
}

fn write_linear(f: &mut fmt::Formatter, linear: &DynLinear) -> fmt::Result {
    let dim = |(name, size): (&str, i64)| format!("{name} {size}");
    let unless = |holds, otherwise| if holds { "none" } else { otherwise };
    writeln!(f, "inputs    {}", joined(linear.in_dims().map(dim), ", "))?;
    writeln!(f, "outputs   {}", joined(linear.out_dims().map(dim), ", "))?;
    writeln!(f, "holes     {}", unless(linear.is_surjective(), "some outputs are never reached"))?;
    writeln!(f, "aliases   {}", unless(linear.is_injective(), "some inputs share an output"))
}

/// The steps and the facts. The reason for a refusal is left to [`result`](Self::result).
impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (number, step) in (1..).zip(&self.steps) {
            writeln!(f, "#{number:<2} {}", step.expression)?;
            for inner in &step.working {
                writeln!(f, "      {} {}", inner.expression, outcome(&inner.result, true))?;
            }
            writeln!(f, "    {}", outcome(&step.result, false))?;
            if let Some(omission) = &step.omission {
                writeln!(f, "    left out: {omission}")?;
            }
            if let Some(caution) = &step.caution {
                writeln!(f, "    caution: {caution}")?;
            }
        }
        let Ok(value) = &self.result else { return Ok(()) };
        if self.steps.is_empty() {
            writeln!(f, "{}", abridged(&value.to_string(), 2000))?;
        }
        if let Some(descriptor) = value.as_descriptor() {
            return writeln!(f).and_then(|()| write_descriptor(f, &descriptor));
        } else if let Some(map) = value.as_tensor_map() {
            return writeln!(f).and_then(|()| write_map(f, &map));
        }
        if self.facts.is_some() || self.ownership.is_some() || value.as_linear().is_some() {
            writeln!(f)?;
        }
        match &self.facts {
            Some(Ok(facts)) => facts.fmt(f)?,
            Some(Err(error)) => writeln!(f, "facts     unknown: {error}")?,
            None => value.as_linear().map_or(Ok(()), |linear| write_linear(f, &linear))?,
        }
        match &self.ownership {
            Some(Ok(ownership)) => writeln!(f, "threads   {ownership}"),
            Some(Err(error)) => writeln!(f, "threads   unknown: {error}"),
            None => Ok(()),
        }
    }
}
