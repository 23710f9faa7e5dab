use crate::*;

fn holds(text: &str) -> bool {
    value(text).as_bool().unwrap()
}

/// Each leaf of `pattern` that is not `?` must be static and have that value; a `?` may be anything.
fn check(predicate: &str, pattern: &str) {
    let call = |layout: &str| holds(&format!("{predicate},{})", layout.replace('?', "{7}")));
    assert!(call(pattern) && call(&pattern.replace('?', "5")), "{predicate} {pattern}");
    assert!(!call(&format!("Sw<1,1,1> o {pattern}")));
    let mut rest = pattern;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let end = start + rest[start..].find(|c: char| !c.is_ascii_digit()).unwrap();
        let (before, leaf) = (&pattern[..pattern.len() - rest.len() + start], &rest[start..end]);
        rest = &rest[end..];
        for other in [format!("{{{leaf}}}"), format!("{leaf}0")] {
            assert!(!call(&format!("{before}{other}{rest}")), "{predicate} {before}{other}{rest}");
        }
    }
    for other in
        ["8:1", "():()", "(2,2,2):(1,1,1)", "((16,2,1),(16,2)):((16,256,1),(1,256))", "(4,4):(1@0,1@1)"]
    {
        assert!(!call(other), "{predicate} {other}");
    }
}

#[test]
fn each_condition_is_needed_and_no_other() {
    for bits in BITS {
        for (tag, pattern) in [
            ("Vector", "(?):(1)"),
            ("RowMajor", "(?,?):(?,1)"),
            ("ColumnMajor", "(?,?):(1,?)"),
            ("zN", "((16,?),(E,?)):((E,F),(1,?))"),
            ("zZ", "((16,?),(E,?)):((E,?),(1,F))"),
            ("nN", "((E,?),(16,?)):((1,F),(E,?))"),
            ("nZ", "((E,?),(16,?)):((1,?),(E,F))"),
            ("zNUnAlign", "((?,1),(E,?)):((E,?),(1,?))"),
            ("L0C", "((16,?),(16,?)):((16,256),(1,?))"),
            ("Weight4BitnZ", "((32,?),(16,?)):((1,?),(32,512))"),
        ] {
            let pattern =
                pattern.replace('E', &(256 / bits).to_string()).replace('F', &(4096 / bits).to_string());
            check(&format!("is_layout({tag},{bits}"), &pattern);
        }
    }
    for (predicate, pattern) in [
        ("RowMajor,A", "(?,(2,?)):(?,(1,2))"),
        ("ColumnMajor,A", "(?,(2,?)):(2,(1,?))"),
        ("RowMajor,B", "((2,?),?):((1,?),2)"),
        ("ColumnMajor,B", "((2,?),?):((1,2),?)"),
        ("zZ,A", "((16,?),(2,?)):((2,?),(1,32))"),
        ("zZ,B", "((16,?),(2,?)):((2,?),(1,32))"),
        ("nN,A", "((2,?),(16,?)):((1,32),(2,?))"),
        ("nN,B", "((2,?),(16,?)):((1,32),(2,?))"),
    ] {
        check(&format!("is_mx_scale({predicate}"), pattern);
    }
}

#[test]
fn scales_that_fit_both_orders_are_column_major() {
    for (side, layout) in [("A", "({4},(2,1)):(2,(1,2))"), ("B", "((2,1),{4}):((1,2),2)")] {
        assert!(holds(&format!("is_mx_scale(ColumnMajor,{side},{layout})")));
        assert!(!holds(&format!("is_mx_scale(RowMajor,{side},{layout})")));
    }
}

#[test]
fn tags_without_fractals_ignore_the_bits() {
    assert!(holds("is_layout(RowMajor,12,(4,8):(8,1))") && holds("is_layout(Vector,{12},(4):(1))"));
}
