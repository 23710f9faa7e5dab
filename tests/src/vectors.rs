//! Reads the conformance vectors. The build script uses this file too.

use std::path::Path;

/// One line of a file in `vectors/`.
pub struct Vector {
    /// What to evaluate.
    pub expression: String,
    /// What the reference prints, or `error`. `a|b` allows either.
    pub expected: String,
}

/// Whether an answer is the expected one, or one of several that `|` parts.
#[allow(dead_code, reason = "the build script does not judge")]
pub fn allows(expected: &str, answer: &str) -> bool {
    expected.split('|').any(|allowed| allowed == answer)
}

/// The cases of `vectors/<name>.tsv`.
pub fn read(name: &str) -> Vec<Vector> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("vectors/{name}.tsv"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let cases = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let vectors: Vec<_> = cases
        .map(|line| {
            let (expression, expected) = line.split_once('\t').expect("a case has a tab");
            Vector { expression: expression.into(), expected: expected.into() }
        })
        .collect();
    assert!(!vectors.is_empty(), "{name} has no cases");
    vectors
}
