//! What goes to which stream, in what colour, and with what exit status.

use crate::{Run, command, finish, json, run};
use serde_json::json;
use std::io::{Read, Write};
use std::process::Stdio;

pub fn piped(arguments: &[&str], input: &str) -> Run {
    let mut command = command(arguments);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    finish(child.wait_with_output().unwrap())
}

#[test]
fn eval_prints_a_line_each_and_keeps_carets_on_standard_error() {
    let run = piped(&["eval"], "# note\nsize((4,8))\n\n(4,8):(1;4)\ncoalesce((2,4):(1,2))\n");
    assert_eq!(run.out, "_32\nerror: column 9: expected `,` or `)`, not `;`\n_8:_1\n");
    assert_eq!((run.status, &*run.err), (1, "  (4,8):(1;4)\n          ^\n"));
}

#[test]
fn eval_prints_a_line_of_json_each() {
    let run = piped(&["eval", "--json"], "({4},(2,3)):(6,(3,1))\nnope(1)\noffsets(3:2)\ncongruent(1,2)\n");
    let lines: Vec<serde_json::Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let layout = json!({
        "value": "(4,(_2,_3)):(_6,(_3,_1))", "notation": "({4},(2,3)):(6,(3,1))",
        "shape": [4, [2, 3]], "stride": [6, [3, 1]],
    });
    assert_eq!((run.status, lines.len(), &lines[0]), (1, 4, &layout));
    assert_eq!(
        (&lines[1]["error"]["why"], &lines[1]["error"]["columns"]),
        (&json!("UnknownName"), &json!([1, 5]))
    );
    assert_eq!((&lines[2]["data"], &lines[3]["data"]), (&json!([0, 2, 4]), &json!(true)));
}

#[test]
fn every_command_puts_the_caret_under_the_inner_call_at_fault() {
    let text = "coalesce(composition((4,3):(1,8), 6:1))";
    for name in ["show", "explain", "banks"] {
        let Run { status, err, .. } = run(&[name, text]);
        assert!(err.starts_with("error: composition((4,3):(1,8), 6:1): a tile of 6 straddles"), "{err}");
        assert!(err.ends_with(&format!("\n  {text}\n           {}\n", "^".repeat(29))), "{err}");
        assert_eq!((status, &json(&[name, text])["error"]["columns"]), (1, &json!([10, 39])));
    }
}

#[test]
fn a_long_expression_is_quoted_around_its_fault() {
    let text = format!("({}\n?{})", "4, ".repeat(60), ", 4".repeat(60));
    let err = run(&["show", &text]).err;
    let [_, quote, caret] = err.lines().collect::<Vec<_>>()[..] else { panic!("{err}") };
    assert_eq!((quote.find('?'), quote.len()), (caret.find('^'), 108));
}

#[test]
fn colour_follows_the_environment() {
    let show = |variables: &[&str]| {
        finish(command(&["show", "4:1"]).envs(variables.iter().map(|name| (name, "1"))).output().unwrap()).out
    };
    assert_eq!(show(&[]), "4:1\n  | 0 1 2 3\n--+--------\n0 | 0 1 2 3\n");
    assert_eq!(show(&["CLICOLOR_FORCE"]).matches("48;5;").count(), 4);
    assert_eq!(show(&["CLICOLOR_FORCE", "NO_COLOR"]), show(&[]));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let long = ["(200,200)", "--crop", "200,200"];
    for arguments in [
        &["eval", "offsets(100000:1)"][..],
        &[&["show"], &long[..]].concat(),
        &[&["show", "--json"], &long[..]].concat(),
        &[&["show", "--svg", "-"], &long[..]].concat(),
    ] {
        let mut child = command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1]).unwrap();
        let run = finish(child.wait_with_output().unwrap());
        assert_eq!((run.status, &*run.err), (0, ""), "{arguments:?}");
    }
}

#[test]
fn svg_goes_to_the_file_or_the_failure_names_it() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/picture.svg");
    let saved = run(&["show", "(4,4)", "--svg", path]);
    assert_eq!((saved.status, &*saved.out), (0, ""));
    assert_eq!(std::fs::read_to_string(path).unwrap(), run(&["show", "(4,4)", "--svg", "-"]).out);

    let failed = run(&["show", "(4,4)", "--svg", &format!("{path}/under-a-file.svg")]);
    assert!(failed.status == 2 && failed.err.contains("under-a-file.svg"), "{}", failed.err);
    assert_eq!(run(&["show", "(4,4)", "--crop", "4"]).status, 2);
}

#[test]
fn the_examples_in_the_help_work() {
    let mut count = 0;
    for topic in [&[][..], &["eval"], &["show"], &["explain"], &["banks"]] {
        let help = run(&[topic, &["--help"]].concat()).out;
        for example in help.lines().filter(|line| line.starts_with("  layout ") && line.contains('\'')) {
            let example = example.split(" #").next().unwrap().replace("a.svg", "-");
            let shows_a_refusal = example.contains("composition((4,3)");
            assert_eq!(crate::pages::run_line(&example).status, i32::from(shows_a_refusal), "{example}");
            count += 1;
        }
    }
    assert!(count >= 15);
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&["completions", shell]).out;
        assert!(["explain", "svg", "threads"].iter().all(|word| script.contains(word)), "{shell}");
    }
}
