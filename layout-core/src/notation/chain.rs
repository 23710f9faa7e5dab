//! What the parts that `o` joins mean. CuTe prints a composition, an offset, a start and a pointer so.

use super::expr::{Expr, Syntax, Written};
use super::table::functions;
use super::{Diagnostic, Result, advice};
use alloc::vec;
use alloc::vec::Vec;

/// `A o offset o B` binds first, and then `A o B` from the left. There must be a part.
pub fn composed(mut parts: Vec<Expr>) -> Result<Expr> {
    let mut terms = vec![parts.remove(parts.len() - 1)];
    while let Some(part) = parts.pop() {
        let term = match parts.pop_if(|_| !is_tiler(&part)) {
            Some(outer) => with_offset(outer, part, terms.remove(terms.len() - 1))?,
            None => part,
        };
        terms.push(term);
    }
    let first = terms.remove(terms.len() - 1);
    terms.into_iter().rev().try_fold(first, joined)
}

/// Whether a part between two others is surely no offset.
fn is_tiler(part: &Expr) -> bool {
    match &part.syntax {
        Syntax::Tuple(items) => part.written == Written::AsTiler || items.iter().any(is_tiler),
        syntax => matches!(syntax, Syntax::Wild) || part.is_layout(),
    }
}

fn with_offset(mut outer: Expr, offset: Expr, inner: Expr) -> Result<Expr> {
    match (&mut outer.syntax, offset.syntax) {
        // CuTe's mark that the swizzle before it acts on byte addresses.
        (Syntax::Operator(swizzle, _), Syntax::Call { name, mut operands, .. })
            if name == "smem_ptr" && swizzle.name == "Sw" && operands.len() == 1 =>
        {
            *swizzle = &functions::make_byte_swizzle;
            let mut swizzle = Expr::operator(&functions::in_elements, vec![outer, operands.remove(0)])?;
            swizzle.span.end = offset.span.end;
            joined(swizzle, inner)
        }
        (_, Syntax::Tuple(_)) => Err(Diagnostic::advice(offset.span, "A o (…) o B", advice::TUPLE_OFFSET)),
        (_, syntax) => {
            Expr::operator(&functions::compose_swizzle, vec![outer, Expr::new(syntax, offset.span)?, inner])
        }
    }
}

fn joined(mut left: Expr, right: Expr) -> Result<Expr> {
    let is_start = match &mut left.syntax {
        Syntax::Call { name, operands, .. } if name == "ArithTuple" => {
            left.syntax = Syntax::Tuple(core::mem::take(operands));
            true
        }
        Syntax::Tuple(_) => !is_tiler(&left) && has_axes(&right),
        _ => false,
    };
    Expr::operator(
        if is_start { &functions::starting_at } else { &functions::composition },
        vec![left, right],
    )
}

/// Without coordinate strides, a tuple before `o` is more likely a shape that lacks its stride.
fn has_axes(expr: &Expr) -> bool {
    expr.function().is_some_and(|function| matches!(function.name, "basis" | "make_identity_layout"))
        || expr.parts().iter().any(has_axes)
}
