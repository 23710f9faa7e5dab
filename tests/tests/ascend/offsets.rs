use crate::*;
use layout_dsl::validate::check_injective;

/// Where `(i, j)` lies in `rows` × `columns` of row-major fractals that are `width` wide.
fn z_fractals(by_rows: bool, width: i64, [rows, columns]: [i64; 2], [i, j]: [i64; 2]) -> i64 {
    let fractal = match by_rows {
        true => i / 16 * (round_up(columns, width) / width) + j / width,
        false => j / width * (round_up(rows, 16) / 16) + i / 16,
    };
    (fractal * 16 + i % 16) * width + j % width
}

fn expected(tag: &str, line: i64, [r, c]: [i64; 2], [i, j]: [i64; 2]) -> i64 {
    let per_byte = (line / 32).max(1);
    match tag {
        "RowMajor" => i * round_up(c, per_byte) + j,
        "ColumnMajor" => j * round_up(r, per_byte) + i,
        "zN" => z_fractals(false, line, [r, c], [i, j]),
        "zZ" => z_fractals(true, line, [r, c], [i, j]),
        // The n tags are the transposes.
        "nZ" => expected("zN", line, [c, r], [j, i]),
        "nN" => expected("zZ", line, [c, r], [j, i]),
        "L0C" => expected("zN", 16, [r, c], [i, j]),
        "Weight4BitnZ" => expected("nZ", 32, [r, c], [i, j]),
        "zNUnAlign" => (j / line * r + i) * line + j % line,
        _ => unreachable!("{tag}"),
    }
}

/// Checks the origin, each offset of the padded shape, and that no two are equal.
fn check(text: &str, extents: [i64; 2], offset: impl Fn([i64; 2]) -> i64) {
    let layout = parse(text);
    assert_eq!(origin(&layout), extents, "{text}");
    let rows = layout.extent(0);
    let mut offsets: Vec<_> = layout.offsets().collect();
    for (index, &found) in (0..).zip(&offsets) {
        assert_eq!(found, offset([index % rows, index / rows]), "{text} at {index}");
    }
    offsets.sort_unstable();
    assert!(offsets.windows(2).all(|pair| pair[0] < pair[1]), "{text}");
    assert_eq!(parse(&format!("{layout:#}")), layout, "{text}");
}

#[test]
fn matrices() {
    let mut random = Random(1);
    for tag in MATRIX_TAGS {
        for bits in BITS.repeat(6) {
            let (r, c) = (random.below(100), random.below(100));
            let text = format!("ascend({tag},{bits},{},{})", random.leaf(r), random.leaf(c));
            check(&text, [r, c], |at| expected(tag, 256 / bits, [r, c], at));
        }
    }
}

#[test]
fn a_vector_ignores_its_rows() {
    for rows in ["7", "{-1}", "_"] {
        assert_eq!(parse(&format!("ascend(Vector,16,{rows},{{9}})")), parse("({9}):(1)"));
    }
}

#[test]
fn scales() {
    let mut random = Random(2);
    for _ in 0..300 {
        let (tag, side) = (random.pick(&["RowMajor", "ColumnMajor", "zZ", "nN"]), random.pick(&["A", "B"]));
        let (r, c) = (random.below(40), random.below(40));
        let text = format!("mx_scale({tag},{side},{},{})", random.leaf(r), random.leaf(c));
        check(&text, [r, c], |[i, j]| match (tag, side) {
            ("RowMajor", "A") => i * round_up(c, 2) + j,
            ("ColumnMajor", "A") => (j / 2 * r + i) * 2 + j % 2,
            ("RowMajor", "B") => (i / 2 * c + j) * 2 + i % 2,
            ("ColumnMajor", "B") => j * round_up(r, 2) + i,
            _ => expected(tag, 2, [r, c], [i, j]),
        });
    }
}

#[test]
fn convolutions_are_dense_with_the_last_mode_fastest() {
    let mut random = Random(3);
    for _ in 0..300 {
        let bits = random.pick(&BITS);
        let [a, b, c, d] = [4, 4, 4, 40].map(|end| 1 + random.below(end));
        let (call, padded) =
            random.pick(&[("fmap(#,", d), ("filter(#,GM,", d), ("filter(#,L1,", round_up(d, 16))]);
        let text = call.replace('#', &bits.to_string()) + &random.tuple(&[a, b, c, d])[1..];
        let layout = parse(&text);
        let shape = [a, b, c, padded, 256 / bits];
        assert_eq!(layout.shape().to_integers().unwrap(), shape, "{text}");
        assert_eq!(origin(&layout), [a, b, c, d, 256 / bits], "{text}");
        let at = shape.map(|extent| random.below(extent));
        let offset = at.iter().zip(shape).fold(0, |offset, (index, extent)| offset * extent + index);
        assert_eq!(layout.at(at), offset, "{text}");
        assert_eq!(layout.cosize(), layout.size(), "{text}");
    }
}

#[test]
fn a_batch_repeats_the_matrix() {
    let mut random = Random(4);
    for _ in 0..200 {
        let (matrix, [r, c]) = random.matrix();
        let (n, pitch) = (1 + random.below(5), matrix.cosize() + random.below(9));
        let batch = matrix.batched(value(&random.leaf(n)), value(&random.leaf(pitch)));
        assert_eq!(origin(&batch), [n, r, c]);
        let [b, i, j] = [n, r, c].map(|extent| random.below(extent));
        assert_eq!(batch.at((b, i, j)), b * pitch + matrix.at((i, j)), "{batch:#}");
        assert_eq!(origin(&batch.slice((b, layout_dsl::Wild, layout_dsl::Wild))), [r, c]);
        assert_eq!(check_injective(&batch), Ok(()));
    }
}
