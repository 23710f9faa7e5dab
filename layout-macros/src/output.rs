//! Building Rust tokens.

use proc_macro::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};

/// Tokens under construction. Its own carry `span`; the user's keep theirs.
#[derive(Clone)]
pub struct Output {
    tokens: Vec<TokenTree>,
    span: Span,
}

impl Output {
    pub fn new(span: Span) -> Self {
        Output { tokens: Vec::new(), span }
    }

    /// `$crate::path`
    pub fn path(root: &TokenTree, path: &str, span: Span) -> Self {
        let mut start = Output::new(span);
        start.tokens.push(root.clone());
        path.split("::").fold(start, |output, name| output.marks("::").word(name))
    }

    fn push(mut self, token: impl Into<TokenTree>) -> Self {
        let mut token = token.into();
        token.set_span(self.span);
        self.tokens.push(token);
        self
    }

    pub fn word(self, word: &str) -> Self {
        let word = Ident::new(word, self.span);
        self.push(word)
    }

    pub fn number(self, number: u64) -> Self {
        self.push(Literal::u64_unsuffixed(number))
    }

    pub fn marks(self, marks: &str) -> Self {
        let spacing = |index| if index + 1 < marks.len() { Spacing::Joint } else { Spacing::Alone };
        marks.char_indices().fold(self, |output, (index, mark)| output.push(Punct::new(mark, spacing(index))))
    }

    pub fn then(mut self, tokens: impl IntoIterator<Item = TokenTree>) -> Self {
        self.tokens.extend(tokens);
        self
    }

    pub fn group(self, delimiter: Delimiter, inside: impl IntoIterator<Item = TokenTree>) -> Self {
        self.push(Group::new(delimiter, inside.into_iter().collect::<TokenStream>()))
    }

    /// The user's expression or type. Taken apart and put together again, it would lose the invisible
    /// brackets around a `macro_rules!` fragment, and `$a * 2` would mean `x + 1 * 2`.
    pub fn untouched(self, rust: TokenStream) -> Self {
        self.push(Group::new(Delimiter::None, rust))
    }

    fn listed(self, items: impl IntoIterator<Item = Output>) -> Self {
        items.into_iter().fold(self, |output, item| output.then(item).marks(","))
    }

    /// `(items,)`: a tuple, or the arguments of a call.
    pub fn parenthesised(self, items: impl IntoIterator<Item = Output>) -> Self {
        let inside = Output::new(self.span).listed(items);
        self.group(Delimiter::Parenthesis, inside)
    }

    /// `::<items,>`, which is right in types too.
    pub fn generics(self, items: impl IntoIterator<Item = Output>) -> Self {
        self.marks("::").marks("<").listed(items).marks(">")
    }
}

impl IntoIterator for Output {
    type Item = TokenTree;
    type IntoIter = std::vec::IntoIter<TokenTree>;

    fn into_iter(self) -> Self::IntoIter {
        self.tokens.into_iter()
    }
}
