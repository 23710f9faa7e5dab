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
