//! Where a statement ends, and where its name does.

use crate::notation::{is_blank, plain};
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

fn is_space(c: char) -> bool {
    plain(c).is_whitespace()
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_space);
    let (word, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    (word, rest.trim_start_matches(is_space))
}

/// The name in `name = expression`, which C++'s `auto` may precede, and the byte at which the expression begins.
pub fn named(text: &str) -> Option<(&str, usize)> {
    let (name, rest) = match first_word(text) {
        ("auto", rest) if rest.starts_with(char::is_alphabetic) => first_word(rest),
        found => found,
    };
    let expression = rest.strip_prefix(|c| plain(c) == '=')?.trim_start_matches(is_space);
    // `lane=1 -> (0,1)` is how Triton prints a basis, and has advice of its own.
    let is_basis = first_word(expression).1.starts_with("->");
    (!name.is_empty() && !is_basis).then_some((name, text.len() - expression.len()))
}

/// Without its comment. Triton's `#mma` is none.
fn code_of(line: &str) -> String {
    let mut code: String = line.chars().map(plain).collect();
    let is_comment = |&(at, _): &(usize, &str)| !code[at + 1..].starts_with(char::is_alphabetic);
    code.truncate(code.match_indices('#').find(is_comment).map_or(code.len(), |(at, _)| at));
    code.trim().into()
}

/// The bytes of each statement. One goes on past the end of a line inside brackets, beside an operator,
/// and after an alias of Triton's; but never into a line that starts with a name and `=`.
pub fn statements(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut end) = (Vec::<Range<usize>>::new(), 0);
    let (mut depth, mut is_open, mut is_alias) = (0usize, false, false);
    for line in text.split_inclusive(['\n', '\r']) {
        let start = end;
        end += line.len();
        if is_blank(line) {
            continue;
        }
        let code = code_of(line);
        let is_new = named(line).is_some() && !(depth > 0 && line.starts_with(is_space));
        let goes_on = depth > 0 || is_open || is_alias || code.starts_with(':') || first_word(&code).0 == "o";
        match found.last_mut() {
            Some(last) if goes_on && !is_new => last.end = start + line.trim_end().len(),
            _ => {
                found.push(start..start + line.trim_end().len());
                depth = 0;
            }
        }
        if depth == 0 {
            is_alias = code.strip_prefix('#').and_then(named).is_some();
        }
        for c in code.chars() {
            match c {
                '(' | '<' => depth += 1,
                ')' | '>' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        is_open = code.ends_with([':', '=', '+', '*']) || code.ends_with(" o");
    }
    found
}
