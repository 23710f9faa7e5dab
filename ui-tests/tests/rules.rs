//! The rules that every message follows.

use layout_dsl::Why;
use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.as_ref().display()))
}

#[test]
fn one_mistake_gives_one_short_error_at_the_users_line() {
    let mut count = 0;
    for (folder, limit) in [("cases/macro", 14), ("cases/check", 45), ("cases/build", 45)] {
        for case in files(folder.as_ref(), "rs") {
            let (text, name) =
                (read(case.with_extension("stderr")), case.to_str().unwrap().replace('\\', "/"));
            let starting = |word| text.lines().filter(|line| line.starts_with(word)).count();
            assert_eq!((starting("error"), starting("warning")), (1, 0), "{name}: errors and warnings");
            assert!(text.lines().count() <= limit, "{name} has more than {limit} lines");
            assert!(text.contains(&format!("--> {name}:")), "{name} does not show the user's line");
            assert!(!text.contains("UInt<") && !text.contains("UTerm"), "{name} shows typenum's integers");
            assert!(!text.contains("$RUST"), "{name} depends on whether rust-src is installed");
            count += 1;
        }
    }
    assert!(count >= 50);
}

/// The manual promises users that such snapshots are portable.
#[test]
fn what_a_macro_finds_shows_nothing_of_ours() {
    for snapshot in files("cases/macro".as_ref(), "stderr") {
        assert!(!read(&snapshot).contains("$WORKSPACE"), "{} shows our source", snapshot.display());
    }
}

#[test]
fn each_line_of_a_list_gives_one_error() {
    for case in files("cases/lists".as_ref(), "rs") {
        let errors =
            read(case.with_extension("stderr")).lines().filter(|line| line.starts_with("error")).count();
        assert_eq!(errors, read(&case).matches("layout!").count(), "{}", case.display());
    }
}

/// Whether `line` has the words of the reason's message in order, with anything in its slots.
fn says(line: &str, why: Why) -> bool {
    let mut words = why.template().split(['{', '}']).step_by(2);
    words.try_fold(line, |rest, word| Some(rest.split_once(word)?.1)).is_some()
}

#[test]
fn every_reason_has_a_snapshot_or_a_run_time_test() {
    let snapshots: String = files("cases".as_ref(), "stderr").iter().map(read).collect();
    let errors: Vec<_> = snapshots.lines().filter(|line| line.starts_with("error")).collect();
    let tests: String = ["tests", "../tests/tests"]
        .iter()
        .flat_map(|folder| files(folder.as_ref(), "rs"))
        .map(read)
        .collect();
    let named: Vec<_> = tests
        .split("Why::")
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next())
        .collect();

    let is_covered =
        |why: Why| errors.iter().any(|line| says(line, why)) || named.contains(&&*format!("{why:?}"));
    let missing: Vec<_> = Why::ALL.iter().filter(|&&why| !is_covered(why)).collect();
    assert!(missing.is_empty(), "no case shows, and no test names: {missing:?}");
}
