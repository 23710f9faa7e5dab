//! The encodings of matrix instructions, against plain arithmetic and against CuTe's tiled MMAs.

use crate::random::inputs;
use layout_dsl::linear::{AmdMfma, Blocked, Dpas, DynLinear, NvidiaMma, NvmmaShared};
use layout_dsl::{DynLayout, Why, eval};
use std::collections::BTreeSet;

fn linear(text: &str) -> DynLinear {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// An atom, its layout of atoms, a side, and the encoding. Triton counts warps along N first, but for wgmma.
const TILED_MMAS: &[[&str; 4]] = &[
    ["SM80_16x8x16_F32F16F16F32_TN", "(2,4):(4,1)", "C", "nvidia_mma(2,(2,4),(16,8),(64,64))"],
    ["SM80_16x8x16_F32F16F16F32_TN", "(2,4):(4,1)", "A", "nvidia_dot_operand(0,2,2,(2,4),(16,8),(64,32))"],
    ["SM80_16x8x16_F32F16F16F32_TN", "(2,4):(4,1)", "B", "nvidia_dot_operand(1,2,2,(2,4),(16,8),(32,64))"],
    ["SM80_16x8x32_S32S8S8S32_TN", "(4,1)", "A", "nvidia_dot_operand(0,4,2,(4,1),(16,8),(128,64))"],
    ["SM89_16x8x32_F32E4M3E4M3F32_TN", "(1,2)", "B", "nvidia_dot_operand(1,4,2,(1,2),(16,8),(64,32))"],
    ["SM80_16x8x8_F32TF32TF32F32_TN", "(2,2):(2,1)", "A", "nvidia_dot_operand(0,1,2,(2,2),(16,8),(32,16))"],
    ["SM80_16x8x8_F32TF32TF32F32_TN", "(2,2):(2,1)", "B", "nvidia_dot_operand(1,1,2,(2,2),(16,8),(16,32))"],
    ["SM80_8x8x4_F64F64F64F64_TN", "(2,2):(2,1)", "C", "nvidia_mma(2,(2,2),(8,8),(32,32))"],
    ["SM80_8x8x4_F64F64F64F64_TN", "(2,2):(2,1)", "A", "nvidia_dot_operand(0,1,2,(2,2),(8,8),(32,8))"],
    ["SM90_64x64x16_F32F16F16_SS", "(2,2)", "C", "nvidia_mma(3,(8,2),(16,64,16),(256,256))"],
    ["SM90_64x128x16_F32F16F16_RS", "(2,1)", "A", "nvidia_dot_operand(0,2,3,(8,1),(16,128,16),(256,32))"],
    ["CDNA1_32x32x8_F32F16F16_MFMA", "(2,2):(2,1)", "C", "amd_mfma(3,(2,2),(32,32,8),0,(128,128))"],
    [
        "CDNA4_16x16x32_F32F16F16_MFMA",
        "(2,2):(2,1)",
        "A",
        "amd_dot_operand(0,8,4,(2,2),(16,16,32),0,(64,64))",
    ],
    [
        "CDNA4_16x16x32_F32F16F16_MFMA",
        "(2,2):(2,1)",
        "B",
        "amd_dot_operand(1,8,4,(2,2),(16,16,32),0,(64,64))",
    ],
    ["CDNA2_16x16x4_F64F64F64_MFMA", "(2,2):(2,1)", "C", "amd_mfma(2,(2,2),(16,16,4),0,(64,64),(),(),64)"],
    ["XE_8x16x32_S32U8U8S32_TT", "(2,2):(2,1)", "A", "dpas(8,8,16,4,(2,2),(1,1),16,0,(64,64))"],
    ["XE_8x16x32_S32U8U8S32_TT", "(2,2):(2,1)", "B", "dpas(8,8,16,4,(2,2),(1,1),16,1,(64,64))"],
    ["XE_8x16x32_S32U8U8S32_TT", "(2,2):(2,1)", "C", "dpas(8,8,16,4,(2,2),(1,1),16,2,(64,64))"],
    ["XE_8x16x8_F32TF32TF32F32_TT", "(2,2):(2,1)", "A", "dpas(8,8,16,1,(2,2),(1,1),16,0,(64,64))"],
    ["XE_8x16x8_F32TF32TF32F32_TT", "(2,2):(2,1)", "B", "dpas(8,8,16,1,(2,2),(1,1),16,1,(64,64))"],
    ["XE_8x16x8_F32TF32TF32F32_TT", "(2,2):(2,1)", "C", "dpas(8,8,16,1,(2,2),(1,1),16,2,(64,64))"],
];

#[test]
fn a_tiled_mma_through_to_linear_is_the_encoding() {
    for [atom, atoms, side, encoding] in TILED_MMAS {
        let encoding = linear(encoding);
        let [(_, rows), (_, columns)] = encoding.out_dims().collect::<Vec<_>>()[..] else { panic!() };
        // CuTe's B is N×K.
        let tile = match *side {
            "B" => format!("({columns},{rows}):({rows},1)"),
            _ => format!("({rows},{columns}):(1,{rows})"),
        };
        let share = |thread: i64| {
            let text = format!("partition_{side}(make_tiled_mma({atom},{atoms}),{tile},{thread})");
            let (start, values) =
                eval(&text).unwrap_or_else(|error| panic!("{text}: {error}")).as_placed().unwrap();
            (start.as_integer().unwrap(), values)
        };
        // A partition repeats along its last mode last, and Triton along it first.
        let registers = linear(&format!("flatten_ins(to_linear(select({:#},0,2,1)))", share(0).1));
        let [lanes, warps] = ["lane", "warp"].map(|dim| encoding.in_size(dim).unwrap());
        let indices = encoding.flatten_outs();
        assert!(
            indices.bases("register").unwrap().eq(registers.bases("mode0").unwrap()),
            "{atom} {side}: {encoding}"
        );
        // Every lane of one warp, and one lane of every warp.
        for thread in (0..lanes).chain((1..warps).map(|warp| warp * lanes + warp % lanes)) {
            assert_eq!(
                indices.apply(&[0, thread % lanes, thread / lanes, 0]),
                [share(thread).0],
                "{atom} {side}"
            );
        }
    }
}

/// The digits of `number`, lowest first. The last takes what is left.
fn digits<const N: usize>(mut number: i64, radices: [i64; N]) -> [i64; N] {
    std::array::from_fn(|place| {
        let digit = if place + 1 == N { number } else { number % radices[place].max(1) };
        number /= radices[place].max(1);
        digit
    })
}

/// Checks a matrix at every input. Coordinates wrap at its edges.
fn holds(layout: DynLinear, place: impl Fn(i64, i64, i64) -> [i64; 2]) {
    let [rows, columns] = ["dim0", "dim1"].map(|dim| layout.out_size(dim).unwrap());
    assert!(layout.is_surjective(), "{layout}");
    for input in inputs(&layout) {
        let [row, column] = place(input[0], input[1], input[2]);
        assert_eq!(layout.apply(&input), [row % rows, column % columns], "{layout} at {input:?}");
    }
}

const SHAPES: [[i64; 2]; 3] = [[8, 2], [32, 128], [128, 32]];

#[test]
fn nvidias_fragments_are_those_of_the_ptx_manual() {
    for ([rows, columns], (version, n)) in
        SHAPES.into_iter().flat_map(|shape| [(2, 8), (3, 16)].map(|v| (shape, v)))
    {
        let instruction = [16, n, 16];
        let mma =
            NvidiaMma { version, warps_per_cta: &[2, 2], instr_shape: &instruction[..version as usize] };
        let warp_at = |warp: i64| if version == 2 { [warp / 2, warp % 2] } else { [warp % 2, warp / 2] };
        holds(mma.fit(&[rows, columns], &[]), |register, lane, warp| {
            let ([pair, half, piece, across, down], [m, w]) =
                (digits(register, [2, 2, n / 8, columns / n / 2, 0]), warp_at(warp));
            [lane / 4 + 8 * half + 16 * m + 32 * down, pair + lane % 4 * 2 + 8 * piece + n * (w + 2 * across)]
        });
        for k in [1, 4] {
            holds(mma.fit_operand(0, k, &[rows, columns], &[]), |register, lane, warp| {
                let [run, half, step, down] = digits(register, [k, 2, (columns / 4 / k).max(2), 0]);
                [lane / 4 + 8 * half + 16 * warp_at(warp)[0] + 32 * down, run + k * (lane % 4 + 4 * step)]
            });
            let b = mma.try_fit_operand(1, k, &[rows, columns], &[]);
            assert_eq!(b.is_ok(), version == 2);
            if let Ok(b) = b {
                holds(b, |register, lane, warp| {
                    let [run, step, across] = digits(register, [k, (rows / 4 / k).max(2), 0]);
                    [run + k * (lane % 4 + 4 * step), lane / 4 + 8 * warp_at(warp)[1] + 16 * across]
                });
            }
        }
    }
}

#[test]
fn an_mfma_deals_runs_round_its_groups_of_lanes() {
    for ([rows, columns], (n, bits)) in
        SHAPES.into_iter().flat_map(|shape| [(32, 32), (16, 32), (16, 64)].map(|n| (shape, n)))
    {
        let (instr_shape, groups, run) = (&[n, n, 8], 64 / n, if bits == 32 { 4 } else { 1 });
        let mfma = AmdMfma {
            version: 3,
            warps_per_cta: &[1, 2],
            instr_shape,
            transposed: false,
            tiles_per_warp: &[2, 1],
            element_bit_width: bits,
        };
        for transposed in [false, true] {
            holds(AmdMfma { transposed, ..mfma }.fit(&[rows, columns], &[]), |register, lane, warp| {
                let [next, turn, across, down] =
                    digits(register, [run, n / groups / run, columns / n / 2, 0]);
                let (dealt, own) = (next + run * (lane / n + groups * turn), lane % n);
                let [row, column] = if transposed { [own, dealt] } else { [dealt, own] };
                [row + n * down, column + n * (warp + 2 * across)]
            });
        }
        holds(mfma.fit_operand(0, 4, &[rows, columns], &[]), |register, lane, _| {
            let [next, turn, down] = digits(register, [4, columns / 4 / groups, 0]);
            [lane % n + n * down, next + 4 * (lane / n + groups * turn)]
        });
        holds(mfma.fit_operand(1, 4, &[rows, columns], &[]), |register, lane, warp| {
            let [next, turn, across] = digits(register, [4, rows / 4 / groups, 0]);
            [next + 4 * (lane / n + groups * turn), lane % n + n * (warp + 2 * across)]
        });
    }
}

const DPAS: Dpas = Dpas {
    repeat_count: 4,
    systolic_depth: 8,
    execution_size: 16,
    ops_per_channel: 2,
    warps_per_cta: &[2, 2],
    rep_cluster: &[2, 2],
    threads_per_warp: 16,
};

#[test]
fn dpas_deals_each_instructions_matrix_in_row_major_order() {
    for ([rows, columns], (ops, lanes)) in
        SHAPES.into_iter().flat_map(|shape| [(1, 32), (2, 16), (4, 32)].map(|n| (shape, n)))
    {
        let (dpas, k) = (Dpas { ops_per_channel: ops, threads_per_warp: lanes, ..DPAS }, 8 * ops);
        holds(dpas.fit(2, &[rows, columns]), |register, lane, warp| {
            let [turn, n, m, across, down] = digits(register, [4 * 16 / lanes, 2, 2, columns / 64, 0]);
            let index = lane + lanes * turn;
            [
                index / 16 + 4 * (m + 2 * (warp / 2) + 4 * down),
                index % 16 + 16 * (n + 2 * (warp % 2) + 4 * across),
            ]
        });
        holds(dpas.fit(0, &[rows, columns]), |register, lane, warp| {
            let pair = (ops / 2).max(1);
            let [next, turn, m, step, down] =
                digits(register, [pair, 4 * k / pair / lanes, 2, columns / k, 0]);
            let index = next + pair * (lane + lanes * turn);
            [index / k + 4 * (m + 2 * (warp / 2) + 4 * down), index % k + k * step]
        });
        holds(dpas.fit(1, &[rows, columns]), |register, lane, warp| {
            let [next, turn, n, step, across] = digits(register, [ops, 8 * 16 / lanes, 2, rows / k, 0]);
            let word = lane + lanes * turn;
            [next + ops * (word / 16) + k * step, word % 16 + 16 * (n + 2 * (warp % 2) + 4 * across)]
        });
    }
}

#[test]
fn block_loads_feed_dpas_with_no_shuffle() {
    let in_one_warp = |layout: DynLinear| layout.sublayout(&["register", "lane"], &["dim0", "dim1"]);
    for (bytes, lanes) in [1, 2, 4].into_iter().flat_map(|bytes| [(bytes, 16), (bytes, 32)]) {
        let ops_per_channel = 4 / bytes;
        let dpas = Dpas {
            repeat_count: 8,
            ops_per_channel,
            warps_per_cta: &[1, 1],
            threads_per_warp: lanes,
            ..DPAS
        };
        let (a, b) = ([16, 32 / bytes], [32 / bytes, 16]);
        // With 32 lanes a plain load parts the bytes that DPAS wants in pairs, so they are loaded as 16 bits.
        let loaded = match (bytes, lanes) {
            (1, 32) => linear(
                "identity_1d(1,register,dim0) * identity_1d(2,register,dim1) * block_load(2,(16,16),1,32)",
            ),
            _ => DynLinear::block_load(bytes, a, 1, lanes),
        };
        assert_eq!(in_one_warp(dpas.fit(0, &a)), loaded);
        let load = if bytes == 4 { DynLinear::block_load } else { DynLinear::block_load_transform };
        assert_eq!(in_one_warp(dpas.fit(1, &[b[0], 32])), load(bytes, b, 2, lanes));
        assert_eq!(
            in_one_warp(Dpas { rep_cluster: &[2, 1], ..dpas }.fit(2, &[16, 16])),
            DynLinear::block_load(4, [16, 16], 1, lanes)
        );
        // A B that is N×K in memory is transposed as words.
        let words = DynLinear::block_load_transpose(4, [16, 8], 1, lanes);
        holds(Dpas { rep_cluster: &[1, 1], ..dpas }.fit(1, &b), |register, lane, _| {
            let at = words.apply(&[register / ops_per_channel, lane]);
            [at[1] * ops_per_channel + register % ops_per_channel, at[0]]
        });
    }
}

#[test]
fn a_batch_comes_after_the_matrix() {
    for (matrix, batched) in [
        ("nvidia_mma(2,(2,2),(16,8),(64,32))", "nvidia_mma(2,(2,2,2),(1,16,8),(8,64,32))"),
        (
            "amd_dot_operand(1,4,3,(2,2),(16,16),0,(64,64))",
            "amd_dot_operand(1,4,3,(2,2,2),(16,16),0,(8,64,64))",
        ),
        ("dpas(8,8,16,2,(2,2),(2,1),16,0,(64,32))", "dpas(8,8,16,2,(2,2,2),(1,2,1),16,0,(8,64,32))"),
    ] {
        let batch = linear("identity_1d(2,warp,batch) * identity_1d(4,register,batch)");
        let expected = (linear(matrix) * batch).transpose_outs(&["batch", "dim0", "dim1"]);
        assert_eq!(
            linear(batched).flatten_outs().reshape_outs(&expected.out_dims().collect::<Vec<_>>()),
            expected
        );
    }
}

/// What each thread holds, over all the blocks.
fn held(layout: &DynLinear) -> Vec<Vec<Vec<i64>>> {
    let outputs: Vec<_> = inputs(layout).iter().map(|input| layout.apply(input).to_vec()).collect();
    outputs.chunks(layout.in_size("register").unwrap() as usize).map(<[_]>::to_vec).collect()
}

#[test]
fn a_slice_holds_each_remaining_coordinate_once() {
    for parent in
        ["blocked((2,1,2),(2,4,1),(1,1,2),(1,2,0),(8,2,8),((0,0,1)))", "nvidia_mma(2,(2,1),(16,8),(16,16))"]
    {
        let parent = linear(parent);
        for dim in 0..parent.out_dims().len() {
            let slices = held(&parent.sliced(dim as i64));
            assert_eq!(slices.len(), held(&parent).len());
            for (whole, mut slice) in held(&parent).into_iter().zip(slices) {
                let expected: BTreeSet<_> =
                    whole.iter().map(|at| [&at[..dim], &at[dim + 1..]].concat()).collect();
                slice.sort();
                assert_eq!(slice, Vec::from_iter(expected));
            }
        }
    }
}

#[test]
fn a_blocked_operand_is_all_that_a_threads_products_need() {
    let blocked = Blocked {
        size_per_thread: &[2, 1],
        threads_per_warp: &[2, 4],
        warps_per_cta: &[2, 2],
        order: &[0, 1],
    };
    let cga: &[&[i64]] = &[&[0, 1], &[1, 0]];
    let products = held(&blocked.fit(&[32, 16], cga));
    for (operand, shape) in [(0, [32, 4]), (1, [4, 16])] {
        let operands = held(&blocked.fit_operand(operand, &shape, cga));
        assert_eq!(operands.len(), products.len());
        for (product, held) in products.iter().zip(operands) {
            let along_k = |at: &Vec<i64>| {
                [0, 1, 2, 3].map(|k| if operand == 0 { vec![at[0], k] } else { vec![k, at[1]] })
            };
            assert_eq!(BTreeSet::from_iter(held), product.iter().flat_map(along_k).collect());
        }
    }
}

#[test]
fn nvmma_shared_memory_is_cutes_atom_tiled_to_the_shape() {
    for (bytes, bits, major) in
        [32, 64, 128].into_iter().flat_map(|bytes| [(bytes, 8, "K"), (bytes, 16, "MN"), (bytes, 32, "K")])
    {
        let transposed = major == "MN";
        let shared = NvmmaShared {
            swizzling_byte_width: bytes,
            element_bit_width: bits,
            transposed,
            fp4_padded: false,
        };
        let (shape, order) = if transposed { ([128, 16], "(1,0)") } else { ([16, 128], "(0,1)") };
        let cute = format!(
            "tile_to_shape(atom(Layout_{major}_SW{bytes}_Atom,{bits}),({},{}),{order})",
            shape[0], shape[1]
        );
        let (cute, layout) = (cute.parse::<DynLayout>().unwrap(), shared.fit(&shape, &[]));
        for (index, offset) in (0..).zip(cute.offsets()) {
            assert_eq!(layout.apply(&[offset, 0]), [index % shape[0], index / shape[0]], "{cute}");
        }
    }
}

#[test]
fn padded_fp4_takes_half_of_each_16_bytes() {
    let bytes =
        NvmmaShared { swizzling_byte_width: 128, element_bit_width: 8, transposed: false, fp4_padded: false };
    let (whole, padded) =
        (bytes.fit(&[16, 256], &[]), NvmmaShared { fp4_padded: true, ..bytes }.fit(&[16, 128], &[]));
    assert_eq!(padded.in_size("offset"), whole.in_size("offset"));
    for input in inputs(&whole) {
        let at = whole.apply(&input);
        assert_eq!(padded.apply(&input), [at[0], at[1] / 16 * 8 + at[1] % 8]);
    }
}

#[test]
fn a_refusal_names_the_parameter() {
    for (text, why, shown) in [
        ("nvidia_mma(1,(2,2),(16,8),(64,64))", Why::ParameterRange, "version = 1"),
        ("nvidia_mma(3,(4,1),(16,24,16),(64,64))", Why::NotAPowerOfTwo, "instrShape = (16,24,16)"),
        ("nvidia_mma(3,(1,4,1),(16,8,16),(2,64,64))", Why::EntryCount, "warpsPerCTA = (1,4,1)"),
        ("nvidia_mma(2,4,(16,8),64)", Why::EntryCount, "warpsPerCTA = (4)"),
        ("nvidia_dot_operand(1,2,3,(4,1),(16,8,16),(64,64))", Why::ParameterValue, "opIdx = 1"),
        ("nvidia_dot_operand(0,0,2,(4,1),(16,8),(64,64))", Why::NotAPowerOfTwo, "kWidth = 0"),
        ("amd_mfma(3,(2,2),(64,4,4),0,(64,64))", Why::MfmaShape, "instrShape = (64,4,4)"),
        ("amd_mfma(3,(2,2),(32,32,8),2,(64,64))", Why::ParameterRange, "isTransposed = 2"),
        ("nvmma_shared(128,16,0,(16,32))", Why::BelowSwizzle, "shape = (16,32)"),
        ("nvmma_shared(128,16,0,(8,64),((1,0)))", Why::BelowSwizzle, "shape = (8,64)"),
        ("nvmma_shared(16,16,0,(16,64))", Why::ParameterRange, "swizzlingByteWidth = 16"),
        ("nvmma_shared(0,16,1,(2,4,8))", Why::ParameterRange, "rank = 3"),
        ("dpas(8,4,16,2,(1,1),(1,1),16,2,(8,16))", Why::ParameterValue, "systolicDepth = 4"),
        ("dpas(8,8,8,2,(1,1),(1,1),8,0,(8,16))", Why::ParameterRange, "threadsPerWarp = 8"),
        ("dpas(1,8,16,1,(1,1),(1,1),16,0,(8,16))", Why::BlockTooSmall, "threadsPerWarp = 16"),
        ("sliced(swizzled_shared(1,1,1,(1,0),(4,4)),0)", Why::NoSuchDim, "register"),
        ("sliced(block_io_tile(2,2,2),2)", Why::ParameterRange, "dim = 2"),
    ] {
        let error = eval(text).unwrap_err();
        assert!(error.why() == why && error.to_string().contains(&format!("({shown}): ")), "{text}: {error}");
    }
}
