use crate::*;
use layout_dsl::ascend::{Ascend, ColumnMajor, StridedMatrix, nZ, zN};
use layout_dsl::element::{F16, U4};
use layout_dsl::{Why, prelude::*};

/// A tag and a width, the rows and columns of its fractal, and whether those follow along the rows.
const FRACTALS: [(&str, i64, [i64; 2], bool); 6] = [
    ("zN", 64, [16, 4], false),
    ("zZ", 32, [16, 8], true),
    ("nZ", 64, [4, 16], true),
    ("nN", 32, [8, 16], false),
    ("L0C", 8, [16, 16], false),
    ("Weight4BitnZ", 8, [32, 16], true),
];

/// Checks a matrix of dense blocks against the places that `strides` give them. It must be refused
/// exactly if they overlap, or if both their rows and their columns interleave.
fn check(text: &str, dense: &DynLayout, block: [i64; 2], strides: [i64; 2]) -> bool {
    let [down, across] = [0, 1].map(|mode| dense.extent(mode) / block[mode].max(1));
    let size = block[0] * block[1];
    let start = |i: i64, j: i64| i * strides[0] + j * strides[1];
    let by_columns: Vec<_> = (0..down * across).map(|n| start(n % down, n / down)).collect();
    let by_rows: Vec<_> = (0..down * across).map(|n| start(n / across, n % across)).collect();
    let are_apart = [by_columns, by_rows].iter().any(|all| all.windows(2).all(|two| two[0] + size <= two[1]));
    match text.parse::<DynLayout>() {
        Err(error) => assert!(!are_apart && error.why() == Why::StrideTooShort, "{text}: {error}"),
        Ok(layout) => {
            assert!(are_apart, "{text}");
            assert_eq!((layout.shape(), origin(&layout)), (dense.shape(), origin(dense)), "{text}");
            let (rows, inside) = (dense.extent(0), dense.offsets().collect::<Vec<_>>());
            for (n, offset) in (0..).zip(layout.offsets()) {
                let (i, j) = (n % rows, n / rows);
                let within = inside[(i % block[0] + j % block[1] * rows) as usize];
                assert_eq!(offset, start(i / block[0], j / block[1]) + within, "{text} at ({i},{j})");
            }
        }
    }
    are_apart
}

#[test]
fn lines_lie_a_leading_dimension_apart() {
    let mut random = Random(20);
    for [r, c, ld] in (0..4 * 4 * 6).map(|n| [n % 4, n / 4 % 4, n / 16]) {
        for (tag, strides) in [("RowMajor", [ld, 1]), ("ColumnMajor", [1, ld])] {
            let operands = format!("{tag},16,{},{}", random.leaf(r), random.leaf(c));
            let text = format!("ascend_strided({operands},{})", random.leaf(ld));
            check(&text, &parse(&format!("ascend({operands})")), [1, 1], strides);
        }
    }
    assert!(parse("ascend_strided(Vector,4,_,{3},5)").offsets().eq([0, 5, 10]));
}

#[test]
fn fractals_lie_at_their_strides() {
    let (mut random, mut answered) = (Random(21), 0);
    for _ in 0..600 {
        let [r, c] = [0; 2].map(|_| random.below(50));
        let (tag, bits, block, by_rows) = match random.below(7) {
            0 => ("zNUnAlign", 16, [r, 16], false),
            _ => random.pick(&FRACTALS),
        };
        let size = block[0] * block[1];
        let mut strides = [0; 2].map(|_| (size * random.below(6) + random.pick(&[-1, 0, 0, 1])).max(0));
        let given = if random.below(2) == 0 {
            random.tuple(&strides)
        } else {
            strides[usize::from(by_rows)] = size;
            random.leaf(strides[usize::from(!by_rows)])
        };
        let operands = format!("{tag},{bits},{},{}", random.leaf(r), random.leaf(c));
        let dense = parse(&format!("ascend({operands})"));
        answered += i32::from(check(&format!("ascend_strided({operands},{given})"), &dense, block, strides));
    }
    assert!((200..500).contains(&answered), "{answered}");
}

#[test]
fn a_leading_dimension_keeps_the_tag() {
    for tag in MATRIX_TAGS {
        let text = format!("is_layout({tag},16,ascend_strided({tag},16,{{40}},{{50}},{{4096}}))");
        assert_eq!(value(&text).to_string(), "true", "{text}");
    }
    const { assert!(Ascend::<F16>::is_layout::<zN, StridedMatrix<F16, zN, u32, u32, u32>>()) };
}

#[test]
fn each_form_gives_the_same_answer_or_refusal() {
    let run_time = |n: u32| DynValue::run_time(n.into());
    for [r, c, ld] in [[100u32, 70, 1792], [100, 70, 1791], [100, 16, 0], [0, 70, 2], [7, 3, 8], [7, 3, 6]] {
        let [x, y, z] = [r, c, ld].map(run_time);
        let typed = Ascend::<F16>::try_strided(zN, r, c, ld);
        assert_eq!(typed.map(DynLayout::from), DynLayout::ascend_strided(zN, 16, &x, &y, &z));
        if let Ok(typed) = typed {
            assert_eq!(typed, layout!(ascend_strided(zN, 16, r, c, ld)));
        }
        let typed = Ascend::<U4>::try_strided(ColumnMajor, r, c, ld).map(DynLayout::from);
        assert_eq!(typed, DynLayout::ascend_strided(ColumnMajor, 4, &x, &y, &z));
        let typed = Ascend::<F16>::try_strided(nZ, r, c, (ld, Const::<288>)).map(DynLayout::from);
        assert_eq!(typed, DynLayout::ascend_strided(nZ, 16, &x, &y, (&z, 288)));
    }
}

#[test]
fn a_refusal_says_what_is_wrong_with_the_stride() {
    for (operands, why, numbers) in [
        ("RowMajor,16,100,70,69", Why::StrideTooShort, [69, 70]),
        ("zN,16,100,70,(255,4096)", Why::StrideTooShort, [255, 256]),
        ("zN,16,100,70,(512,2048)", Why::StrideTooShort, [2048, 3328]),
        ("RowMajor,4,3,7,7", Why::HalfByteStride, [7, 0]),
        ("nZ,4,70,70,(8192,1025)", Why::HalfByteStride, [1025, 0]),
        ("RowMajor,16,1,7,{-7}", Why::StrideNotPositive, [-7, 0]),
        ("Vector,16,1,7,0", Why::NotPositive, [0, 0]),
        ("RowMajor,16,3,7,(8,1)", Why::NotFractalStrides, [0, 0]),
        ("zN,16,3,7,(256,256,256)", Why::NotFractalStrides, [0, 0]),
        ("zN,16,3,7,(256,_)", Why::NotAnInteger, [0, 0]),
        ("zN,16,3,7,1@0", Why::NotAnInteger, [0, 0]),
        ("A,16,3,7,8", Why::NotATag, [0, 0]),
    ] {
        let error = eval(&format!("ascend_strided({operands})")).expect_err(operands);
        assert_eq!((error.why(), error.numbers()), (why, numbers), "{error}");
    }
    let error = eval("ascend_strided(zN,16,100,70,{4611686018427387904})").unwrap_err();
    assert_eq!(error.why(), Why::Overflow);
}
