//! Pasted attributes of Triton's and Intel's, and the hardware's view.

use crate::streams::piped;
use crate::{json, run};
use layout_dsl::inspect::{Options, View, from_mlir, hardware_view, show};
use layout_dsl::linear::DynLinear;
use layout_dsl::{Why, eval};

const ALIASES: &str = "\
#blocked = #ttg.blocked<{sizePerThread = [1, 4], threadsPerWarp = [4, 8], warpsPerCTA = [4, 1], order = [1, 0]}>
#loc = loc(\"kernel.py\":1:0)
#mma = #ttg.nvidia_mma<{versionMajor = 2, versionMinor = 0, warpsPerCTA = [2, 2], CGALayout = [[1, 0]], instrShape = [16, 8]}>
#mfma = #ttg.amd_mfma<{version = 3, warpsPerCTA = [2, 2], instrShape = [16, 16, 4], isTransposed = true, elementBitWidth = 64}>
#dpas = #ttig.dpas<{repeatCount = 8, systolicDepth = 8, executionSize = 16, opsPerChan = 2, threadsPerWarp = 16, \
    warpsPerCTA = [4, 2], repCluster = [1, 2], A = [8, 16], B = [16, 32], C = [8, 32]}>
#linear = #ttg.linear<{register = [[1, 0]], lane = [[0, 1], [2, 0]], warp = [], block = []}>
#shared = #ttg.nvmma_shared<{swizzlingByteWidth = 64, transposed = false, elementBitWidth = 8, fp4Padded = true}>
#padded = #ttg.padded_shared<[32:+4] {order = [1, 0], shape = [16, 32]}>
#smem = #ttg.shared_memory
";
const INTEL: &str = "#ttig.subgroup_2d_block<{warpsPerCTA = [2, 1], instrShape = [2, 16], numBlocks=1, order=[1, 0], \
                     kWidth=2, threadsPerWarp=16}>";

const PASTED: &[[&str; 2]] = &[
    ["tensor<64x32x!tt.ptr<f16, 1>, #blocked>", "blocked((1,4),(4,8),(4,1),(1,0),(64,32))"],
    ["#mma", "nvidia_mma(2,(2,2),(16,8),(32,64),((1,0)))"],
    [
        "#ttg.dot_op<{opIdx = 1, parent = #mma, kWidth = 4}>",
        "nvidia_dot_operand(1,4,2,(2,2),(16,8),(32,64),((1,0)))",
    ],
    ["#ttg.dot_op<{opIdx = 0, parent = #blocked}>", "blocked_dot_operand(0,(1,4),(4,8),(4,1),(1,0),(32,64))"],
    ["#mfma", "amd_mfma(3,(2,2),(16,16,4),1,(32,64),(),(),64)"],
    [
        "#ttg.dot_op<{kWidth = 1 : i32, opIdx = 0, parent = #mfma}>",
        "amd_dot_operand(0,1,3,(2,2),(16,16,4),1,(32,64),(),(),64)",
    ],
    ["#dpas", "dpas(8,8,16,2,(4,2),(1,2),16,2,(32,64))"],
    ["#ttg.dot_op<{opIdx = 1, parent = #dpas, kWidth = 2}>", "dpas(8,8,16,2,(4,2),(1,2),16,1,(32,64))"],
    [
        "tensor<8xi32, #ttg.slice<{dim = 0, parent = #blocked}>>",
        "sliced(blocked((1,4),(4,8),(4,1),(1,0),(1,8)),0)",
    ],
    [
        "tensor<8x4xf32, #linear>",
        "linear(register((1,0),(4,0),(0,2)),lane((0,1),(2,0)),warp(),block(),out(dim0(8),dim1(4)))",
    ],
    ["tensor<1x2xf32, #linear>", "linear(register(),lane((0,1),(0,0)),warp(),block(),out(dim0(1),dim1(2)))"],
    ["!ttg.memdesc<3x8x32xi8, #shared, #smem, mutable>", "nvmma_shared(64,8,0,(8,32),(),1)"],
    ["!ttg.memdesc<8x32xi8, #shared, #smem, mutable, 2x16x32>", "nvmma_shared(64,8,0,(16,32),(),1)"],
    [
        "#triton_gpu.shared<{vec = 8, perPhase = 1, maxPhase = 4, order = [0, 1], hasLeadingOffset = false}>",
        "swizzled_shared(8,1,4,(0,1),(32,64))",
    ],
    [
        "!ttg.memdesc<2x2xf16, #ttg.shared_linear<{offset = [[0, 1], [1, 1]]}, alignment = 16>, #smem>",
        "linear(offset((0,1),(1,1)),block(),out(dim0(2),dim1(2)))",
    ],
    [
        "is_injective(\u{a0}#dpas ) # as ＃mma",
        "is_injective(\u{a0}dpas(8,8,16,2,(4,2),(1,2),16,2,(32,64)) ) # as #mma",
    ],
];

#[test]
fn an_attribute_is_a_call() {
    for [pasted, call] in PASTED {
        let notation = from_mlir(&format!("{ALIASES}{pasted}"), Some("32x64")).unwrap().notation;
        assert_eq!(notation.lines().last(), Some(*call), "{pasted}");
        assert!(eval(&notation).is_ok(), "{notation}");
    }
    for text in ["size((4,8)) # tensor<4xf16, #a>", "（4，8）：（8，1）", "tensor<ptr<f16> o 4:1>", "#note"]
    {
        assert_eq!(from_mlir(text, Some("4")).unwrap().notation, text);
    }
}

#[test]
fn intels_attribute_is_read_under_both_prefixes_with_or_without_clusters() {
    let with = |keys: &str| INTEL.replace("instrShape", &format!("{keys}, instrShape"));
    let old = |text: String| text.replace("#ttig", "#triton_intel_gpu");
    let lines = [
        (INTEL.into(), ""),
        (old(INTEL.into()), ""),
        (format!("#mma = {}", with("CTAsPerCGA = [1, 1], CTASplitNum = [1, 1], CTAOrder = [1, 0]")), ""),
        (old(with("CTAsPerCGA = [4, 2], CTASplitNum = [2, 2], CTAOrder = [0, 1]")), ",((1,0),(0,0),(0,1))"),
        (with("CGALayout = [[0, 1]]"), ",((0,1))"),
    ];
    let input: String = lines.iter().map(|(line, _)| format!("{line}\n")).collect();
    let value = |(_, cga): &(_, &str)| {
        format!("{}\n", eval(&format!("subgroup_2d_block((2,1),(2,16),1,(1,0),2,16,(8,32){cga})")).unwrap())
    };
    for shape in ["8,32", "[8, 32]", "tensor<8x32xf16>"] {
        let run = piped(&["eval", "--shape", shape], &input);
        assert_eq!((run.status, run.out), (0, lines.iter().map(value).collect()));
    }
    assert_eq!(run(&["eval", INTEL, "--shape", "8,wide"]).status, 2);
}

#[test]
fn a_refusal_points_at_the_pasted_text() {
    for (old, new, fault, message) in [
        ("kWidth=2, ", "", "#ttig.subgroup_2d_block", "`kWidth` is missing"),
        ("kWidth=2", "kWidth=2, kWidth=2", "kWidth", "is given twice"),
        ("kWidth=2", "kWidth=2, isTransposed = true", "isTransposed", "is no key"),
        ("kWidth=2", "kWidth=2 4", "4", "expected `,` or `}`"),
        ("kWidth=2", "kWidth=3", "#ttig.subgroup_2d_block", "(kWidth = 3): it must be 1, 2 or 4"),
        ("[2, 1]", "[2; 1]", ";", "expected `,` or `]`"),
        ("[2, 1]", "[2, 1], CTAOrder = [1, 0]", "#ttig.subgroup_2d_block", "`CTAsPerCGA` is missing"),
        (
            "[2, 1]",
            "[2, 1], CTAsPerCGA = [2, 1], CTASplitNum = [4, 1], CTAOrder = [1, 0]",
            "#ttig.subgroup_2d_block",
            "a factor of it",
        ),
        ("subgroup_2d_block", "warp", "#ttig.warp", "is none of `blocked`"),
        (INTEL, "#padded", "#ttg.padded_shared", "is none of `blocked`"),
        (INTEL, "tensor<8xf16, #other>", "#other", "is no alias"),
        (INTEL, "#ttg.dot_op<{opIdx = 2, parent = #dpas}>", "#ttg.dot_op", "(opIdx = 2)"),
        (
            INTEL,
            "#ttg.dot_op<{opIdx = 0, parent = #dpas, kWidth = 2}>",
            "#ttig.dpas",
            "(kWidth = 2): it must be 1",
        ),
        (INTEL, "#ttg.slice<{dim = 3, parent = #mma}>", "#ttg.slice", "(dim = 3)"),
        (INTEL, "#a = #ttg.slice<{dim = 0, parent = #a}>\n#a", "#ttg.slice", "17 dims are past the limit"),
        (INTEL, "#a = #a\n#a", "#a", "is no alias"),
    ] {
        let text = format!("{ALIASES}{}", INTEL.replace(old, new));
        let error = from_mlir(&text, Some("8,32")).unwrap_err();
        let columns = error.columns().unwrap();
        let underlined: String = text.chars().skip(columns.start - 1).take(columns.len()).collect();
        assert!(error.to_string().contains(message) && underlined == fault, "{new}: {error} at {underlined}");
    }
    let refused = run(&["show", INTEL]);
    assert!(refused.status == 1 && refused.err.contains("`--shape 128,64`"), "{}", refused.err);
}

#[test]
fn damaged_text_is_refused_or_read_and_never_panics() {
    let (mut refused, mut read) = (0, 0);
    for text in PASTED.iter().map(|row| row[0]).chain([INTEL]) {
        for (at, c) in text.char_indices() {
            let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
            let numbers = ["0", "-1", "4611686018427387904", "99999999999999999999"];
            let others: &[&str] = if c.is_ascii_digit() {
                &numbers[..]
            } else if c.is_alphabetic() {
                &[]
            } else {
                &["", "é"]
            };
            for damaged in others.iter().map(|other| [before, other, after].concat()).chain([before.into()]) {
                match from_mlir(&format!("{ALIASES}{damaged}"), Some("32,64"))
                    .and_then(|done| eval(&done.notation))
                {
                    Ok(_) => read += 1,
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(refused > 1000 && read > 20, "{refused} refused, {read} read");
}

#[test]
fn the_hardware_view_has_a_table_for_each_warp() {
    let layout: DynLinear = from_mlir(INTEL, Some("8,16")).unwrap().notation.parse().unwrap();
    let arguments = ["show", INTEL, "--shape", "8,16", "--view", "hardware"];
    assert_eq!(run(&arguments).out, layout.hardware_view().to_string());
    let cells = &json(&arguments)["cells"];
    for (warp, register, lane) in (0..2 * 4 * 16).map(|cell| (cell / 64, cell / 16 % 4, cell % 16)) {
        let expected = layout.apply(&[register, lane, warp, 0]).to_string();
        assert_eq!(cells[(warp * 4 + register) as usize][lane as usize]["text"], expected);
    }
}

#[test]
fn any_linear_layout_has_a_hardware_view() {
    for (layout, view) in [
        ("linear(warp(1),lane(2))", "Warp0:\n(0), (2)\nWarp1:\n(1), (3)\n"),
        ("to_linear((2,2):(2,1))", "Reading mode1 as register, mode0 as lane.\nWarp0:\n(0), (2)\n(1), (3)\n"),
        (
            "linear(a(),thread(1),b(),c(2))",
            "Reading a as register, thread as lane, b then c as warp.\nWarp0:\n(0), (1)\nWarp1:\n(2), (3)\n",
        ),
        (
            "linear(offset(2),block(1))",
            "Block: 0:\nOffset: 0 -> (0)\nOffset: 1 -> (2)\nBlock: 1:\nOffset: 0 -> (1)\nOffset: 1 -> (3)\n",
        ),
    ] {
        assert_eq!(hardware_view(layout).as_deref(), Ok(view));
    }
    assert_eq!(hardware_view("4:1").unwrap_err().why(), Why::Expected);
    let huge = "block_io_tile(1073741824,1073741824,16)";
    assert_eq!(hardware_view(huge).unwrap_err().why(), Why::ElementLimit);
    assert!(show(huge, &Options::new().view(View::Hardware)).unwrap().is_cropped());
}

#[test]
fn a_type_states_the_width_of_its_elements() {
    let buffer =
        "!ttg.memdesc<8x32xf32, #ttg.swizzled_shared<{vec = 4, perPhase = 1, maxPhase = 8, order = [1, 0]}>>";
    assert!(run(&["show", buffer]).out.contains("of 32 bits"));
    assert!(run(&["show", buffer, "--bits", "8"]).out.contains("of 8 bits"));
}
