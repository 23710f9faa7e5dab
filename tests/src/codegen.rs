//! Compiles files against a release build without `alloc`, and counts their instructions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// The folder of that build.
pub struct Release(PathBuf);

impl Release {
    /// Builds the library under `scratch`, unless it is there already.
    pub fn build(scratch: &str) -> Self {
        let target = Path::new(scratch).join("no-alloc");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(ROOT).args(["build", "--quiet", "--release", "-p", "layout-dsl"]);
        assert!(
            cargo.args(["--no-default-features", "--target-dir"]).arg(&target).status().unwrap().success()
        );
        Release(target.join("release"))
    }

    /// The assembly goes to standard output.
    pub fn compile(&self, source: &str, option: &str) -> Output {
        let mut rustc = Command::new("rustc");
        rustc.current_dir(ROOT).args(["--edition=2024", "--emit=asm=-", "--crate-type=lib", option, source]);
        rustc.arg("--out-dir").arg(&self.0).arg("-L").arg(self.0.join("deps"));
        rustc
            .arg(format!("--extern=layout_dsl={}", self.0.join("liblayout_dsl.rlib").display()))
            .output()
            .unwrap()
    }

    /// Checks that `codegen/<name>.rs` has `count` functions `<name>…_library`, and that none takes
    /// more instructions than its twin `<name>…_hand`.
    pub fn compare_twins(&self, name: &str, count: usize) {
        self.compare_twins_sparing(name, count, &[]);
    }

    /// The same, where the `spared` cases may take one instruction more.
    pub fn compare_twins_sparing(&self, name: &str, count: usize, spared: &[&str]) {
        let output = self.compile(&format!("tests/codegen/{name}.rs"), "-O");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let assembly = String::from_utf8(output.stdout).unwrap();
        let counts = instruction_counts(&assembly, name);
        let cases: Vec<_> = counts.keys().filter_map(|name| name.strip_suffix("_library")).collect();
        assert_eq!(cases.len(), count, "{assembly}");
        for case in cases {
            let [library, hand] = ["library", "hand"].map(|side| counts[&*format!("{case}_{side}")]);
            let most = hand + usize::from(spared.contains(&case));
            assert!(library <= most, "{case}: {library} instructions, and {hand} by hand\n{assembly}");
        }
    }
}

/// A copy between registers is the register allocator's luck, and no arithmetic.
fn is_copy(instruction: &str) -> bool {
    let is_move = ["movl", "movq", "mov"].contains(&instruction.split_whitespace().next().unwrap_or(""));
    is_move && !instruction.contains(['$', '#', '(', '['])
}

fn instruction_counts<'a>(assembly: &'a str, prefix: &str) -> BTreeMap<&'a str, usize> {
    let (mut counts, mut aliases, mut function) = (BTreeMap::new(), Vec::new(), "");
    for line in assembly.lines().map(|line| line.trim_start_matches('_')) {
        // Functions with the same code are merged: `a = b`, or from an older LLVM `.set a, b`.
        if let Some(alias) = line.split_once(" = ").or_else(|| line.strip_prefix(".set ")?.split_once(", ")) {
            aliases.push(alias);
        } else if let Some(name) = line.strip_suffix(':').filter(|name| name.starts_with(prefix)) {
            function = name;
        } else if line
            .strip_prefix('\t')
            .is_some_and(|text| text.starts_with(char::is_alphabetic) && !is_copy(text))
        {
            *counts.entry(function).or_default() += 1;
        }
    }
    for (alias, original) in aliases {
        counts.insert(alias.trim_start_matches('_'), counts[original.trim_start_matches('_')]);
    }
    counts
}
