//! A cursor over the tokens of a source file.

use crate::program::Result;

/// `/*` is one token so that a block comment is refused, and not read as arithmetic.
const PAIRS: [&str; 7] = ["::", "->", "=>", "&&", "||", "..", "/*"];
/// The keywords that could otherwise pass for a name.
const KEYWORDS: [&str; 9] = ["break", "const", "for", "let", "loop", "mut", "return", "unsafe", "while"];

pub struct Tokens<'a> {
    text: &'a str,
    /// The text from the next token on.
    rest: &'a str,
    /// Empty at the end of the file.
    next: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Tokens { text, rest: text, next: "" };
        tokens.advance();
        tokens
    }

    pub fn peek(&self) -> &'a str {
        self.next
    }

    pub fn advance(&mut self) -> &'a str {
        let token = self.next;
        self.rest = self.rest[token.len()..].trim_start();
        while self.rest.starts_with("//") {
            self.rest = self.rest.split_once('\n').map_or("", |(_, after)| after.trim_start());
        }
        self.next = &self.rest[..token_length(self.rest)];
        token
    }

    pub fn accept(&mut self, token: &str) -> bool {
        let found = self.next == token;
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.accept(token) { Ok(()) } else { self.refuse() }
    }

    pub fn name(&mut self) -> Result<String> {
        let is_word = self.next.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if is_word && !KEYWORDS.contains(&self.next) { Ok(self.advance().into()) } else { self.refuse() }
    }

    /// Moves on to the next item of a list with commas, or else past `close`.
    pub fn has_item(&mut self, is_first: bool, close: &str) -> Result<bool> {
        if !is_first && self.next != close {
            self.expect(",")?;
        }
        Ok(!self.accept(close))
    }

    /// Skips to just after `close`, passing over brackets in pairs.
    pub fn skip_past(&mut self, close: &str) -> Result<()> {
        while !self.accept(close) {
            match self.advance() {
                "" => return self.refuse(),
                "(" => self.skip_past(")")?,
                "[" => self.skip_past("]")?,
                _ => {}
            }
        }
        Ok(())
    }

    /// The error for a next token that is outside the subset.
    pub fn refuse<T>(&self) -> Result<T> {
        let line = self.text[..self.text.len() - self.rest.len()].matches('\n').count() + 1;
        match self.next {
            "" => Err("cannot lift an item that the file's end cuts short".into()),
            token => Err(format!("cannot lift `{token}` on line {line}")),
        }
    }
}

fn token_length(text: &str) -> usize {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    match text.chars().next() {
        None => 0,
        Some('"') => text[1..].find('"').map_or(text.len(), |inside| inside + 2),
        Some(first) if in_word(first) => text.find(|c| !in_word(c)).unwrap_or(text.len()),
        Some(_) if text.get(..2).is_some_and(|pair| PAIRS.contains(&pair)) => 2,
        Some(first) => first.len_utf8(),
    }
}
