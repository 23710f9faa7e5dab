//! What C++, its compilers, the CuTe DSL and pycute write, as tables: other names for the
//! notation's brackets, tokens that mean nothing here, and tokens that get advice.
//!
//! A pattern is a row of tokens with spaces between them. `a|b` is either, and `START`, `END`, `NAME`,
//! `INTEGER`, `TYPE` and `QUOTE` are kinds. The last two tables are read only if the tokens do not parse
//! as they are, so they cannot change what clean text means.

use super::lex::{Token, TokenKind};
use super::{Diagnostic, advice};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// What a name makes of the list after it.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Swizzle,
    ByteSwizzle,
    Tuple,
    /// The last of so many items.
    Last(usize),
    /// A layout as it is, or the column-major one of a shape.
    Layout,
    Call(&'static str),
    /// `a o offset o b`
    Composed,
    /// A stride along an axis: the stride if it is not 1, and the axis from the outside in.
    Basis {
        is_scaled: bool,
    },
}

/// The names before `<`, those before `(`, and their meaning. A `!` marks the DSL's MLIR types.
const FORMS: &[(&str, &str, Form)] = &[
    ("Sw Swizzle S", "Swizzle make_swizzle", Form::Swizzle),
    ("ByteSw ByteSwizzle", "", Form::ByteSwizzle),
    (
        "tuple Shape Stride Coord Step Tile ArithmeticTuple",
        "make_shape make_stride make_coord make_step make_tile make_tuple",
        Form::Tuple,
    ),
    ("C Int !composed_layout !swizzle !tile !shape !stride !coord !int_tuple", "", Form::Last(1)),
    ("!layout", "", Form::Layout),
    ("constant integral_constant", "", Form::Last(2)),
    ("Layout", "Layout", Form::Call("make_layout")),
    ("smem_ptr_flag_bits", "", Form::Call("smem_ptr")),
    ("ComposedLayout", "ComposedLayout make_composed_layout", Form::Composed),
    ("E", "", Form::Basis { is_scaled: false }),
    ("ScaledBasis", "", Form::Basis { is_scaled: true }),
];

/// Python's and C++'s words for `_`, and for the `X` of a projection.
pub const BLANKS: [&str; 2] = ["None", "Underscore"];

/// The functions whose last operand Python names, with its index.
const KEYWORDS: [(&str, usize, &str); 4] = [
    ("make_layout", 1, "stride"),
    ("Layout", 1, "stride"),
    ("make_ordered_layout", 1, "order"),
    ("tile_to_shape", 2, "order"),
];

/// The token before, the tokens that are dropped, and the token after.
const NOISE: &[[&str; 3]] = &[
    ["", "cute|cutlass|cuda|std : :", ""],
    ["", "cute|cutlass|pycute .", "NAME"],
    ["START|(|<|,|QUOTE", ": :", "NAME"],
    ["", "const|struct|class|typename", "NAME|INTEGER|:"],
    [">|NAME|INTEGER", "const|&", ",|>|&|END|QUOTE"],
    [">|NAME|INTEGER", "{ }", ""],
    ["", "TYPE", "TYPE"],
    ["<|,", "( TYPE )", "INTEGER|-"],
    ["<|,", "( TYPE TYPE )", "INTEGER|-"],
    ["START", "> > >", ""],
    ["START|<", "QUOTE", ""],
    ["", "QUOTE", "END|>|;|QUOTE"],
    ["", ";", "END|QUOTE"],
];

/// The tokens at fault, the token after them, and the advice.
const REFUSED: &[[&str; 3]] = &[
    ["?", "", "is a run-time integer whose value was not printed; write a value in braces, such as `{128}`"],
    [
        "/ /",
        "",
        "divides in Python and starts a comment in C++; write `/` to divide, and `#` before a comment",
    ],
    ["/ *", "", "starts a comment of C++; write `#` before a comment, at the end of its line"],
    ["#", "", "starts a comment only in text; in a macro, write Rust's `//`"],
    ["[", "", "opens no list here; a tuple is written `(4,8)`, and a tiler `<4:2,_>`"],
    [
        "NAME = INTEGER - >",
        "",
        "is how Triton prints a basis; write the bases as `linear(lane((0,1),(0,2)))`",
    ],
    [
        "NAME =",
        "NAME|INTEGER|QUOTE|(|[|<|{|-|!|?",
        "names a value; write the value alone, and operands in order, so `size(L, mode=[0])` is `size(L, 0)`",
    ],
    ["memref|raw_ptr", "<|(", advice::TENSOR],
    ["DescriptorIterator", "", advice::POINTER],
    ["aka", "QUOTE", "joins two names of one type; write only the second"],
    ["×", "", advice::TIMES],
    ["—", "", "may be a minus or, doubled, a Chinese keyboard's underscore; write `-` or `_`"],
    ["\u{fffd}|\0", "", "stands for a byte that is not UTF-8 text; save the file as UTF-8"],
];

pub fn form(name: &str, bracket: char) -> Option<Form> {
    let names = |row: &(&'static str, &'static str, _)| if bracket == '<' { row.0 } else { row.1 };
    FORMS.iter().find(|row| advice::is_among(name, names(row))).map(|row| row.2)
}

/// Whether `tokens` start with the `stride=` or the like of this operand.
pub fn names_operand(function: &str, index: usize, tokens: &[Token]) -> bool {
    is("=", tokens.get(1))
        && KEYWORDS.iter().any(|row| (row.0, row.1) == (function, index) && is(row.2, tokens.first()))
}

/// Whether one token, or with `None` the start, is among `choices`.
fn is(choices: &str, token: Option<&Token>) -> bool {
    use TokenKind::{End, Integer, Mark, Word};
    choices.split('|').any(|choice| match (choice, token.map(|token| &token.kind)) {
        ("", _) | ("START", None) | ("END", Some(End)) => true,
        ("NAME", Some(Word(_))) | ("INTEGER", Some(Integer(_))) => true,
        ("QUOTE", Some(Mark(mark))) => "\"'`".contains(*mark),
        ("TYPE", Some(Word(word))) => advice::is_among(word, advice::INTEGER_TYPES),
        ("START" | "END" | "INTEGER" | "QUOTE", _) => false,
        (_, Some(Word(word))) => word == choice,
        (_, Some(Mark(mark))) => choice.chars().eq([*mark]),
        _ => false,
    })
}

/// The tokens of `pattern`, if `tokens` starts with them and goes on with `after`.
fn matched<'a>(pattern: &str, after: &str, tokens: &'a [Token]) -> Option<&'a [Token]> {
    let mut length = 0;
    for choices in pattern.split(' ') {
        length += is(choices, Some(tokens.get(length)?)).then_some(1)?;
    }
    is(after, Some(tokens.get(length)?)).then(|| &tokens[..length])
}

pub fn without_noise(mut tokens: &[Token]) -> Vec<Token> {
    let (mut kept, mut namespace) = (Vec::new(), None);
    while let [first, ..] = tokens {
        let noise = NOISE.iter().find_map(|[before, pattern, after]| {
            matched(pattern, after, tokens).filter(|_| is(before, kept.last()))
        });
        match noise {
            // A name keeps its namespace, so that it is quoted and underlined whole.
            Some([.., last]) if is(":|.", Some(last)) => namespace = namespace.or(Some(first.span)),
            Some(_) => {}
            None => {
                let span = namespace.take().unwrap_or(first.span).to(first.span);
                kept.push(Token { kind: first.kind.clone(), span });
            }
        }
        tokens = &tokens[noise.map_or(1, <[Token]>::len)..];
    }
    kept
}

/// Advice on the first tokens that have some.
pub fn refusal(tokens: &[Token]) -> Option<Diagnostic> {
    (0..tokens.len()).find_map(|at| {
        let mut rows = REFUSED.iter();
        rows.find_map(|[pattern, after, advice]| {
            Some(advise(matched(pattern, after, &tokens[at..])?, advice))
        })
    })
}

/// The `tAgA:` that a program printed before a value.
pub fn label(tokens: &[Token]) -> Option<&[Token]> {
    let words = tokens.iter().take_while(|token| is("NAME", Some(token)) && !is("o", Some(token))).count();
    (words > 0 && is(":", tokens.get(words))).then(|| &tokens[..=words])
}

pub fn advise(tokens: &[Token], advice: &'static str) -> Diagnostic {
    let mut text = String::new();
    for token in tokens {
        text += &match &token.kind {
            TokenKind::Word(word) if !text.is_empty() => format!(" {word}"),
            kind => kind.text(),
        };
    }
    Diagnostic::advice(tokens[0].span.to(tokens[tokens.len() - 1].span), &text, advice)
}
