//! Keeps the manual's pictures and terminal sessions current. To write them again:
//!
//! ```text
//! BLESS=1 cargo test --features cli --test command pages
//! ```

use crate::{Run, run};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs");
const FRONT_PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/lib.rs");
const PAGES_WITH_SESSIONS: [&str; 6] = ["algebra", "atoms", "command", "hopper", "layouts", "questions"];

/// One test, since one half may write the pages that the other reads.
#[test]
fn the_manual_is_current() {
    sessions_show_what_the_command_prints();
    pictures_are_what_their_commands_draw();
}

/// The snapshot is what rustc says, and the page only wraps it and leaves out the file's name.
#[test]
fn the_front_page_shows_a_real_error() {
    let snapshot = include_str!("../../ui-tests/cases/macro/remainder.stderr");
    let error: String = snapshot.split_inclusive('\n').filter(|line| !line.contains("-->")).collect();
    let page = markdown(FRONT_PAGE.as_ref()).replace("\n       ", " ");
    assert!(page.contains(&format!("```text\n{error}```")), "it should show\n{error}");
}

fn is_blessing() -> bool {
    std::env::var_os("BLESS").is_some()
}

fn keep_current(path: &Path, expected: &str) {
    if fs::read_to_string(path).is_ok_and(|found| found == expected) {
        return;
    }
    assert!(is_blessing(), "{} is stale; run this test with BLESS=1", path.display());
    fs::write(path, expected).unwrap();
}

/// Runs `layout …`, split into words as a shell would if it knew only single quotes.
pub fn run_line(line: &str) -> Run {
    let parts = line.split('\'').enumerate();
    let words = parts.flat_map(
        |(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
    );
    let words: Vec<_> = words.collect();
    assert_eq!(words[0], "layout");
    run(&words[1..])
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = |chunk: &[u8]| {
        let word =
            chunk.iter().fold(0, |word, &byte| word << 8 | usize::from(byte)) << (24 - 8 * chunk.len());
        [0, 1, 2, 3].map(|at| if at <= chunk.len() { DIGITS[word >> (18 - 6 * at) & 63].into() } else { '=' })
    };
    bytes.chunks(3).flat_map(digits).collect()
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// A page of the manual, or the docs at the top of a Rust file.
fn markdown(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\n//! ", "\n")
}

/// A page defines a picture as `[name]: pictures/name.svg "layout show …"`. Relative links do not
/// work in rustdoc, so `src/guide.rs` puts `pictures/PAGE.links` in front of the page: it defines
/// the same names as data and as modules, and in Markdown the first definition wins.
fn pictures_are_what_their_commands_draw() {
    let (docs, mut expected) = (Path::new(DOCS), BTreeMap::new());
    let pages = files(docs).filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    for page in pages.chain([FRONT_PAGE.into()]) {
        let (text, mut links) = (markdown(&page), String::new());
        for (name, target) in
            text.lines().filter(|line| line.starts_with('[')).filter_map(|line| line.split_once("]: "))
        {
            if let Some((file, title)) = target.split_once(' ').filter(|_| target.starts_with("pictures/")) {
                let drawn = run_line(&format!("{} --svg -", title.trim_matches('"')));
                assert_eq!(drawn.err, "", "{title}");
                links +=
                    &format!("{name}]: data:image/svg+xml;base64,{} {title}\n", base64(drawn.out.as_bytes()));
                assert!(expected.insert(docs.join(file), drawn.out).is_none(), "{file} is defined twice");
            } else if let Some(other) = target.strip_suffix(".md").filter(|other| !other.contains('/')) {
                links += &format!("{name}]: crate::guide::{}\n", other.replace('-', "_"));
            }
        }
        if !links.is_empty() {
            expected.insert(
                docs.join("pictures").join(page.with_extension("links").file_name().unwrap()),
                links + "\n",
            );
        }
    }
    assert!(expected.len() > 10);
    expected.iter().for_each(|(path, contents)| keep_current(path, contents));
    for unused in files(&docs.join("pictures")).filter(|path| !expected.contains_key(path)) {
        assert!(is_blessing(), "no page uses {}", unused.display());
        fs::remove_file(unused).unwrap();
    }
}

fn sessions_show_what_the_command_prints() {
    for page in PAGES_WITH_SESSIONS {
        let path = Path::new(DOCS).join(page).with_extension("md");
        let (mut expected, mut in_session) = (String::new(), false);
        for line in fs::read_to_string(&path).unwrap().lines() {
            if !in_session || line == "```" {
                in_session = line == "```console";
                expected += &format!("{line}\n");
            } else if let Some(command) = line.strip_prefix("$ ") {
                let Run { out, err, .. } = run_line(command);
                expected += &format!("{line}\n{out}{err}");
            }
        }
        assert!(expected.contains("\n$ layout "), "{page}");
        keep_current(&path, &expected);
    }
}
