//! Steps and facts.

use crate::{json, run};
use layout_dsl::inspect::{Options, explain};
use layout_dsl::{DynLayout, eval};
use serde_json::json;
use std::collections::BTreeSet;

fn steps(text: &str) -> Vec<String> {
    let line = |step: layout_dsl::inspect::Step| match step.result {
        Ok(value) => format!("{} = {value:#}", step.expression),
        Err(error) => format!("{}: {:?}", step.expression, error.why()),
    };
    explain(text, &Options::new()).steps.into_iter().map(line).collect()
}

#[test]
fn steps_run_from_the_inside_out_and_stop_at_a_refusal() {
    assert_eq!(
        steps("composition(coalesce((2,4):(1,2)),\n  size((2,2)):2)"),
        ["coalesce((2,4):(1,2)) = 8:1", "size((2,2)) = 4", "composition(#1, #2:2) = 4:2"]
    );
    assert_eq!(
        steps("make_layout(coalesce(4:1), composition((4,3):(1,8), 6:1), coalesce(2:4))"),
        ["coalesce(4:1) = 4:1", "composition((4,3):(1,8), 6:1): Straddles"]
    );
    assert_eq!(steps("(2*3,4):(1,6)"), ["2*3 = 6", "(#1,4):(1,6) = (6,4):(1,6)"]);
    assert_eq!(steps("is_injective(linear(size(1,2)))").len(), 2);
    assert!(steps("Sw<1,1,1> o (4,4):(4,1)").is_empty());
}

#[test]
fn a_deep_expression_ends_with_its_whole() {
    let steps = steps(&format!("{}4:1{}", "coalesce(".repeat(100), ")".repeat(100)));
    assert_eq!(steps.len(), 64);
    assert!(steps[63].contains("#63") && steps[63].ends_with("= 4:1"));
}

#[test]
fn a_divide_shows_its_complement_and_composition() {
    let working = &json(&["explain", "logical_divide(24:3, 4:2)"])["steps"][0]["working"];
    assert_eq!(
        working[0],
        json!({ "expression": "complement(4:2, 24)", "value": "(_2,_3):(_1,_8)", "working": [] })
    );
    assert_eq!(working[1]["value"], eval("logical_divide(24:3, 4:2)").unwrap().to_string());
}

#[test]
fn facts_agree_with_enumeration() {
    for text in [
        "(4,8):(9,1)",
        "(4,3):(1,2)",
        "(3,(2,2)):(-5,(0,2))",
        "Sw<2,1,2> o 3 o (3,5):(6,1)",
        "local_tile((8,12):(12,1), (4,6), (1,1))",
    ] {
        let facts = explain(text, &Options::new()).facts.unwrap().unwrap();
        let offsets = eval(&format!("offsets({text})")).unwrap().to_integers().unwrap();
        let distinct: BTreeSet<_> = offsets.iter().copied().collect();
        assert_eq!(facts.offsets, *distinct.first().unwrap()..distinct.last().unwrap() + 1, "{text}");
        let holes: Vec<_> = facts.offsets.clone().filter(|offset| !distinct.contains(offset)).collect();
        assert_eq!((facts.holes as usize, facts.first_hole), (holes.len(), holes.first().copied()), "{text}");
        assert_eq!(facts.aliases as usize, offsets.len() - distinct.len(), "{text}");
        assert_eq!(facts.collision.is_some(), facts.aliases > 0);
        if let Some([first, second]) = facts.collision {
            let layout: DynLayout = text.parse().unwrap();
            assert!(first != second && layout.at(first) == layout.at(second));
        }
    }
}

#[test]
fn a_vector_is_no_wider_than_the_offset_in_front_allows() {
    let vectors = |text| json(&["explain", text])["facts"]["vectors"].clone();
    assert_eq!(vectors("(4,8):(16,1)"), json!([1, 8]));
    assert_eq!(vectors("slice_and_offset((1,_),(4,8):(10,1))"), json!([2]));
}

#[test]
fn the_command_answers_questions_about_a_partition() {
    let partition = "local_partition((8,8):(8,1), (2,4), 3)";
    let last_line = |flags: &[&str]| {
        run(&[&["explain", partition], flags].concat()).out.lines().last().unwrap().to_owned()
    };
    assert_eq!(last_line(&["--element", "(5,6)"]), "thread 5, value 6 = (2,1): element (5,6), offset 46");
    assert_eq!(last_line(&["--thread", "5", "--value", "6"]), last_line(&["--element", "5,6"]));
    assert_eq!(last_line(&["--value", "1"]), "thread 3, value 1 = (1,0): element (3,1), offset 25");

    let outside = run(&["explain", partition, "--thread", "8"]);
    assert!(outside.status == 1 && outside.err.contains("no thread 8"), "{}", outside.err);
    assert_eq!(json(&["explain", "(4,8)", "--element", "0,0"])["error"]["why"], "Expected");
}

#[test]
fn a_step_says_what_it_left_out() {
    let omission = |text| explain(text, &Options::new()).steps.pop().unwrap().omission;
    let partial = omission("right_inverse(({4},{8}):({8},1))").unwrap();
    assert!(partial.starts_with("24 of 32 coordinates") && partial.contains("`full_inverse` inverts"));
    assert!(omission("right_inverse((3,4):(5,1))").unwrap().contains("`full_inverse` refuses"));
    assert!(omission("idx2crd(5, (4,8):(8,1))").unwrap().starts_with("the strides"));
    assert_eq!(
        eval("idx2crd(crd2idx(5, full_inverse((4,8):(8,1))), (4,8):(8,1))").unwrap().to_string(),
        "(_0,_5)"
    );
    for whole in ["right_inverse((4,8):(8,1))", "idx2crd(5, (4,8))", "idx2crd(5, (4,8):(1,4))"] {
        assert_eq!(omission(whole), None, "{whole}");
    }
}

#[test]
fn the_operands_of_the_dsls_tiled_copy_draw_a_caution() {
    let caution = |text| explain(text, &Options::new()).steps.pop().unwrap().caution;
    assert!(caution("make_tiled_copy(1, (4,8):(8,1), (8,4))").unwrap().contains("`make_tiled_copy_impl`"));
    assert_eq!(caution("make_tiled_copy(8, (16,8):(8,1), (1,8))"), None);
}
