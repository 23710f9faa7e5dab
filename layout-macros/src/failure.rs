//! A compile error on the user's own tokens.

use proc_macro::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};

pub struct Failure {
    pub first: Span,
    pub last: Span,
    pub message: String,
}

impl Failure {
    pub fn at(span: Span, message: impl Into<String>) -> Self {
        Failure { first: span, last: span, message: message.into() }
    }

    pub fn at_call(message: impl Into<String>) -> Self {
        Failure::at(Span::call_site(), message)
    }

    /// rustc underlines from the first token of `compile_error!` to its last.
    pub fn into_tokens(self) -> TokenStream {
        let colons = || [Spacing::Joint, Spacing::Alone].map(|spacing| Punct::new(':', spacing).into());
        let mut tokens = Vec::<TokenTree>::new();
        for name in ["core", "compile_error"] {
            tokens.extend(colons());
            tokens.push(Ident::new(name, self.first).into());
        }
        tokens.push(Punct::new('!', Spacing::Alone).into());
        tokens.iter_mut().for_each(|token| token.set_span(self.first));

        let mut message = TokenTree::from(Literal::string(&self.message));
        message.set_span(self.last);
        let mut body = TokenTree::from(Group::new(Delimiter::Brace, message.into()));
        body.set_span(self.last);
        tokens.into_iter().chain([body]).collect()
    }
}
