//! What people paste from the CuTe DSL, pycute, C++ and its compilers, or type on a Chinese keyboard.

#![deny(warnings)]

use layout_dsl::prelude::*;
use layout_dsl::{Why, eval};

const ROWS: &str = "(4,8):(8,1)";
const SWIZZLED: &str = "Sw<3,3,3> o 0 o (8,64):(64,1)";

#[track_caller]
fn all_read_as(clean: &str, pasted: &[&str]) {
    let meant = eval(clean).unwrap();
    for text in pasted {
        assert_eq!(eval(text).map_err(|error| error.to_string()).as_ref(), Ok(&meant), "{text}");
    }
}

#[test]
fn the_dsl_s_output_and_source() {
    all_read_as(
        SWIZZLED,
        &[
            "S<3,3,3> o 0 o (8,64):(64,1)",
            r#"!cute.composed_layout<"S<3,3,3> o 0 o (8,64):(64,1)">"#,
            r#"!cute.swizzle<"S<3,3,3>"> o !cute.layout<"(8,64):(64,1)">"#,
            "cute.make_composed_layout(cute.make_swizzle(3, 3, 3), 0, cute.make_layout((8, 64), stride=(64, 1)))",
            "ComposedLayout(Swizzle(3,3,3),0,Layout((8, 64),(64, 1)))",
        ],
    );
    all_read_as(
        ROWS,
        &[
            ">>> cutlass.cute.make_layout((4, 8), stride = (8, 1))  # row-major",
            "cute.make_ordered_layout((4, 8), order=(1, 0))",
            "pycute.Layout((4, 8), (8, 1))",
            "'(4,8):(8,1)'",
        ],
    );
    all_read_as("(4,2):(1,4)", &[r#"!cute.layout<"(4,2)">"#, "Layout((4, 2))"]);
    all_read_as("(1,_)", &[r#"!cute.coord<"(1,_)">"#, "(1, None)"]);
    all_read_as("(4):(8)", &["slice((None,0),(4,8):(8,1))"]);
    all_read_as("starting_at((0,0), (4,8):(1@0,1@1))", &["(0,0) o (4,8):(1@0,1@1)"]);
    all_read_as("(2,3):(1,2)", &["(4,8):(1,4) o 0 o (2,3):(1,2)", "(4,8):(1,4) ◦ (2,3):(1,2)"]);
}

#[test]
fn a_blank_in_a_projection_drops_its_mode() {
    let tile = |projection| format!("local_tile(make_layout((8,8,8)), (2,4,2), (1,1,1), {projection})");
    assert_ne!(eval(&tile("(1,X,1)")).unwrap(), eval(&tile("(1,1,1)")).unwrap());
    all_read_as(
        &tile("(1,X,1)"),
        &[&tile("(1,None,1)"), &tile("Step<_1,X,_1>{}"), &tile("cute::tuple<C<1>, cute::Underscore, C<1>>")],
    );
}

#[test]
fn c_plus_plus_and_the_types_in_its_compilers_messages() {
    all_read_as(
        ROWS,
        &[
            "Layout<Shape<_4,_8>, Stride<_8,_1>>{};",
            "make_layout(make_shape(Int<4>{}, _8{}), make_stride(Int<2 * 4>{}, _1{}));",
            "::cute::make_layout(cute::Shape<cute::_4, ::cute::_8>{}, cute::LayoutRight{})",
            "‘const cute::Layout<cute::tuple<cute::C<4>, cute::C<8> >, cute::tuple<cute::C<8>, cute::C<1> > >&’",
            "'const Layout<tuple<C<4>, C<8>>, tuple<C<8>, C<1>>> &'",
            "\"cute::Layout<cute::tuple<cute::_4, cute::C<8UL>>, cute::tuple<cute::Int<8>, const cute::_1 &>>\"",
            "cute::Layout<cute::tuple<cute::C<(int)4>, cute::C<(unsigned long)8>>, cute::tuple<C<8u>, C<1l>>> const&",
            "struct cute::Layout<tuple<constant<int,4>, constant<unsigned long, 8> >, \
                tuple<std::integral_constant<int, 8>, cuda::std::integral_constant<size_t, 1> > >",
        ],
    );
    all_read_as(
        SWIZZLED,
        &[
            "composition(Swizzle<3,3,3>{}, (8,64):(64,1))",
            "cute::ComposedLayout<cute::Swizzle<3, 3, 3>, cute::C<0>, Layout<Shape<_8,_64>, Stride<_64,_1>>>",
            "ComposedLayout<Swizzle<3,4,3>, cute::smem_ptr_flag_bits<16>, Layout<Shape<_8,_64>, Stride<_64,_1>>>",
        ],
    );
    all_read_as("(8,64):(1,8)", &["cute::Layout<cute::tuple<cute::C<8>, cute::C<64> > >"]);
    all_read_as("4:-8", &["cute::Layout<cute::C<4>, cute::C<-8> >"]);
    all_read_as("8:1", &["cute::coalesce((2,4):(1,2))"]);
    all_read_as(
        "<2:2,_>",
        &[
            "cute::tuple<cute::Layout<cute::C<2>, cute::C<2> >, cute::Underscore>",
            "make_tile(Layout<_2,_2>{}, _)",
        ],
    );
    all_read_as(
        "make_identity_layout((4,(2,2)))",
        &[
            "Layout<Shape<_4,Shape<_2,_2>>, Stride<E<0>, Stride<E<1,0>, E<1,1>>>>",
            "Layout<Shape<_4,Shape<_2,_2>>, tuple<ScaledBasis<C<1>, 0>, \
                tuple<ScaledBasis<C<1>, 1, 0>, ScaledBasis<ScaledBasis<C<1>, 1>, 1>>>>",
        ],
    );
}

#[test]
fn comments_semicolons_quotes_and_a_chinese_keyboard() {
    all_read_as(
        ROWS,
        &[
            "make_layout((4,8),(8,1));",
            "(4,8):(8,1); # rows // of 8?",
            "# shape\r(4,8) #then\u{2028}:(8,1)#",
            "`(4,8):(8,1)`",
            "（4，8）：（8，1）",
            "“（４、８）\u{3000}：（８，１）”；　＃ 行优先",
            "\u{202a}cute。make_layout（（4，8），stride＝（8，1））\u{202c}",
        ],
    );
    all_read_as(SWIZZLED, &["Sw《3，3，3》 ｏ 0 ○ （8，64）：（64，1）"]);
    all_read_as("({4},8):(-8,1)", &["(｛4｝,8):(–8,1)", "({4},＿8):(－8,1)", "({4},8):(‑8,1)"]);
}

#[test]
fn a_chain_of_compositions_goes_from_the_left() {
    all_read_as("(2,2):(16,1)", &["(4,8):(8,1) o 8:1 o 4:2", "((4,8):(8,1) o 8:1) o 4:2"]);
    all_read_as("composition(composition((4,8):(8,1), <2,4>), 4:2)", &["(4,8):(8,1) o <2,4> o 4:2"]);
    all_read_as(
        &format!("composition({SWIZZLED}, (4,4))"),
        &[&format!("{SWIZZLED} o (4,4)"), "Sw<3,3,3> o (8,64):(64,1) o (4,4)"],
    );
    assert_eq!(eval(&["4:1"; 5000].join(" o ")).unwrap_err().why(), Why::NestingLimit);
}

#[test]
fn parentheses_group_only_where_no_tiler_can_stand() {
    all_read_as(
        SWIZZLED,
        &[
            "Sw<3,3,3> o ((8,64):(64,1))",
            "(Sw<3,3,3>) o 0 o ((8,64):(64,1))",
            "composition(Sw<3,3,3>, ((8,64):(64,1)))",
        ],
    );
    all_read_as("8:1", &["coalesce(((2,4):(1,2)))"]);
    all_read_as("composition((4,8):(8,1), <2:2>)", &["(4,8):(8,1) o (2:2)"]);
    all_read_as("1", &["rank(((2,4):(1,2)))"]);
    for tiler in ["Sw<3,3,3> o <8:1>", "coalesce(<8:1>)", "coalesce((8:1,))", "(4,8) o 4:2"] {
        assert_eq!(eval(tiler).unwrap_err().why(), Why::NotALayout, "{tiler}");
    }
}

/// Each row has the text, the part of it that is underlined, and words of the advice.
#[test]
fn what_cannot_be_read_gets_advice_at_its_columns() {
    for (text, fault, advice) in [
        ("(?,?):(?,1)", "?", "`{128}`"),
        ("(8,128):(?{div=8},1)", "?", "`{128}`"),
        ("（8，128）：（？，1）", "？", "`{128}`"),
        (r#"!cute.layout<"(?{i64},64):(1,?)">"#, "?", "`{128}`"),
        ("cute::Layout<cute::tuple<int, cute::_8>>", "int", "`{128}`"),
        ("cute::Layout<cute::tuple<_4, const long unsigned int&>>", "int", "`{128}`"),
        ("make_layout(cutlass.Int32(4))", "cutlass.Int32", "`{128}`"),
        ("(4,8):(8,1) // row-major", "//", "`#` before a comment"),
        ("8:64 // 2", "//", "`/` to divide"),
        ("8:64 /* bytes */", "/*", "`#` before a comment"),
        ("blocked([1,1],[1,32],[1,1],[1,0],[1,32])", "[", "a tuple is written `(4,8)`"),
        (r#"!cute.tile<"[4:1;_]">"#, "[", "a tiler `<4:2,_>`"),
        ("【4，8】", "【", "a tuple is written `(4,8)`"),
        ("cute.size(8:1, mode=[0])", "mode=", "`size(L, 0)`"),
        ("make_layout(stride=(8,1), shape=(4,8))", "stride=", "operands in order"),
        ("make_layout((4,8), order=(1,0))", "order=", "operands in order"),
        ("auto a = Layout<_4>{};", "a =", "write the value alone"),
        ("tensor<ptr<f16, gmem, align<16>> o (128,64):(64,1)>", "tensor", "only its layout"),
        (
            "tensor(raw_ptr(0x7f5f81200400: f32, gmem, align<4>) o (4,3):(3,1), data=",
            "raw_ptr",
            "only its layout",
        ),
        (r#"!cute.memref<f16, gmem, "(4,8):(8,1)">"#, "!cute.memref", "only its layout"),
        (
            "cute::Tensor<cute::ViewEngine<cute::gmem_ptr<float*> >, Layout<_4> >",
            "cute::Tensor",
            "only its layout",
        ),
        ("tmem_[32b](0x0000.0000) o (_128,_256):(_65536,_1)", "tmem_", "only the layout after its `o`"),
        ("UMMA::DescriptorIterator o (_1,_4):(_0,_2)", "DescriptorIterator", "only the layout after its `o`"),
        ("counting_iter(0) o _4:_1", "counting_iter", "only the layout after its `o`"),
        ("tAgA: (_4,_8):(_8,_1)", "tAgA:", "only what follows it"),
        ("  TV Layout A : (_4,_8):(_8,_1)", "TV Layout A :", "only what follows it"),
        ("shape: (4,8)", "shape:", "only what follows it"),
        ("布局：(4,8):(8,1)", "布局：", "only what follows it"),
        ("'Tile' (aka 'tuple<C<4>>')", "aka", "only the second"),
        ("SW_3_4_3 o 0 o (8, 64):(64, 1)", "SW_3_4_3", "`Sw<3,4,3>`"),
        ("cute.group_modes((4,8):(8,1), 0, 2)", "cute.group_modes", "`group(layout, begin, end)`"),
        ("make_layout((4,8), GenRowMajor{})", "GenRowMajor", "`LayoutRight` for row-major"),
        ("Shape(4,8)", "Shape", "the tuple alone"),
        ("(4,5):(1,4) o (2,1) o (2,3):(1@1,2@0)", "(2,1)", "`starting_at(c, B)`"),
        ("#ttg.blocked<{sizePerThread = [1, 1]}>", "#ttg.blocked", "`blocked(sizePerThread, "),
        ("#mma = #ttg.nvidia_mma<{versionMajor = 2}>", "#mma", "`linear(register(…)"),
        ("- lane=1 -> (0, 1)", "lane=1 ->", "`linear(lane("),
        ("tensor<128x64xf16, #blocked>", "128x64xf16", "`(128,64)`"),
        ("（4×8）", "×", "`128 * 64`"),
        ("slice((——,0), (4,8):(8,1))", "—", "`-` or `_`"),
        ("\u{fffd}\u{fffd}(\x004\x00", "\u{fffd}", "as UTF-8"),
    ] {
        let error = eval(text).unwrap_err();
        let columns = error.columns().unwrap();
        let underlined: String = text.chars().skip(columns.start - 1).take(columns.len()).collect();
        assert_eq!((error.why(), &*underlined), (Why::WrittenOtherwise, fault), "{text}: {error}");
        assert!(error.to_string().contains(advice), "{text}: {error}");
    }
}

#[test]
fn other_faults_keep_their_columns() {
    for (text, columns, why) in [
        ("（4，8）：（8；1）", 9..10, Why::Expected),
        ("（4，8）：（8，1y）", 10..12, Why::Expected),
        ("\u{feff}（4，8 # ）", 2..3, Why::Unclosed),
        ("cute::coalese(4:1);", 1..14, Why::MisspeltName),
        ("const cute::Layout<Shape<_4,_8>, Stride<_1>>{}", 7..45, Why::NotCongruent),
        ("ComposedLayout<Sw<1,1,1>, 8:1>", 1..31, Why::OperandCount),
        ("C<4,8>", 1..7, Why::OperandCount),
        ("E<1+1>", 3..6, Why::Expected),
        ("4:1; 8:1", 4..5, Why::Expected),
        ("(4,\"8\")", 4..5, Why::Expected),
        ("m:1", 1..2, Why::Expected),
        ("# nothing", 1..2, Why::Expected),
    ] {
        let error = eval(text).unwrap_err();
        assert_eq!((error.columns(), error.why()), (Some(columns), why), "{text}: {error}");
    }
}

#[test]
fn any_word_can_name_a_dim() {
    for name in ["None", "Underscore", "Layout", "make_shape", "Swizzle", "int", "const", "cute", "tensor"] {
        let printed = format!("linear({name}(1,2),out({name}(4)))");
        assert_eq!(eval(&format!("identity_1d(4, {name}, {name})")).unwrap().to_string(), printed);
        all_read_as(&printed, &[&format!("sublayout({printed}, ({name}), ({name}));")]);
    }
}

#[test]
fn the_macros_read_the_same() {
    let rows = layout!((4,8):(8,1));
    assert_eq!(layout!(Layout<Shape<_4,_8>, Stride<_8,_1>>{};), rows);
    assert_eq!(layout!(make_layout(make_shape(Int<4>{}, _8{}), cute::LayoutRight{})), rows);
    assert_eq!(
        layout!(const cute::Layout<cute::tuple<cute::C<4UL>, cute::_8>, cute::tuple<constant<int,8>, C<(int)1>>>&),
        rows
    );
    assert_eq!(layout!(cute.make_layout((4, 8), stride = (8, 1))), rows);
    assert_eq!(layout!(!cute.layout<"(4,8):(8,1)">), rows);
    let _: Layout!("cute::Layout<cute::tuple<cute::_4, cute::C<8>>, Stride<_8,_1>>") = rows;
    let _: Layout!(cute::coalesce((2,4):(1,2))) = layout!(cute::coalesce((2,4):(1,2)));

    let swizzled = layout!(Sw<3,3,3> o (8,64):(64,1));
    assert_eq!(layout!(S<3,3,3> o 0 o (8,64):(64,1)), swizzled);
    assert_eq!(layout!(Sw<3,3,3> o ((8,64):(64,1))), swizzled);
    let _: Layout!(composition(Swizzle<3,3,3>{}, (8,64):(64,1))) = swizzled;

    assert_eq!(layout!("slice((None,0),(4,8):(8,1))"), layout!((4):(8)));
    assert_eq!(layout!((0,0) o (4,8):(1@0,1@1)), layout!(starting_at((0,0), (4,8):(1@0,1@1))));
    assert_eq!(layout!(rows o 8:1 o 4:2), layout!((2,2):(16,1)));

    const BM: usize = 4;
    let k = 8u32;
    assert_eq!(layout!(make_layout(make_shape(Int<BM>{}, k), stride=(k, _1{}))), layout!((4,k):(k,1)));
    assert_eq!(layout!(Sw < 3, 3, 3 > o(rows)), layout!(Sw<3,3,3> o rows));
}

#[test]
#[allow(non_upper_case_globals)]
fn a_user_s_own_names_stay_the_user_s() {
    mod cute {
        pub const BM: usize = 4;
        pub type C<T> = T;

        pub fn size(n: u32) -> u32 {
            n + 1
        }
    }
    struct Problem {
        m: u32,
    }
    type S<T> = T;
    const S: usize = 2;
    const None: u32 = 3;
    let (cute, int) = (Problem { m: 6 }, 7u32);
    let own: Layout!((4, cute::C<u32>, S<u32>, S, u32, u32):(0, 0, 0, 0, 0, 0)) =
        layout!((cute::BM, cute::size(4), cute.m, S, None, int):(0, 0, 0, 0, 0, 0));
    assert_eq!(own.shape().to_string(), "(_4,5,6,_2,3,7)");
}
