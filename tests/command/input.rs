//! What `layout eval` takes on standard input: pasted, malformed and endless lines.

use crate::streams::piped;
use layout_dsl::limits::TEXT_LENGTH;

#[test]
fn a_pasted_file_reads_like_a_clean_one() {
    let run =
        piped(&["eval"], "\u{feff}# note\r\n\r\n \u{a0}\r\n  # indented\r\nsize((_4,\u{a0}_8,))\r\n2 * 3");
    assert_eq!((run.status, &*run.out, &*run.err), (0, "_32\n_6\n", ""));
    assert_eq!(piped(&["eval"], "").status, 0);
}

#[test]
fn a_line_past_the_limit_gets_one_short_error_and_the_next_is_read() {
    let longest = format!("{:TEXT_LENGTH$}", 7);
    for long in [format!("{longest} "), "(".repeat(100 * TEXT_LENGTH), "(".repeat(TEXT_LENGTH)] {
        let run = piped(&["eval"], &format!("{longest}\r\n{long}\n8\n"));
        let [first, error, last] = run.out.lines().collect::<Vec<_>>()[..] else { panic!("{}", run.out) };
        assert_eq!((run.status, first, last), (1, "_7", "_8"));
        assert!(error.starts_with("error: ") && error.len() + run.err.len() < 400, "{error}");
    }
}

#[test]
fn every_kind_of_line_end_ends_a_comment() {
    for end in ["\n", "\r\n", "\r"] {
        let lines = ["#note", "size((4,8)); # why", "\u{200b}", "＃ 注", "#(4,8)", "2 * 3", ""];
        let run = piped(&["eval"], &lines.join(end));
        assert_eq!((run.status, &*run.out, &*run.err), (0, "_32\n_6\n", ""), "{end:?}");
    }
    assert_eq!(piped(&["eval"], "# note\u{2028}2 * 3").out, "_6\n");
    assert_eq!(piped(&["eval"], &format!("#{}\n2 * 3", "x".repeat(TEXT_LENGTH))).out, "_6\n");
}

#[test]
fn an_attribute_of_triton_s_is_no_comment() {
    for line in [
        "#ttg.blocked<{sizePerThread = [1, 4], threadsPerWarp = [4, 8], warpsPerCTA = [4, 1], order = [1, 0]}>",
        "  #triton_gpu.shared<{vec = 8}>",
        "#blocked1 = #ttg.blocked<{order = [1, 0]}>",
        "#smem = #ttg.shared_memory",
    ] {
        let run = piped(&["eval"], line);
        assert!(run.status == 1 && run.out.contains("is an attribute of Triton's"), "{line}: {}", run.out);
    }
}

#[test]
fn the_caret_stands_under_wide_characters() {
    let run = piped(&["eval"], "\u{feff}（4，8）：（8；1）");
    assert_eq!(run.out, "error: column 10: expected `,` or `)`, not `;`\n");
    assert_eq!(run.err, format!("  \u{feff}（4，8）：（8；1）\n  {:13}^^\n", ""));
}

#[test]
fn the_steps_of_pasted_text_are_quoted_as_written() {
    let steps = crate::json(&["explain", "cute::size（cute::coalesce（Layout<Shape<_2,_4>>））；"]);
    let written = steps["steps"].as_array().unwrap().iter().map(|step| step["expression"].as_str().unwrap());
    assert!(written.eq(["Layout<Shape<_2,_4>>", "cute::coalesce（#1）", "cute::size（#2）"]), "{steps}");
}
