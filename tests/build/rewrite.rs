//! Rewrites the text of a vector for a macro.

/// `((4))` becomes `((4),)`.
pub fn without_doubled_parentheses(expression: &str) -> String {
    let (mut text, mut open) = (String::new(), Vec::new());
    let mut last_opened = None;
    for (index, c) in expression.char_indices() {
        let inner = last_opened.take();
        match c {
            '(' => open.push(index),
            ')' => {
                last_opened = open.pop();
                if inner.is_some() && inner == last_opened.map(|start| start + 1) {
                    text.push(',');
                }
            }
            _ => {}
        }
        text.push(c);
    }
    text
}

/// Passes each static and each run-time integer through a function.
pub fn with_rust_leaves(expression: &str, fixed: fn(&str) -> String, run_time: fn(&str) -> String) -> String {
    let (mut text, mut rest) = (String::new(), expression);
    while let Some(first) = rest.chars().next() {
        let end = |is_end: fn(char) -> bool| rest[1..].find(is_end).map_or(rest.len(), |at| at + 1);
        let length = match first {
            '{' => end(|c| c == '}') + 1,
            '-' | '0'..='9' => end(|c| !c.is_ascii_digit()),
            _ if first.is_alphabetic() => end(|c| !c.is_alphanumeric() && c != '_'),
            _ => 1,
        };
        let token = &rest[..length];
        text += &match first {
            '{' => run_time(&token[1..length - 1]),
            '-' | '0'..='9' => fixed(token),
            _ => token.into(),
        };
        rest = &rest[length..];
    }
    text
}
