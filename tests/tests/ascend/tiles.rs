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
