//! Tells the `+` of a printed `offset + layout` from the `+` of arithmetic.

use super::TokenKind::{Integer, Mark, Word};
use super::{Diagnostic, Result, Token, advice};

/// How many literals, each with a `+` after it, stand before a layout at the front of `tokens`.
///
/// Arithmetic on a tuple or a swizzle has no other meaning. `8 + 4:1` has two, and is refused.
pub fn count_starts(tokens: &[Token]) -> Result<usize> {
    let (mut count, mut rest, mut is_coordinate) = (0, tokens, false);
    while let Some([Token { kind: Mark('+'), .. }, after @ ..]) = after_literal(rest) {
        (count, is_coordinate, rest) = (count + 1, rest[0].kind == Mark('('), after);
    }
    if count == 0 {
        return Ok(0);
    }
    Ok(match (&rest[0].kind, after_literal(rest)) {
        (Word(word), _) if word == "Sw" => count,
        (first, Some([Token { kind: Mark(':'), span }, stride, ..])) => match (first, &stride.kind) {
            (Mark('('), Mark('(')) => count,
            (Mark('('), _) => 0,
            _ if is_coordinate => count,
            _ => return Err(Diagnostic::advice(tokens[0].span.to(*span), "a + n:d", advice::AMBIGUOUS)),
        },
        _ => 0,
    })
}

/// What follows an integer or a tuple of them, as they are printed.
fn after_literal(tokens: &[Token]) -> Option<&[Token]> {
    let mut open = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Mark('(') => open += 1,
            Mark(')') if open > 0 => open -= 1,
            Mark(',') if open > 0 => {}
            Mark('-') => continue,
            Integer(_) => {}
            _ => return None,
        }
        if open == 0 {
            return Some(&tokens[index + 1..]);
        }
    }
    None
}
