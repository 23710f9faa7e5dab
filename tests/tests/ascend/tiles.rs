use crate::*;

fn tile(random: &mut Random, layout: &DynLayout, extent: [i64; 2], start: [i64; 2]) -> DynLayout {
    layout.tile_layout(value(&random.tuple(&extent)), value(&random.tuple(&start)))
}

#[test]
fn the_origin_of_a_tile_of_a_tile_counts_the_elements_inside_all_three() {
    let mut random = Random(5);
    for _ in 0..500 {
        let (matrix, extents) = random.matrix();
        let [outer, outer_start, inner, inner_start] =
            [90, 120, 50, 60].map(|end| [random.below(end), random.below(end)]);
        let first = tile(&mut random, &matrix, outer, outer_start);
        let second = tile(&mut random, &first, inner, inner_start);
        let count = |m: usize| {
            let within_outer = (0..inner[m]).map(|x| x + inner_start[m]).filter(|&x| x < outer[m]);
            within_outer.filter(|x| x + outer_start[m] < extents[m]).count() as i64
        };
        assert_eq!(origin(&second), [count(0), count(1)], "{second:#}");
        assert_eq!(second.stride(), matrix.stride());
        assert_eq!(second.shape().to_integers(), matrix.tile_layout(inner, (0, 0)).shape().to_integers());
        assert!(second.extent(0) >= inner[0] && second.extent(1) >= inner[1]);
    }
}

#[test]
fn offsets_add_up_for_tiles_that_start_on_fractals() {
    let mut random = Random(6);
    for _ in 0..500 {
        let (matrix, _) = random.matrix();
        let inner = |m: usize| if matrix.depth() == 2 { matrix.get((m, 0)).size() } else { 1 };
        let [p, q] = [(); 2].map(|()| [0, 1].map(|m| inner(m) * random.below(4)));
        let first = tile(&mut random, &matrix, [200, 200], p);
        let second = tile(&mut random, &first, [40, 70], q);
        let x = [random.below(40), random.below(70)];
        let whole = matrix.at([0, 1].map(|m| p[m] + q[m] + x[m]));
        assert_eq!(matrix.at(p) + first.at(q) + second.at(x), whole, "{matrix:#}");
    }
}

/// Unlike `tile_layout`, it gives a base offset.
#[test]
fn local_tile_is_right_or_refused() {
    let mut random = Random(7);
    let (mut answered, mut refused) = (0, 0);
    for _ in 0..1500 {
        let (matrix, extents) = random.matrix();
        let tiler = [(); 2].map(|()| random.pick(&[1, 4, 8, 12, 16, 24, 32, 48, 64, 64]));
        let which = [0, 1].map(|m| random.below(round_up(extents[m], tiler[m]) / tiler[m]));
        let Ok((base, tile)) = matrix.try_local_tile(tiler, value(&random.tuple(&which))) else {
            refused += 1;
            continue;
        };
        answered += 1;
        let start = [0, 1].map(|m| which[m] * tiler[m]);
        let valid = origin(&matrix.tile_layout(tiler, start));
        if matrix != matrix.with_origin(layout_dsl::Wild) {
            assert_eq!(origin(&tile), valid, "{matrix:#}");
        }
        for x in [[valid[0] - 1, valid[1] - 1], [random.below(valid[0]), random.below(valid[1])]] {
            let offset = base.as_integer().unwrap() + tile.at(x);
            assert_eq!(offset, matrix.at([start[0] + x[0], start[1] + x[1]]), "{matrix:#} by {tiler:?}");
        }
    }
    assert!(answered > 500 && refused > 100, "{answered} answered and {refused} refused");
}

/// Each element of the data lies in the origin of exactly one tile, and nothing else does.
#[test]
fn cropped_tiles_hold_the_data_of_every_format() {
    let tags =
        ["Vector", "RowMajor", "ColumnMajor", "zN", "nZ", "zZ", "nN", "L0C", "Weight4BitnZ", "zNUnAlign"];
    let mut formats = tags.map(|tag| format!("ascend({tag}, 16, #, #)")).to_vec();
    for (tag, side) in ["RowMajor", "ColumnMajor", "zZ", "nN"].iter().flat_map(|tag| [(tag, "A"), (tag, "B")])
    {
        formats.push(format!("mx_scale({tag}, {side}, #, #)"));
    }
    formats.extend(
        ["fmap(16, 1, 1, 1, #)", "filter(16, GM, 1, 1, 1, #)", "filter(16, L1, 1, 1, 1, #)"]
            .map(String::from),
    );
    formats.push("batched(ascend(zN, 16, #, 16), 2, 4096)".into());
    for (format, extent) in
        formats.iter().flat_map(|format| ["48", "{48}", "35"].map(|extent| (format, extent)))
    {
        let whole: DynLayout = format.replace('#', extent).parse().unwrap();
        let tiler: Vec<_> =
            origin(&whole).iter().map(|&extent| if extent > 32 { 32 } else { extent }).collect();
        let counts: Vec<_> = origin(&whole).iter().map(|&extent| if extent > 32 { 3 } else { 1 }).collect();
        let data = |base: i64, layout: &DynLayout| -> Vec<i64> {
            coordinates(&origin(layout)).iter().map(|at| base + layout.at(at)).collect()
        };
        let (mut expected, mut found) = (data(0, &whole), Vec::new());
        for which in coordinates(&counts) {
            let (base, tile) = whole.cropped_tile(&tiler, &which);
            found.extend(data(base.as_integer().unwrap(), &tile));
        }
        expected.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, expected, "{format} of {extent}");
    }
}

fn coordinates(extents: &[i64]) -> Vec<Vec<i64>> {
    extents.iter().fold(vec![vec![]], |all, &extent| {
        all.iter().flat_map(|start| (0..extent).map(move |next| [&start[..], &[next]].concat())).collect()
    })
}

#[test]
fn typed_tiles_are_cropped_whether_or_not_an_origin_is_stored() {
    use layout_dsl::{Why, prelude::*};
    let side = 48u32;
    let corners = [
        layout!(origin_shape(cropped_tile(ascend(zN, 16, side, side), (32, 32), (1, 1)))).to_array(),
        layout!(origin_shape(cropped_tile(ascend(zN, 16, 48, 48), (32, 32), (1, 1)))).to_array(),
        layout!(ascend(RowMajor, 16, side, side))
            .cropped_tile(shape!(32, 32), (1, 1))
            .layout
            .origin_shape()
            .to_array(),
        layout!(origin_shape(cropped_tile(cropped_tile((80,80):(1,80), (64, 64), (1, 1)), (32, 32), (0, 0))))
            .to_array(),
    ];
    assert_eq!(corners, [[16, 16]; 4]);
    assert_eq!(layout!((8, 8)).try_cropped_tile(shape!(4, 4), 3).unwrap_err().why(), Why::TileNotABox);
}
