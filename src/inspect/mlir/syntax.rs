//! As much of MLIR's syntax as Triton's encodings and their types use.

use super::fault;
use crate::inspect::Result;
use crate::notation::{self, Span};
use crate::{Error, Why};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

/// Where each alias's attribute starts. It is read only if it is used, so a file may have others.
pub type Aliases<'a> = BTreeMap<&'a str, Cursor<'a>>;

pub struct Type {
    pub shape: Vec<i64>,
    pub element_bits: Option<u32>,
    /// A buffer may have a first dim of stages, which its encoding does not count.
    pub is_buffer: bool,
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a str,
    at: usize,
}

/// `#dialect.name<{key = value, …}>`
pub struct Attribute<'a> {
    pub name: &'a str,
    pub span: Span,
    /// Each key, and where its value starts.
    pub fields: BTreeMap<&'a str, (Span, Cursor<'a>)>,
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

/// The type of attributes that stand alone.
pub fn given_type(text: &str) -> Result<Type> {
    let wrong = || {
        notation::refusal(
            "a shape such as `128,64` or `tensor<128x64xf16>`",
            Why::Expected,
            [0, 0],
            &format!("`{}`", notation::shortened(text, 30)),
        )
    };
    let mut cursor = Cursor::new(text.trim());
    if cursor.is_at_type() {
        let ty = cursor.type_head().map_err(|_| wrong())?;
        return if cursor.take(">") && cursor.rest().is_empty() { Ok(ty) } else { Err(wrong()) };
    }
    let sizes =
        text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']).split([',', 'x', '×']);
    let shape = sizes.map(|size| size.trim().parse().map_err(|_| wrong())).collect::<Result<_>>()?;
    Ok(Type { shape, element_bits: None, is_buffer: false })
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Cursor { text, at: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn run(&mut self, goes_on: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !goes_on(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn skip_spaces(&mut self) -> usize {
        self.run(char::is_whitespace);
        self.at
    }

    fn take(&mut self, token: &str) -> bool {
        let is_there = self.rest().trim_start().starts_with(token);
        if is_there {
            self.at = self.skip_spaces() + token.len();
        }
        is_there
    }

    fn expected(mut self, what: &'static str) -> Error {
        let start = self.skip_spaces();
        let found = self.other();
        let quote = if found.is_empty() { "the end".into() } else { format!("`{found}`") };
        fault(self.text, Span { start, end: self.at }, Why::Expected, what, &quote)
    }

    /// `token` is in backticks, as the message has it.
    fn expect(&mut self, token: &'static str) -> Result<()> {
        if self.take(token.trim_matches('`')) { Ok(()) } else { Err(self.expected(token)) }
    }

    /// Steps over a name, a comment or one character, none of which is MLIR's.
    pub fn other(&mut self) -> &'a str {
        let rest = self.rest();
        match rest.chars().next() {
            Some('#') => self.run(|c| !matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')),
            Some(first) if !is_in_name(first) => {
                self.at += first.len_utf8();
                &rest[..first.len_utf8()]
            }
            _ => self.run(is_in_name),
        }
    }

    /// The name after a `#` that comes right here.
    fn hash_name(&mut self) -> Option<&'a str> {
        self.at += self.rest().starts_with('#').then_some(1)?;
        Some(self.run(is_in_name)).filter(|name| !name.is_empty())
    }

    /// Steps over `#name =`, if an attribute follows.
    pub fn definition(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        let name = ahead.hash_name().filter(|_| ahead.take("="))?;
        ahead.skip_spaces();
        ahead.rest().starts_with('#').then(|| *self = ahead)?;
        Some(name)
    }

    pub fn is_at_attribute(mut self, aliases: &Aliases) -> bool {
        self.hash_name().is_some_and(|name| {
            aliases.contains_key(name) || name.contains('.') && self.rest().starts_with('<')
        })
    }

    /// Whether `tensor<128x` or `!ttg.memdesc<128x` comes here. CuTe's tensors have no size after the `<`.
    pub fn is_at_type(mut self) -> bool {
        self.at += usize::from(self.rest().starts_with('!'));
        matches!(self.run(is_in_name).rsplit('.').next(), Some("tensor" | "memdesc"))
            && self.take("<")
            && self.size().is_some()
    }

    /// One `128x` of a shape.
    fn size(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        ahead.skip_spaces();
        let digits = ahead.run(|c| c.is_ascii_digit());
        (!digits.is_empty() && ahead.take("x")).then(|| *self = ahead)?;
        Some(digits)
    }

    fn sizes(&mut self) -> Result<Vec<i64>> {
        let mut sizes = Vec::new();
        while let (mut start, Some(_)) = (*self, self.size()) {
            sizes.push(start.integer()?);
        }
        Ok(sizes)
    }

    /// Steps to the `,` or the closing bracket that ends an item.
    fn skip_item(&mut self) {
        let mut depth = 0;
        for c in self.rest().chars() {
            match c {
                ',' | '>' | '}' | ']' if depth == 0 => return,
                '<' | '{' | '[' => depth += 1,
                '>' | '}' | ']' => depth -= 1,
                _ => {}
            }
            self.at += c.len_utf8();
        }
    }

    pub fn skip_attribute(&mut self) -> Result<()> {
        self.hash_name().ok_or_else(|| self.expected("the name of an attribute"))?;
        if !self.take("<") {
            return Ok(());
        }
        self.skip_item();
        while self.take(",") {
            self.skip_item();
        }
        self.expect("`>`")
    }

    /// A type as far as its element.
    fn type_head(&mut self) -> Result<Type> {
        let is_buffer = self.run(|c| c != '<').contains("memdesc");
        self.expect("`<`")?;
        let (shape, element) = (self.sizes()?, self.rest().trim_start());
        self.skip_item();
        // As in `f16`, `bf16`, `i8` and `f8E4M3FN`. Memory gives even an `i1` a byte.
        let digits = ["f", "bf", "i"]
            .iter()
            .find_map(|kind| element.strip_prefix(kind)?.split(|c: char| !c.is_ascii_digit()).next());
        let element_bits = digits.and_then(|digits| digits.parse().ok()).map(|bits: u32| bits.max(8));
        Ok(Type { shape, element_bits, is_buffer })
    }

    /// A type, and where its encoding starts.
    pub fn encoded_type(&mut self) -> Result<(Type, Self)> {
        let mut ty = self.type_head()?;
        if !self.take(",") {
            return Err(self.expected("`,` and an encoding"));
        }
        let encoding = Cursor { at: self.skip_spaces(), ..*self };
        self.skip_attribute()?;
        // A buffer goes on with its memory, `mutable`, and the shape of the whole that it is a view of.
        while ty.is_buffer && self.take(",") {
            if self.rest().trim_start().starts_with(|c: char| c.is_ascii_digit()) {
                ty.shape = self.sizes()?;
                ty.shape.push(self.integer()?);
            } else {
                self.skip_item();
            }
        }
        self.expect("`>`")?;
        Ok((ty, encoding))
    }

    /// The attribute that starts here, or that the alias here stands for, without its fields.
    pub fn resolved(mut self, aliases: &Aliases<'a>) -> Result<(Attribute<'a>, Self)> {
        let start = self.skip_spaces();
        let name = self.hash_name().ok_or_else(|| self.expected("an attribute"))?;
        let span = Span { start, end: self.at };
        match aliases.get(name) {
            _ if name.contains('.') => Ok((Attribute { name, span, fields: BTreeMap::new() }, self)),
            // An alias of an alias could be a loop.
            Some(value) if value.is_at_attribute(&Aliases::new()) => value.resolved(aliases),
            _ => {
                let advice =
                    "is no alias of an encoding here; put its line, `#name = #ttg.…`, first in the same text";
                Err(fault(self.text, span, Why::WrittenOtherwise, advice, &self.text[start..self.at]))
            }
        }
    }

    /// Reads `<{key = value, …}>`. Further keys may follow the braces, as `alignment` does.
    pub fn fields(mut self, attribute: &mut Attribute<'a>) -> Result<()> {
        self.expect("`<`")?;
        self.expect("`{`")?;
        let mut is_in_braces = true;
        loop {
            let (start, key) = (self.skip_spaces(), self.run(is_in_name));
            let span = Span { start, end: self.at };
            if key.is_empty() {
                return Err(self.expected("a key"));
            }
            self.expect("`=`")?;
            if attribute.fields.insert(key, (span, self)).is_some() {
                return Err(fault(self.text, span, Why::WrittenOtherwise, "is given twice", key));
            }
            self.skip_item();
            is_in_braces &= !self.take("}");
            if !self.take(",") {
                return self.expect(if is_in_braces { "`}`" } else { "`>`" });
            }
        }
    }

    /// Reads a field's whole value with `read`.
    pub fn value<T>(mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = read(&mut self)?;
        if self.rest().trim_start().starts_with([',', '}', '>']) {
            Ok(value)
        } else {
            Err(self.expected("`,` or `}`"))
        }
    }

    /// `true` and `false` are 1 and 0. A type may follow, as in `4 : i32`.
    pub fn integer(&mut self) -> Result<i64> {
        if let Some(truth) = ["false", "true"].iter().position(|word| self.take(word)) {
            return Ok(truth as i64);
        }
        self.skip_spaces();
        let start = *self;
        let number = self
            .run(|c| c.is_ascii_digit() || c == '-')
            .parse()
            .map_err(|_| start.expected("a 64-bit integer"))?;
        if self.take(":") {
            self.skip_spaces();
            self.run(is_in_name);
        }
        Ok(number)
    }

    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("`[`")?;
        let mut items = Vec::new();
        while !self.take("]") {
            if !items.is_empty() && !self.take(",") {
                return Err(self.expected("`,` or `]`"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }
}
