//! `layout atoms`.

use crate::run;
use serde_json::Value;

fn listed(flags: &[&str]) -> Vec<Value> {
    let run = run(&[&["atoms", "--json"], flags].concat());
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_family_is_listed_with_its_inputs() {
    let all = listed(&[]);
    assert_eq!(all.len(), layout_dsl::notation::families().len());
    for atom in all.iter().filter(|atom| atom["name"] != "UniversalFMA") {
        assert_eq!(atom["shape"].is_null(), atom["inputs"][0].is_null(), "{atom}");
    }

    let takes_bytes =
        |atom: &&Value| atom["inputs"].as_array().unwrap().iter().any(|input| input == "s8" || input == "i8");
    assert!(all.iter().filter(takes_bytes).eq(&listed(&["--type", "S8"])));
    assert!(all.iter().filter(|atom| atom["architecture"] == "SM100").eq(&listed(&["--arch", "sm_100"])));
}

#[test]
fn an_unknown_word_gets_the_known_ones() {
    for (flag, known) in [("--arch", "cdna3"), ("--type", "bf16")] {
        let run = run(&["atoms", flag, "sm"]);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(known), "{}", run.err);
    }
}
