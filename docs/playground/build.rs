//! Reads the functions' names, their operands' names and their summaries out of the library, which
//! compiles none of the last two in.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

/// A file, or all files of a folder, by its path in the repository.
fn read(path: &str) -> String {
    let path = Path::new("../..").join(path);
    println!("cargo::rerun-if-changed={}", path.display());
    if path.is_file() {
        return fs::read_to_string(path).unwrap();
    }
    let files = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.is_file()).map(|file| fs::read_to_string(file).unwrap()).collect()
}

/// The first sentence of the docs of each `name try_name(…)`.
fn summaries(source: &str) -> BTreeMap<&str, String> {
    let (mut found, mut docs) = (BTreeMap::new(), Vec::new());
    for line in source.lines().map(str::trim) {
        if let Some(doc) = line.strip_prefix("///") {
            docs.push(doc.trim());
        } else if !line.starts_with("#[") {
            let paragraph = docs.drain(..).take_while(|doc| !doc.is_empty()).collect::<Vec<_>>().join(" ");
            if let Some((name, _)) = line.split_once(" try_") {
                found.insert(name, unlinked(paragraph.split_inclusive(". ").next().unwrap_or("").trim()));
            }
        }
    }
    found
}

fn unlinked(text: &str) -> String {
    let mut parts = text.split("`](");
    let first = parts.next().unwrap_or("").to_string();
    let text =
        parts.fold(first, |text, part| text + "`" + part.split_once(')').map_or(part, |(_, rest)| rest));
    text.replace("[`", "`").replace("`]", "`").replace(['`', '*'], "")
}

/// What stands in the first brackets from `start` on.
fn operands<'a>(source: &'a str, start: &str) -> &'a str {
    let (_, rest) = source.split_once(start).unwrap_or_else(|| panic!("the library has no `{start}`"));
    let rest = if start.ends_with('(') { rest } else { rest.split_once('(').unwrap().1 };
    rest.split_once(')').unwrap().0
}

fn main() {
    let (algebra, typed) = (read("layout-core/src/algebra"), read("layout-core/src/typed/functions"));
    let (table, summaries) = (read("layout-core/src/tables/operations.rs"), summaries(&typed));
    let public = table.rsplit_once("public {").unwrap().1.split_once("hidden {").unwrap().0;
    let mut rows = String::new();
    for (name, call) in public.lines().filter_map(|line| line.trim().split_once(" = ")) {
        let function = call.split_once('(').unwrap().0;
        let names = operands(&algebra, &format!("\npub fn {function}(")).replace(": &Tree", "");
        let names = names.split([',', ' ', '\n']).filter(|name| !name.is_empty()).collect::<Vec<_>>();
        rows += &format!("({name:?}, &{names:?}, {:?}),", summaries.get(name).map_or("", String::as_str));
    }

    // The few that are no operations have their operands only in the manual's table.
    let manual = read("docs/notation.md");
    let manual = manual.split_once("## Functions").unwrap().1;
    for name in [
        "atom",
        "offsets",
        "offset_range",
        "wgmma_descriptor",
        "tcgen05_descriptor",
        "descriptor_bits",
        "tensor_map",
        "tensor_map_coordinates",
    ] {
        let start = [format!("`{name}("), format!("`{name}`")]
            .into_iter()
            .min_by_key(|start| manual.find(start).unwrap_or(usize::MAX));
        let names = operands(manual, &start.unwrap()).replace("[,", ",[");
        rows += &format!("({name:?}, &{:?}, \"\"),", names.split(',').collect::<Vec<_>>());
    }
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("functions.rs"), format!("&[{rows}]")).unwrap();

    // The evaluator needs up to 2 MiB at its limits, and the default is 1.
    println!("cargo::rustc-link-arg=-zstack-size=4194304");
}
