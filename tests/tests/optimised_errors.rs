//! An optimised build inlines a call before it evaluates the constant that refuses it.

use layout_tests::codegen::Release;

#[test]
fn a_refusal_inside_one_of_our_macros_shows_the_users_line() {
    let path = "tests/codegen/refused_in_closures.rs";
    let output = Release::build(env!("CARGO_TARGET_TMPDIR")).compile(path, "-O");
    let errors = String::from_utf8(output.stderr).unwrap();

    let source = include_str!("../codegen/refused_in_closures.rs");
    let marked = (1..).zip(source.lines()).filter(|(_, line)| line.ends_with("// refused"));
    let marked: Vec<u32> = marked.map(|(number, _)| number).collect();
    let places = errors.lines().filter_map(|line| line.split_once(&format!("--> {path}:")));
    let mut shown: Vec<u32> = places.map(|(_, at)| at.split(':').next().unwrap().parse().unwrap()).collect();
    shown.sort();
    assert_eq!((marked.len(), shown), (3, marked), "{errors}");
}
