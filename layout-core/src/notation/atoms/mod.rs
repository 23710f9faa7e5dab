//! Atoms by name, and `atom(NAME, PART)`.

mod families;

pub use families::{Family, families};

use super::function::check_count;
use super::{
    Diagnostic, Expr, Kind, Position, Result, Source, Span, Syntax, Term, Tree, fold, read, suggest,
};
use crate::algebra;
use crate::algebra::values::{self, Printed, int};
use crate::base::error::Why;
use crate::tables::SHARED_ATOMS;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use families::{Member, find};

/// The names of the atoms that may stand at `position`, or elsewhere of all.
fn names(position: Position) -> impl Iterator<Item = &'static str> {
    let other = move |family: &Family| if family.is_mma { Position::CopyAtom } else { Position::MmaAtom };
    families().into_iter().filter(move |family| other(family) != position).map(|family| *family.name)
}

/// A text of the tables.
fn evaluated(text: &str) -> Tree {
    match read(text).and_then(|expr| fold(&expr, Source::Text, Position::Operand)) {
        Ok(Term::Known(tree)) => tree,
        _ => unreachable!("the tests read every atom"),
    }
}

/// The atom of this name, if it may stand at `position`.
pub fn named(name: &str, position: Position) -> Option<Tree> {
    let (family, Some(Member { name, fields, .. })) = find(name)? else { return None };
    let fields = evaluated(&fields);
    match (position, family.is_mma) {
        (Position::MmaAtom, true) => Some(Tree::Record(Kind::MmaInstruction(name), fields.into())),
        (Position::CopyAtom, false) => {
            // Its elements are bits, until `copy_atom` says otherwise.
            let fields: Vec<_> = fields.items().cloned().chain([Tree::Leaf(int(1))]).collect();
            Some(Tree::Record(Kind::CopyInstruction(name), Tree::node(fields).into()))
        }
        _ => None,
    }
}

/// Whether the atom of this name is an MMA's, if there is one.
pub fn is_mma(name: &str) -> Option<bool> {
    find(name).and_then(|(family, member)| member.map(|_| family.is_mma))
}

/// Whether the name is that of a family whose atoms are written `NAME<M,N>`.
pub fn takes_sizes(name: &str) -> bool {
    find(name).is_some_and(|(family, _)| !family.parameters().is_empty())
}

/// `NAME<M,N>`, as one name.
pub fn with_sizes(family: &str, sizes: &[Expr], span: Span) -> Result<Expr> {
    const LITERALS: &str =
        "takes integers in `<…>`; leave out C++'s types, and give Rust's constants as `atom::NAME::<M, N>`";
    let written = |size: &Expr| match size.syntax {
        Syntax::Static(size) => Ok(size.to_string()),
        _ => Err(Diagnostic::advice(size.span, family, LITERALS)),
    };
    let name = format!("{family}<{}>", sizes.iter().map(written).collect::<Result<Vec<String>>>()?.join(","));
    match wrong_numbers(&name, span) {
        Some(diagnostic) => Err(diagnostic),
        None => Expr::new(Syntax::Name(name), span),
    }
}

/// What is wrong with a name that is in a family, but for its numbers.
fn wrong_numbers(name: &str, span: Span) -> Option<Diagnostic> {
    let (family, None) = find(name)? else { return None };
    Some(Diagnostic::advice(span, name, family.needs()))
}

/// The error for a name that is no atom for `position`.
pub fn unknown(name: &str, span: Span, position: Position) -> Diagnostic {
    let shared = SHARED_ATOMS.iter().map(|atom| atom.0).filter(|_| position == Position::Operand);
    wrong_numbers(name, span).unwrap_or_else(|| suggest::unknown(name, span, names(position).chain(shared)))
}

/// The atom that an unknown name in an atom's place may have been meant to be.
pub fn nearest_atom(name: &str, position: Position) -> Option<&'static str> {
    // The name of a family is Rust's to resolve, or to miss.
    let is_unknown = matches!(position, Position::MmaAtom | Position::CopyAtom) && find(name).is_none();
    is_unknown.then(|| suggest::nearest(name, names(position).filter(|name| !name.contains("Nx"))))?
}

/// The index of the word that `expr` is, or in a macro a Rust value in braces.
pub fn keyword_or_rust(expr: &Expr, words: &'static [&'static str]) -> Result<Term> {
    match expr.syntax {
        Syntax::Rust => Ok(Term::Rust(Position::Operand, expr.span)),
        _ => Ok(Term::Known(Tree::Leaf(int(keyword(expr, words)? as i64)))),
    }
}

fn keyword(expr: &Expr, words: &[&str]) -> Result<usize> {
    let found = match &expr.syntax {
        Syntax::Name(name) => words.iter().position(|word| word == name).ok_or(format!("`{name}`")),
        _ => Err("this operand".into()),
    };
    found.map_err(|found| {
        let text = format!("{}, not {found}", words.join(", "));
        Diagnostic::new(expr.span, "", values::fault(Why::NotAKeyword, 0, 0), text)
    })
}

pub fn atom(operands: &[Expr], span: Span) -> Result<Tree> {
    check_count("atom", 2, 2, operands.len(), span)?;
    let (which, part) = (&operands[0], &operands[1]);
    let Syntax::Name(name) = &which.syntax else {
        return Err(Diagnostic::syntax(which.span, Why::Expected, "the name of an atom", "this operand"));
    };
    if let Some((family, Some(Member { fields, parts, .. }))) = find(name) {
        let mut words = Vec::from(match family.is_mma {
            true => &["SHAPE", "THR", "A", "B", "C"][..],
            false => &["SRC", "DST", "REF", "THR"],
        });
        let count = words.len();
        words.extend(parts.iter().map(|part| part.0));
        let field = |index| algebra::nth(&algebra::modes(&evaluated(&fields)), int(index as i64));
        Ok(match keyword(part, &words)? {
            index if index >= count => evaluated(&parts[index - count].1),
            3 if !family.is_mma => algebra::bare(algebra::column_major(&Tree::Leaf(threads_of(&field(2))))),
            index => field(index),
        })
    } else if let Some(&(_, k_major, swizzle)) = SHARED_ATOMS.iter().find(|atom| atom.0 == name) {
        let Term::Known(bits) = fold(part, Source::Text, Position::Operand)? else {
            return Err(Diagnostic::syntax(
                part.span,
                Why::Expected,
                "the bits of an element",
                "this operand",
            ));
        };
        algebra::shared_atom(k_major, &Tree::node(swizzle.map(|n| Tree::Leaf(int(n)))), &bits)
            .map_err(|fault| Diagnostic::new(span, "atom", fault, format!("{name}, {:#}", Printed(&bits))))
    } else {
        Err(unknown(name, which.span, Position::Operand))
    }
}

fn threads_of(thread_values: &Tree) -> values::Int {
    algebra::volume(&algebra::mode_0(&algebra::unwrapped(thread_values)))
}
