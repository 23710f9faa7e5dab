//! Compiles every case.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// rustc words its messages differently from one release to the next.
const PINNED: &str = "rustc 1.95.0 ";

#[test]
fn each_mistake_fails_to_compile() {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = Command::new(rustc).arg("--version").output().expect("rustc runs").stdout;
    let cases = if version.starts_with(PINNED.as_bytes()) { "cases".into() } else { without_snapshots() };

    // With no case that passes, trybuild runs `cargo check`.
    let checked = trybuild::TestCases::new();
    checked.compile_fail(cases.join("macro/*.rs"));
    checked.compile_fail(cases.join("check/*.rs"));
    checked.compile_fail(cases.join("lists/*.rs"));
    drop(checked);

    let built = trybuild::TestCases::new();
    built.pass(cases.join("pass/*.rs"));
    built.compile_fail(cases.join("build/*.rs"));
}

/// A copy of the cases, for which trybuild records whatever the compiler says. It still refuses a
/// case that compiles.
fn without_snapshots() -> PathBuf {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui-cases");
    let _ = fs::remove_dir_all(&copy);
    for folder in ["macro", "check", "lists", "build", "pass"] {
        fs::create_dir_all(copy.join(folder)).unwrap();
        for entry in fs::read_dir(Path::new("cases").join(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                fs::copy(&path, copy.join(path.strip_prefix("cases").unwrap())).unwrap();
            }
        }
    }
    // SAFETY: this is the only test of its process, so no other thread reads the environment.
    unsafe { env::set_var("TRYBUILD", "overwrite") };
    copy
}
