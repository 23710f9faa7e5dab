//! The vectors of linear layouts as Rust, once for each way that the macro evaluates them.

use crate::rewrite::{with_rust_leaves, without_doubled_parentheses};
use crate::vectors::{self, Vector};
use std::collections::BTreeSet;
use std::fmt::Write;

pub fn tests() -> String {
    let vectors = vectors::read("linear");
    let answered = || vectors.iter().filter(|vector| vector.expected != "error");
    let at_run_time = |n: &str| format!("{{{n}}}");
    let as_constant = |n: &str| n.strip_prefix('-').map_or(format!("N{n}"), |n| format!("-N{n}"));

    let mut code = String::new();
    let numbers = vectors.iter().flat_map(|vector| vector.expression.split(|c: char| !c.is_ascii_digit()));
    for number in numbers.filter(|digits| !digits.is_empty()).collect::<BTreeSet<_>>() {
        let _ = writeln!(code, "#[allow(dead_code)] const N{number}: usize = {number};");
    }
    code += &test("literals", answered(), str::to_owned);
    code += &test("constants", answered(), |text| with_rust_leaves(text, as_constant, at_run_time));
    code + &test("run_time_values", vectors.iter(), |text| with_rust_leaves(text, at_run_time, at_run_time))
}

fn test<'a>(
    name: &str,
    vectors: impl Iterator<Item = &'a Vector>,
    rewrite: impl Fn(&str) -> String,
) -> String {
    let mut rows = String::new();
    for Vector { expression, expected } in vectors {
        let input = rewrite(&without_doubled_parentheses(expression));
        let _ = writeln!(rows, "({expression:?}, {expected:?}, || format!(\"{{:#}}\", layout!({input}))),");
    }
    format!("#[test] fn {name}() {{ check(&[\n{rows}]); }}\n")
}
