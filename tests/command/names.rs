//! Lines that name their results.

use crate::run;
use crate::streams::piped;
use layout_dsl::eval;
use layout_dsl::limits::TEXT_LENGTH;

fn last_line(script: &str) -> String {
    piped(&["eval"], script).out.lines().last().unwrap().into()
}

#[test]
fn a_name_is_one_operand_wherever_it_stands() {
    for (script, meaning) in [
        ("n = 2 + 3\nn * 4", "20"),
        ("n = 2 + 3\nn:1", "5:1"),
        ("n = {2} - 7\n3 - n", "{8}"),
        ("n = 4\nn = n * n\n(n,n)", "(16,16)"),
        ("s = (4,8); # a shape\ns:(8,1)", "(4,8):(8,1)"),
        ("e = 2@0\n(4:e, 2:e@1)", "(4:2@0, 2:2@0@1)"),
        ("a = (8,8):(8,1)\nb = 4:2\na o b", "composition((8,8):(8,1), 4:2)"),
        ("a = (8,8):(8,1)\nb = (4,4):(1,8) o <2:2>\na o b", "(2):(16)"),
        ("s = Sw<3,3,3>\na = s o (8,64):(64,1)\na o <2,8>", "composition(Sw<3,3,3> o (8,64):(64,1), <2,8>)"),
        ("p = 20 + (2,4):(8,1)\np o 4:2", "placed(20, 4:1)"),
        ("c = make_tiled_copy(2, (2,2), (1,2))\ntile_shape(c)", "(2,4)"),
        ("i = identity_1d(2, a, x) * identity_1d(2, b, x)\nfree_variables(i * i)", "(0,0)"),
        (
            "auto a = cute::make_layout(Shape<_2,_4>{});\nb = cute.make_layout(4, stride=2)\n(a,b)",
            "((2,4):(1,2),4:2)",
        ),
        ("宽 ＝ 4\n（宽，2）", "(4,2)"),
    ] {
        let bare = |text: String| text.replace('_', "");
        assert_eq!(bare(last_line(script)), bare(eval(meaning).unwrap().to_string()), "{script}");
    }
    assert_eq!(last_line("n = {2} * 4\n(n,2 * 4)"), "(8,_8)");
    assert!(last_line("a = 4:2\na * 2").starts_with("error: "));
}

#[test]
fn a_keyword_stays_one_where_a_function_expects_it() {
    for (script, meaning) in [
        ("K = 64\nshared_layout((8,K), 16, K)", "shared_layout((8,64), 16, K)"),
        ("A = 4\natom(SM80_16x8x16_F32F16F16F32_TN, A)", "atom(SM80_16x8x16_F32F16F16F32_TN, A)"),
        ("A = 16\natom(Layout_K_SW128_Atom, A)", "atom(Layout_K_SW128_Atom, 16)"),
        ("X = 1\nlocal_tile(8:1, (2,4), (X,0), (1,X))", "local_tile(8:1, (2,4), (1,0), (1,X))"),
        ("lane = 4\nidentity_1d(lane, lane, x)", "identity_1d(4, lane, x)"),
        ("size = (4,8)\nsize(size)", "32"),
    ] {
        assert_eq!(last_line(script), eval(meaning).unwrap().to_string(), "{script}");
    }
}

#[test]
fn the_caret_stands_in_the_line_as_written() {
    let run = piped(&["eval"], "tile = (4,6,8):(2,3,5)\nb = (tile, composition(tile, 6:3), tile)");
    assert!(run.out.contains("error: column 12: composition((4,6,8):(2,3,5), 6:3): "), "{}", run.out);
    assert_eq!(run.err, format!("  b = (tile, composition(tile, 6:3), tile)\n{:13}{}\n", "", "^".repeat(22)));
    assert!(piped(&["eval"], "t = congruent(4,4)\n(1, t)").err.ends_with("\n      ^\n"));
}

#[test]
fn a_refused_line_takes_its_name_s_value_away() {
    let run = piped(&["eval"], "a = 4:2\na = 4:(2,1)\nsize(a)");
    assert_eq!(run.status, 1);
    assert!(
        run.out.ends_with("error: column 6: `a` has no value, since its line is refused\n"),
        "{}",
        run.out
    );
    assert!(last_line(&format!("a = 1{}+ 1\na", " ".repeat(TEXT_LENGTH))).contains("has no value"));
    for word in ["o", "None", "_", "8"] {
        assert!(last_line(&format!("{word} = 4")).contains("choose another name"), "{word}");
    }
}

#[test]
fn long_chains_work_and_long_expansions_are_refused() {
    let chain = format!("a = 8:1\n{}size(a)", "a = get(make_layout(a, a), 0)\n".repeat(300));
    assert_eq!(last_line(&chain), "_8");
    let wide = format!("a = coalesce({:500}8:1)\n({})", "", "a,".repeat(200));
    assert!(last_line(&wide).contains("`a` makes the expression too long"));
}

#[test]
fn an_argument_is_cut_into_statements_only_if_it_has_names() {
    let script = "a = make_layout((4,8),\n    stride=(8,1)) # (\n\nb = Sw<1,0,3> o\n a\nsize(b)";
    assert!(run(&["eval", script]).out.ends_with("b = Sw<1,0,3> o _0 o (_4,_8):(_8,_1)\n_32\n"));
    assert_eq!(run(&["eval", "size\n((4,8))"]).out, "_32\n");
    assert_eq!(crate::json(&["eval", "n = 4"])["name"], "n");
    let attribute = "t = tensor<2x2xf16, #ttg.swizzled_shared<{vec=1, perPhase=1, maxPhase=1, order=[1,0]}>>";
    assert_eq!(last_line(&format!("{attribute}\nis_invertible(t)")), "true");
}

#[test]
fn the_manual_s_script_prints_what_it_says() {
    let (_, rest) = include_str!("../../docs/command.md").split_once("```sh\nlayout eval '").unwrap();
    let (script, rest) = rest.split_once("'\n```\n\n```text\n").unwrap();
    assert_eq!(run(&["eval", script]).out, rest.split_once("```").unwrap().0);
}
