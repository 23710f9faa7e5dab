//! Turns a failed build for the GPU into one error in the user's crate.
//!
//! Most mistakes are the host's too, and rustc reports those best by itself. Here are the rest: refusals,
//! which `cargo check` does not reach, and what only a GPU lacks.

use crate::folder_of;
use std::fs;
use std::path::{Path, PathBuf};

/// How the headline of each such error starts, and what to do about it. `{}` stands for any of `IN_STD`.
const ONLY_ON_A_GPU: [(&str, &str); 6] = [
    ("error[E0080]", ""),
    ("error: the kernel `", "; `layout_dsl::kernel` has what a GPU computes"),
    ("error: symbol `", "; the kernels of one module need different names"),
    (
        "error[E0599]: no method named `{}` found for type `f",
        " on a GPU; `layout_dsl::kernel` has `exp2`, `sqrt`, `fma` and the like",
    ),
    ("error[E0463]: can't find crate", "; a crate that kernels use must be `no_std`, and need no allocator"),
    ("error: cannot find macro `{}`", "; a GPU has no `std`"),
];

const IN_STD: [&str; 27] = [
    "acos", "asin", "atan", "atan2", "cbrt", "ceil", "cos", "cosh", "exp", "exp2", "exp_m1", "floor",
    "fract", "hypot", "ln", "ln_1p", "log2", "mul_add", "powf", "powi", "round", "sin", "sqrt", "tan",
    "tanh", "format", "vec",
];

pub struct Failure {
    /// The compiler's errors.
    pub messages: String,
    /// If the host would not find it: the place of the `#[kernel]` that is to report it, that of the
    /// mistake, its words for there, and its words for anywhere else.
    pub error: Option<[String; 4]>,
}

struct Place {
    file: PathBuf,
    line: usize,
    column: usize,
}

impl Place {
    fn text(&self) -> String {
        format!("{}:{}:{}", self.file.canonicalize().unwrap_or_default().display(), self.line, self.column)
    }
}

/// The place that a line such as `--> src/kernels.rs:4:9` names, if that is in the package.
fn place_in(package: &Path, line: &str) -> Option<Place> {
    let mut parts = line.trim_start().strip_prefix("--> ")?.rsplitn(3, ':');
    let (column, line, file) =
        (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, Path::new(parts.next()?));
    (file.is_relative() && package.join(file).exists()).then(|| Place {
        file: package.join(file),
        line,
        column,
    })
}

/// The `#[kernel]`s of a file, or of all under a folder.
fn attributes(path: &Path) -> Vec<Place> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flatten().flat_map(|entry| attributes(&entry.path())).collect();
    }
    let attribute = |(index, line): (usize, &str)| {
        let (indent, rest) = line.split_once("#[").filter(|(indent, _)| indent.trim().is_empty())?;
        rest.split('(').next()?.ends_with("kernel").then(|| Place {
            file: path.into(),
            line: index + 1,
            column: indent.len() + 1,
        })
    };
    fs::read_to_string(path).unwrap_or_default().lines().enumerate().filter_map(attribute).collect()
}

pub fn read(output: &str, package: &Path, module: &Path) -> Failure {
    // Each message is a paragraph, and so is the note on where a failing constant was used.
    let paragraphs: Vec<_> = output.split("\n\n").filter(|part| !part.starts_with("warning")).collect();
    let messages = paragraphs.join("\n\n").trim().to_owned();

    let error = || {
        let headline = paragraphs.first()?;
        let starts = |start: &str| IN_STD.iter().any(|name| headline.starts_with(&start.replace("{}", name)));
        let advice = ONLY_ON_A_GPU.iter().find(|(start, _)| starts(start))?.1;
        let words = headline
            .lines()
            .take_while(|line| !line.trim_start().starts_with("--> "))
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("\n");
        let words = words.split_once(": ")?.1.trim_start_matches("evaluation panicked: ").to_owned() + advice;

        let found = paragraphs
            .iter()
            .find_map(|part| Some((part.lines().find_map(|line| place_in(package, line))?, part)));
        let near = found.iter().flat_map(|(mistake, _)| {
            let (before, after): (Vec<_>, Vec<_>) =
                attributes(&mistake.file).into_iter().partition(|kernel| kernel.line <= mistake.line);
            before.into_iter().rev().chain(after)
        });
        let owner = near.chain(attributes(module)).chain(attributes(&folder_of(module))).next()?.text();
        let (mistake, shown) = found.map_or((String::new(), String::new()), |(mistake, part)| {
            let lines = part.lines().skip_while(|line| place_in(package, line).is_none());
            (
                mistake.text(),
                lines
                    .take_while(|line| !line.trim_start().starts_with('='))
                    .flat_map(|line| ["\n", line])
                    .collect(),
            )
        });
        Some([owner, mistake, words.clone(), words + &shown])
    };
    Failure { error: error(), messages }
}
