//! Text as people paste it, and text that is malformed.

use layout_dsl::{DynLayout, Why, eval};

#[test]
fn pasted_text_reads_like_clean_text() {
    let clean: DynLayout = "Sw<3,3,3> o 0 o (8,1024):(1024,-0)".parse().unwrap();
    let pasted = [
        "Sw<3,3,3> o _0 o (_8,_1024):(_1024,_0)",
        "  Sw < 3 , 3 , 3 >  o  0  o  ( 8 , 1024 ) : ( 1024 , 0 )\t",
        "\u{feff}Sw<3,3,3>\u{a0}o\u{a0}(8,\u{202f}1024):(1024,\u{200b}0)\r\n",
        "Swizzle<3,3,3,> ∘ 0 ∘ (8,1_024,):(0x400,0,)",
        "Sw<3,3,3>∘(8,\r\n 1024):(1024,−0)",
        "composition(Swizzle<_3,_3,_3>, (8,1024):(1024,_-0),)",
    ];
    for text in pasted {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text:?}");
    }
}

#[test]
fn what_is_printed_reads_back() {
    for text in [
        "slice_and_offset((_,1,(_,2)), (2,4,(4,8)):(8,4,(1,8)))",
        "slice_and_offset((_,1), (4,8):(1,4))",
        "slice_and_offset((1,1), (4,8):(1,4))",
        "local_tile((8,8):(-8,1), (2,4), (1,0))",
        "local_tile(Sw<1,1,2> o (8,8):(8,1), (2,4), (1,1))",
        "local_tile(make_identity_layout((8,8)), (2,4), (1,1))",
        "local_tile(starting_at((0,0), make_identity_layout((8,8))), (2,4), (1,1))",
        "local_tile(ascend(zN,16,100,70), (16,16), (1,1))",
        "starting_at((32,(8,-1)), 4:1@0@1)",
        "ascend(zN,16,100,70)",
        "copy_atom(SM75_U32x4_LDSM_N, 16)",
        "ByteSw<3,4,3>",
        "<4:2,_,(2,2)>",
        "blocked((1,1),(4,8),(1,1),(1,0),(4,8))",
    ] {
        let value = eval(text).unwrap();
        assert_eq!(eval(&format!("{value:#}")).as_ref(), Ok(&value), "{text}");
        assert_eq!(eval(&value.to_string()).map(|read| read.to_string()), Ok(value.to_string()), "{text}");
    }
    let line = eval("slice_and_offset(_, {4}:1)").unwrap();
    assert_eq!(eval(&format!("{line:#}")), Ok(line));
}

#[test]
fn a_printed_plus_and_cute_s_pointers_have_their_meaning() {
    for (pasted, meant) in [
        ("20 + (_2,_4):(_8,_1)", "placed(20, (2,4):(8,1))"),
        ("offsets(20 + (2):(8))", "offsets(placed(20, 2:8))"),
        ("(32,8) + (_4,_4):(_1@0,_1@1)", "starting_at((32,8), (4,4):(1@0,1@1))"),
        ("ArithTuple(_0,8) o (_4,_4):(_1@0,_1@1)", "starting_at((0,8), (4,4):(1@0,1@1))"),
        ("Sw<3,4,3> o smem_ptr[16b](unset) o (_8,_64):(_64,_1)", "atom(Layout_K_SW128_Atom, 16)"),
        ("Sw<2,4,3> o smem_ptr[8b](unset) o (_64,_8):(_1,_64)", "atom(Layout_MN_SW64_Atom, 8)"),
        ("Sw<0,4,3> o smem_ptr[32b](unset) o (_8,_4):(_4,_1)", "(8,4):(4,1)"),
        ("(64 + 8, 2):(1, 64 + 8)", "(72,2):(1,72)"),
        ("{8} + 4:1", "{12}:1"),
        ("8 + 2 * 2:1", "12:1"),
        ("8 + (4):1", "12:1"),
    ] {
        assert_eq!(eval(pasted), Ok(eval(meant).unwrap()), "{pasted}");
    }
}

#[test]
fn a_refusal_says_what_to_write() {
    let printed = |text| eval(text).unwrap().to_string();
    for (text, advice) in [
        ("8 + _4:_1", "`placed(a, n:d)`"),
        ("0 + 3 + _4:_1", "`placed(a, n:d)`"),
        (&printed("make_tiled_copy(8, (32,4), (1,8))"), "`make_tiled_copy(atom, threads, values)`"),
        (&printed("make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN)"), "`make_tiled_mma(atom, atoms, tile)`"),
        ("gmem_ptr[32b](0x7f00) o (_4,_8):(_8,_1)", "only the layout after its `o`"),
        ("Sw<3,4,3>_smem_ptr[16b](0x7f00) o (_8,_64):(_64,_1)", "`in_elements(ByteSw<…>, bits) o`"),
        ("smem_ptr[16b](unset) o 4:1", "between a swizzle and a layout"),
        ("Sw<3,4,3> o smem_ptr[16b](unset)", "between a swizzle and a layout"),
        ("ArithTuple(0,0)", "before `o` and a layout"),
        ("size<0>((4,8):(8,1))", "`size(L, 0)`"),
        ("layout<1>((4,8):(8,1))", "`get(L, 1)`"),
        ("size(Layout)", "`shape:stride`"),
        ("compose((4,8):(8,1), 4:2)", "`composition`"),
        ("invert(4:1)", "`right_inverse`"),
        ("make_tiled_copy(SM75_U32x4_LDSM_N, (32,4), (1,8))", "`copy_atom(NAME, bits)`"),
        ("partition_A(SM80_16x8x16_F32F16F16F32_TN, (16,16):(1,16), 0)", "`make_tiled_mma(NAME)`"),
        ("tile_to_shape(Layout_K_SW128_Atom, (128,64))", "`atom(NAME, bits)`"),
        ("fragment((4,8))", "`make_fragment_like`"),
    ] {
        let error = eval(text).unwrap_err();
        assert_eq!(error.why(), Why::WrittenOtherwise, "{text}: {error}");
        assert!(error.to_string().contains(advice), "{text}: {error}");
    }
}

#[test]
fn a_misplaced_operand_gets_the_true_reason() {
    for (text, why) in [
        ("slice((4,8):(8,1), (_,1))", Why::CoordinateFirst),
        ("slice_and_offset((4,8):(8,1), (_,1))", Why::CoordinateFirst),
        ("crd2idx((4,8):(8,1), 3)", Why::CoordinateFirst),
        ("starting_at(4:1@0, (1))", Why::CoordinateFirst),
        ("20 + (2,4):(8,1)", Why::HasOffset),
        ("cosize(20 + (2,4):(8,1))", Why::HasOffset),
        ("slice((_,1), 20 + (2,4):(8,1))", Why::HasOffset),
        ("local_tile(placed(9223372036854775800, 4:1), 2, 4)", Why::Overflow),
        ("coalesce(local_tile((8,8):(8,1), (2,4), (1,1)))", Why::HasOffset),
        ("get(20 + (2,4):(8,1), 0)", Why::HasOffset),
        ("3 + Sw<1,1,2> o 0 o (2,4):(8,1)", Why::Swizzled),
        ("placed((1,2), 4:1)", Why::MixedStrides),
        ("placed(_, 4:1)", Why::NotAnInteger),
        ("offsets(placed(9223372036854775807, 4:1))", Why::Overflow),
    ] {
        assert_eq!(text.parse::<DynLayout>().map_err(|error| error.why()), Err(why), "{text}");
    }
}

#[test]
fn malformed_text_gets_the_column_of_its_fault() {
    let cases = [
        ("", 1),
        ("(4,8", 1),
        ("(4,8))", 6),
        ("(4,,8)", 4),
        ("(4 8)", 4),
        ("4:", 3),
        ("4:1:1", 4),
        ("\u{a0}∘ 4", 4),
        ("(4,8):(1,4x)", 10),
        ("{4", 1),
        ("9223372036854775808", 1),
        ("size(4:1, ²)", 11),
        ("coalesse(4:1)", 1),
        ("append(4:1)", 1),
        ("(1, complement(4:-1))", 5),
    ];
    for (text, column) in cases {
        let error = eval(text).unwrap_err();
        assert_eq!(error.columns().map(|columns| columns.start), Some(column), "{text:?}: {error}");
    }
}

#[test]
fn every_prefix_and_suffix_is_read_or_refused() {
    let text = "offsets(local_tile(Sw<1,1,2> ∘ _0 o (8,{4}):(4,-1+2), <2:1,(1*2)>, ({1},_), (1,1)))";
    let cuts = || text.char_indices().map(|(at, _)| at).skip(1);
    assert!(eval(&text.replace("(1*2)", "2")).is_ok());
    for part in cuts().flat_map(|at| [&text[..at], &text[at..]]) {
        let Err(error) = eval(part) else {
            assert_eq!(part, &text["offsets".len()..]);
            continue;
        };
        assert!(error.columns().unwrap().start <= part.chars().count() + 1, "{part}: {error}");
    }
}

#[test]
fn a_tile_is_measured_as_its_layout_is() {
    for function in ["size", "rank", "depth", "shape", "stride", "product_each", "origin_shape"] {
        let of = |operand: &str| eval(&format!("{function}({operand})")).unwrap().to_string();
        assert_eq!(of("20 + ((2,3),4):((8,16),1)"), of("((2,3),4):((8,16),1)"), "{function}");
    }
    let inner = "local_tile(local_tile(ascend(zN,16,50,20), (32,16), (1,1)), (16,16), (1,0))";
    assert_eq!(eval(&format!("origin_shape({inner})")).unwrap().to_string(), "(_2,_4)");
}
