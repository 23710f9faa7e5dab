//! Turns the conformance vectors into Rust, for the tests of the macro and of the typed operations.

mod linear;
mod rewrite;
#[path = "../src/vectors.rs"]
mod vectors;

use layout_core::Why;
use layout_core::notation::{self, Position, Returns, Source, Term};
use rewrite::{with_rust_leaves, without_doubled_parentheses};
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use vectors::Vector;

/// Each file, and one in how many of its cases the sample of typed operations takes.
const FILES: &[(&str, u64)] = &[
    ("basics", 5),
    ("algebra", 16),
    ("mixed", 8),
    ("swizzle", 8),
    ("invalid", 5),
    ("cute-wrong", 8),
    ("partition", 12),
    ("copies", 60),
    ("scale", 10),
    ("ascend", 6),
    ("atoms", 0),
    ("faults", 1),
    ("descriptors", 6),
    ("wgmma", 0),
    ("words", 8),
];
const SEED: u64 = 1;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=vectors");
    println!("cargo::rerun-if-env-changed=ALL_VECTORS");
    let everything = std::env::var_os("ALL_VECTORS").is_some();
    println!("cargo::rustc-check-cfg=cfg(all_vectors)");
    if everything {
        println!("cargo::rustc-cfg=all_vectors");
    }
    // The generated cases are all alike to clippy, and take it minutes.
    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
    let is_linting = std::env::var_os("CLIPPY_ARGS").is_some();
    let (mut literal, mut typed) = (String::new(), String::new());
    for &(file, one_in) in FILES {
        let mut vectors = vectors::read(file);
        // What people paste is text, which the macro takes in quotes. The types never see its spelling.
        let pasted = vectors.extract_if(.., |vector| is_pasted(&vector.expression));
        let pasted: Vec<_> = pasted.filter(|vector| !vector.expected.contains("error")).collect();
        if !pasted.is_empty() {
            literal +=
                &module(&format!("{file}_pasted"), pasted.iter(), |text| literal_case(&format!("{text:?}")));
        }
        if is_linting && file != "basics" {
            continue;
        }
        let is_sampled =
            |vector: &&Vector| one_in > 0 && (everything || draw(&vector.expression).is_multiple_of(one_in));
        // With a run-time leaf the macro expands to typed operations, which are slow to compile.
        let is_quick = |vector: &&Vector| {
            !vector.expression.contains('{') || ["basics", "mixed", "swizzle"].contains(&file)
        };
        let answered = vectors.iter().filter(|vector| !vector.expected.ends_with("error"));
        if answered.clone().next().is_some() {
            literal +=
                &module(file, answered.filter(|vector| is_quick(vector) || is_sampled(vector)), literal_case);
        }
        if one_in > 0 {
            typed += &module(file, vectors.iter().filter(is_sampled).filter(reaches_types), typed_case);
        }
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(out.join("linear.rs"), linear::tests())?;
    std::fs::write(out.join("literal.rs"), literal)?;
    std::fs::write(out.join("typed.rs"), typed)
}

fn is_pasted(expression: &str) -> bool {
    let marks = ["cute", "None", "S<", "Swizzle", "//", ";", "\"", "[", "?", "ptr<", "::", ": "];
    !expression.is_ascii() || marks.iter().any(|mark| expression.contains(mark))
}

/// The macro itself refuses a mistake in the nesting, whatever the leaves are.
fn reaches_types(vector: &&Vector) -> bool {
    // A descriptor has no type that could show its refusal, and `atom` takes only literals.
    if is_descriptor(&vector.expression) {
        return !vector.expected.ends_with("error") && !vector.expression.contains("atom(");
    }
    let hidden = with_rust_leaves(&vector.expression, |_| "leaf".into(), |_| "leaf".into());
    let folded =
        notation::read(&hidden).and_then(|expr| notation::fold(&expr, Source::Macro, Position::Operand));
    // There the macro takes a Rust value for a layout, so an integer is refused.
    if let Ok(Term::Apply(function, operands, _)) = &folded
        && function.returns == Returns::LikeFirst
        && matches!(operands[0], Term::Rust(..))
    {
        return false;
    }
    vector.expected != "error"
        || !folded.is_err_and(|error| matches!(error.why(), Why::NotCongruent | Why::TooManyModes))
}

fn is_descriptor(expression: &str) -> bool {
    notation::descriptors::NAMES.iter().any(|name| expression.starts_with(name))
}

fn draw(expression: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    (SEED, expression).hash(&mut hasher);
    hasher.finish()
}

fn module<'a>(file: &str, vectors: impl Iterator<Item = &'a Vector>, case: fn(&str) -> String) -> String {
    let mut rows = String::new();
    for Vector { expression, expected } in vectors {
        let _ = writeln!(
            rows,
            "({expression:?}, {expected:?}, {}),",
            case(&without_doubled_parentheses(expression))
        );
    }
    format!("#[test] fn {}() {{ check(&[\n{rows}]); }}\n", file.replace('-', "_"))
}

fn literal_case(expression: &str) -> String {
    format!("{{ fn case() -> String {{ layout!({expression}).to_string() }} case }}")
}

/// The macro computes nothing here, since every leaf is a Rust value.
fn typed_case(expression: &str) -> String {
    let value = with_rust_leaves(expression, |n| format!("{{coord!({n})}}"), |n| format!("{{{n}}}"));
    // Neither a truth value nor a list has a type in the notation, but what refuses them has.
    let typed = match expression.split_once('(') {
        Some(("offsets", operand)) => &operand[..operand.len() - 1],
        Some((
            "compatible" | "congruent" | "weakly_congruent" | "evenly_divides" | "is_injective" | "elem_less"
            | "is_layout" | "is_mx_scale",
            _,
        )) => "1",
        _ if is_descriptor(expression) => "1",
        _ => expression,
    };
    let ty = with_rust_leaves(typed, |n| format!("{{Layout!(0 + {n})}}"), |_| "i64".into());
    format!("typed_case!({{ Layout!({ty}) }} {value})")
}
