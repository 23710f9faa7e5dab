//! Operations on run-time matrices, beside slices and `ndarray`.
//!
//! ```sh
//! cargo bench --features ndarray --bench whole_tensors                 # optimised
//! cargo bench --features ndarray --bench whole_tensors --profile dev   # as `cargo test` builds it
//! ```

#[path = "../cpu_kernels/clock.rs"]
mod clock;

use clock::now;
use layout_dsl::prelude::*;
use ndarray::{ArrayView2, ArrayViewMut2, ShapeBuilder};
use std::hint::black_box;
use std::time::Duration;

/// Takes the input and the output. Making the tensors is timed too.
type Side<'a> = &'a dyn Fn(&[f32], &mut [f32]);

/// The two take turns on the same buffers, and must give equal results. The quickest round counts.
fn compare(name: &str, peer: &str, elements: usize, sides: [Side; 2]) {
    let input: Vec<f32> = (0..elements).map(|index| (index % 8191) as f32).collect();
    let [expected, mut output] = sides.map(|side| {
        let mut output = vec![-1.0; elements];
        side(&input, &mut output);
        output
    });
    assert!(output == expected, "{name} differs");

    let (mut best, start, turns) = ([f64::MAX; 2], now(), (1 << 12) / elements + 1);
    while now() - start < Duration::from_millis(500) {
        for (side, best) in sides.iter().zip(&mut best) {
            let before = now();
            (0..turns).for_each(|_| side(black_box(&input), black_box(&mut output)));
            // A virtual machine's clock may stand still for a round.
            if let nanoseconds @ 1.. = (now() - before).as_nanos() {
                *best = best.min(nanoseconds as f64 / (turns * elements) as f64);
            }
        }
    }
    println!("{name:38}{:10.3}{:10.3}{:8.2}  {peer}", best[0], best[1], best[0] / best[1]);
}

fn whole_matrices(side: usize) {
    let (rows, columns) = (layout!((side, side):(side, 1)), layout!((side, side):(1, side)));
    let (shape, elements) = ((side, side), side * side);
    let copy_rows: Side =
        &|from, to| copy(&Tensor::new(from, rows).unwrap(), &mut Tensor::new(to, rows).unwrap());
    let fill_rows: Side = &|from, to| Tensor::new(to, rows).unwrap().fill(from[3]);
    let transpose: Side =
        &|from, to| copy(&Tensor::new(from, rows).unwrap(), &mut Tensor::new(to, columns).unwrap());
    let assign: Side = &|from, to| {
        let from = ArrayView2::from_shape(shape, from).unwrap();
        ArrayViewMut2::from_shape(shape.f(), to).unwrap().assign(&from);
    };
    let name = |operation| format!("{operation} {side}×{side}");
    compare(
        &name("row-major copy"),
        "copy_from_slice",
        elements,
        [copy_rows, &|from, to| to.copy_from_slice(from)],
    );
    compare(&name("row-major fill"), "slice fill", elements, [fill_rows, &|from, to| to.fill(from[3])]);
    compare(&name("transposing copy"), "ndarray's assign", elements, [transpose, assign]);
}

/// A row-major matrix through a tile of 32768×32768, and through one of 8×8.
fn huge_tile(side: usize) {
    let rows = layout!((side, side):(side, 1));
    macro_rules! case {
        ($name:literal, |$from:ident, $to:ident| $work:expr) => {
            compare(
                &format!("{} {side}×{side} in 32768×32768", $name),
                "the same in 8×8",
                side * side,
                [case!(shape!(32768, 32768), $from, $to, $work), case!(shape!(8, 8), $from, $to, $work)],
            )
        };
        ($tile:expr, $from:ident, $to:ident, $work:expr) => {
            &|from, to| {
                let $from = Tensor::new(from, rows).unwrap().ragged_tile($tile, 0);
                let mut $to = Tensor::new(to, rows).unwrap().ragged_tile($tile, 0);
                $work
            }
        };
    }
    case!("copy", |from, to| copy(&from, &mut to));
    case!("fill", |from, to| to.fill(from.get((1, 1))));
    case!("update_with", |from, to| to.update_with(&from, |_, x| 2.0 * x));
    case!("fold", |from, to| to.set((0, 0), from.fold(0.0, |sum, x| sum / 2.0 + x)));
    case!("iter_mut", |from, to| to.iter_mut().unwrap().zip(from.iter().rev()).for_each(|(to, x)| *to = x));
}

/// A column-major matrix through tiles of 64×64, beside loops over the same pieces of its columns.
fn small_tiles(m: usize, n: usize) {
    let (columns, tile) = (layout!((m, n):(1, m)), shape!(64, 64));
    let tiles = || (0..n.div_ceil(64)).flat_map(|x| (0..m.div_ceil(64)).map(move |y| (y, x)));
    let pieces = |(y, x): (usize, usize)| {
        (64 * x..n.min(64 * x + 64)).map(move |j| j * m + 64 * y..j * m + m.min(64 * y + 64))
    };
    macro_rules! case {
        ($name:literal, |$from:ident, $to:ident| $ours:expr, $theirs:expr) => {
            let ours: Side = &|from, to| {
                let (from, mut to) = (Tensor::new(from, columns).unwrap(), Tensor::new(to, columns).unwrap());
                for place in tiles() {
                    let ($from, mut $to) =
                        (from.ragged_tile(tile, place), to.view_mut().ragged_tile(tile, place));
                    $ours
                }
            };
            let theirs: Side = &|from, to| {
                tiles().flat_map(pieces).for_each(|piece| {
                    let ($from, $to) = (&from[piece.clone()], &mut to[piece]);
                    $theirs
                })
            };
            compare(&format!("{} {m}×{n} in 64×64", $name), "slices", m * n, [ours, theirs]);
        };
    }
    case!("copy", |from, to| copy(&from, &mut to), to.copy_from_slice(from));
    case!(
        "update_with",
        |from, to| to.update_with(&from, |_, x| 2.0 * x),
        to.iter_mut().zip(from).for_each(|(to, x)| *to = 2.0 * x)
    );
}

/// Rows of a few elements, into padded ones.
fn narrow_rows(m: usize, n: usize) {
    let ours: Side = &|from, to| {
        let from = Tensor::new(from, layout!((m, n):(n, 1))).unwrap();
        copy(&from, &mut Tensor::new(to, layout!((m, n):({ n + 1 }, 1))).unwrap());
    };
    let assign: Side = &|from, to| {
        let from = ArrayView2::from_shape((m, n), from).unwrap();
        ArrayViewMut2::from_shape((m, n).strides((n + 1, 1)), to).unwrap().assign(&from);
    };
    compare(&format!("copy {m}×{n} into padded rows"), "ndarray's assign", m * (n + 1), [ours, assign]);
}

/// A read and a write for each element.
fn single_elements(side: usize) {
    let (rows, shape) = (layout!((side, side):(side, 1)), (side, side));
    let places = || (0..side).flat_map(|i| (0..side).map(move |j| (i, j)));
    let index: Side = &|from, to| {
        let (from, mut to) = (Tensor::new(from, rows).unwrap(), Tensor::new(to, rows).unwrap());
        places().for_each(|place| to[place] = from[place]);
    };
    let get_and_set: Side = &|from, to| {
        let (from, mut to) = (Tensor::new(from, rows).unwrap(), Tensor::new(to, rows).unwrap());
        places().for_each(|place| to.set(place, from.get(place)));
    };
    let peer: Side = &|from, to| {
        let from = ArrayView2::from_shape(shape, from).unwrap();
        let mut to = ArrayViewMut2::from_shape(shape, to).unwrap();
        places().for_each(|place| to[place] = from[place]);
    };
    compare("to[(i, j)] = from[(i, j)]", "ndarray's index", side * side, [index, peer]);
    compare("set and get", "ndarray's index", side * side, [get_and_set, peer]);
}

fn main() {
    println!("{:38}{:>10}{:>10}{:>8}", "ns an element", "layouts", "peer", "ratio");
    let sides: &[usize] = if cfg!(debug_assertions) { &[16, 256] } else { &[128, 1000, 1024, 3000, 4096] };
    sides.iter().for_each(|&side| whole_matrices(black_box(side)));
    huge_tile(black_box(4));
    [(512, 512), (3, 5000), (5000, 3)].map(black_box).into_iter().for_each(|(m, n)| small_tiles(m, n));
    narrow_rows(black_box(5000), black_box(3));
    single_elements(black_box(256));
}
