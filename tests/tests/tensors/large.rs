//! Tensors that a CPU walks in memory's order or by jumps, against plain loops in 1-D order. The
//! smallest have a few more than 256 places, which is where that starts.

use crate::{grid, numbered, sampled};
use layout_dsl::prelude::*;
use layout_dsl::tensor::Vector;
use std::cell::{Cell, RefCell};
use std::mem::MaybeUninit;

type Leaves = ([i64; 3], [i64; 3]);

fn layout_of(([m, n, k], [a, b, c]): Leaves) -> impl Layout {
    layout!((m, n, k):(a, b, c))
}

/// In 1-D order, and counted from the lowest.
fn places(([m, n, k], [a, b, c]): Leaves) -> Vec<usize> {
    let offsets: Vec<_> = (0..m * n * k).map(|i| i % m * a + i / m % n * b + i / m / n * c).collect();
    let lowest = *offsets.iter().min().unwrap();
    offsets.iter().map(|offset| (offset - lowest) as usize).collect()
}

/// Every order of the leaves, some padded or reversed, and layouts whose places share elements.
fn layouts(shape: [i64; 3]) -> Vec<Leaves> {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut all = vec![(shape, [0, 1, 0]), (shape, [3, 1, 2])];
    for (i, order) in orders.into_iter().enumerate() {
        let (mut strides, mut stride) = ([0; 3], if i == 4 { 2 } else { 1 });
        for leaf in order {
            strides[leaf] = if i == leaf + 1 { -stride } else { stride };
            stride = stride * shape[leaf] + i as i64 % 2;
        }
        all.push((shape, strides));
    }
    all
}

#[test]
fn copy_and_fill_give_what_index_order_gives() {
    // The last pair's leaves do not split alike.
    let shapes =
        [([37, 1, 7], [37, 7, 1]), ([6, 5, 9], [6, 5, 9]), ([4, 2, 34], [2, 34, 4]), ([6, 5, 9], [5, 9, 6])];
    for (from, to) in shapes {
        let targets: Vec<_> = sampled(layouts(to)).into_iter().map(|to| (to, places(to))).collect();
        for from in sampled(layouts(from)) {
            let read = places(from);
            let input = numbered(read.iter().max().unwrap() + 1);
            let source = Tensor::starting_at(&input, read[0], layout_of(from)).unwrap();
            for (to, written) in &targets {
                let mut output = vec![-1; written.iter().max().unwrap() + 1];
                let mut expected = output.clone();
                copy(&source, &mut Tensor::starting_at(&mut output, written[0], layout_of(*to)).unwrap());
                read.iter().zip(written).for_each(|(&read, &written)| expected[written] = input[read]);
                assert_eq!(output, expected, "{from:?} to {to:?}");
            }
        }
        for (to, written) in &targets {
            let mut output = vec![-1i64; written.iter().max().unwrap() + 1];
            let mut expected = output.clone();
            Tensor::starting_at(&mut output, written[0], layout_of(*to)).unwrap().fill(7);
            written.iter().for_each(|&written| expected[written] = 7);
            assert_eq!(output, expected, "{to:?}");
        }
    }
}

#[test]
fn cells_that_overlap_are_copied_in_index_order() {
    let (rows, columns) = (([17, 16, 1], [16, 1, 0]), ([17, 16, 1], [1, 17, 0]));
    for (from, to) in sampled([(0, 0), (0, 1), (5, 0), (0, 271), (271, 0), (0, 272), (272, 0)]) {
        for target in [rows, columns] {
            let (mut data, mut expected) = (numbered(544), numbered(544));
            let cells = Cell::from_mut(&mut data[..]);
            let source = Tensor::starting_at(cells, from, layout_of(rows)).unwrap();
            copy(&source, &mut Tensor::starting_at(cells, to, layout_of(target)).unwrap());
            for (read, written) in places(rows).into_iter().zip(places(target)) {
                expected[to + written] = expected[from + read];
            }
            assert_eq!(data, expected, "{from} to {to}");
        }
    }
}

/// To walk all of the largest tile would take days.
#[test]
fn a_tile_costs_what_is_inside_its_edge() {
    let extents = [(4, 4), (1, 9), (19, 1), (18, 17)];
    for side in [20i64, 1 << 24] {
        for ((m, n), (p, q)) in sampled(extents.into_iter().flat_map(|a| extents.map(|b| (a, b)))) {
            let (input, mut output) = (numbered((m * n) as usize), vec![-1; (p * q) as usize]);
            let tile = |(rows, columns): (i64, i64)| layout!((rows, columns):(columns, 1));
            let source = Tensor::new(&input, tile((m, n))).unwrap().ragged_tile((side, side), (0i64, 0i64));
            let mut target =
                Tensor::new(&mut output, tile((p, q))).unwrap().ragged_tile((side, side), (0i64, 0i64));

            let elements: Vec<_> = grid(m, n).map(|(i, j)| i * n + j).collect();
            let mut visited = Vec::new();
            source.for_each(|element| visited.push(element));
            assert_eq!(visited, elements);
            assert!(source.iter().eq(visited) && source.iter().rev().eq(elements.into_iter().rev()));

            let expected = |scale, other| {
                grid(p, q).map(move |(i, j)| if i < m && j < n { scale * (i * n + j) } else { other })
            };
            target.fill(-2);
            copy(&source, &mut target);
            target.update_with(&source, |a, b| a + b);
            assert!(target.iter().eq(expected(2, -2)));
            copy_or(&source, &mut target, -3);
            assert!(target.iter_mut().unwrap().map(|element| *element).eq(expected(1, -3)));
        }
    }
}

/// Static tiles go by lines. These have lines of every length, and gaps of fewer and more lines than are probed.
#[test]
fn lines_end_at_the_edge_and_empty_ones_are_jumped() {
    let shapes = [(1i64, 1i64), (3, 70), (16, 3), (17, 130), (64, 64), (100, 2), (129, 65)];
    for ((m, n), (p, q)) in sampled(shapes.into_iter().flat_map(|a| shapes.map(|b| (a, b)))) {
        let (input, mut output) = (numbered((m * n) as usize), vec![-1; (p * q) as usize]);
        let (tile, part) = (shape!(1048576, 1048576), shape!(16, 128));
        let source = Tensor::new(&input, layout!((m, n):(1, m))).unwrap().ragged_tile(tile, (0i64, 0i64));
        let mut target =
            Tensor::new(&mut output, layout!((p, q):(1, p))).unwrap().ragged_tile(tile, (0i64, 0i64));

        let mut visited = Vec::new();
        source.for_each(|element| visited.push(element));
        assert_eq!(visited, input);
        let by_parts = grid(9, 2)
            .flat_map(|(x, y)| grid(16, 128).map(move |(i, j)| (16 * x + i, 128 * y + j)))
            .filter_map(|(i, j)| (i < m && j < n).then_some(i + j * m));
        visited.clear();
        source.zipped_divide(part).for_each(|element| visited.push(element));
        assert!(visited.into_iter().eq(by_parts), "{m}×{n}");

        let expected = |scale, other| {
            grid(p, q).map(move |(i, j)| if i < m && j < n { scale * (i + j * m) } else { other })
        };
        target.fill(-2);
        copy(&source, &mut target);
        target.view_mut().zipped_divide(part).update_with(&source.zipped_divide(part), |a, b| a + b);
        assert!(target.iter().eq(expected(2, -2)), "{m}×{n} to {p}×{q}");
        copy_or(&source, &mut target, -3);
        assert!(target.iter().eq(expected(1, -3)), "{m}×{n} to {p}×{q}");
    }
}

#[test]
fn narrow_matrices_are_copied_in_blocks_of_rows() {
    for (m, n) in sampled([(129i64, 2i64), (256, 3), (300, 7), (40, 8)]) {
        let (input, mut output) = (numbered((m * n) as usize), vec![-1; (m * (n + 1)) as usize]);
        let padded = layout!((m, n):({ n + 1 }, 1));
        copy(
            &Tensor::new(&input, layout!((m, n):(n, 1))).unwrap(),
            &mut Tensor::new(&mut output, padded).unwrap(),
        );
        assert!(output.iter().copied().eq(grid(n + 1, m).map(|(j, i)| if j < n { i * n + j } else { -1 })));
        Tensor::new(&mut output, padded).unwrap().fill(7);
        assert!(output.into_iter().eq(grid(n + 1, m).map(|(j, _)| if j < n { 7 } else { -1 })));
    }
}

/// Each axis has two leaves here, so the places that are inside are no box.
#[test]
fn a_nested_tile_is_cut_within_a_leaf() {
    for (m, n) in sampled([(4i64, 3i64), (7, 2), (2, 8), (10, 11)]) {
        let (input, mut output) = (numbered((m * n) as usize), vec![-1; (m * n) as usize]);
        let (rows, tile, part) = (layout!((m, n):(n, 1)), shape!(3145728, 3145728), shape!(3, 3));
        let source = Tensor::new(&input, rows).unwrap().ragged_tile(tile, (0i64, 0i64)).zipped_divide(part);
        let target = Tensor::new(&mut output, rows).unwrap().ragged_tile(tile, (0i64, 0i64));
        let elements: Vec<_> = grid(4, 4)
            .flat_map(|(x, y)| grid(3, 3).map(move |(i, j)| (3 * x + i, 3 * y + j)))
            .filter_map(|(i, j)| (i < m && j < n).then_some(i * n + j))
            .collect();
        let mut visited = Vec::new();
        source.for_each(|element| visited.push(element));
        assert_eq!(visited, elements);
        assert!(source.iter().rev().eq(elements.into_iter().rev()));
        copy(&source, &mut target.zipped_divide(part));
        assert_eq!(output, input);
    }
}

/// Endless zeros, which note the offset and the length of each read.
#[derive(Clone, Copy)]
struct Watched<'a>(i64, &'a RefCell<Vec<(i64, i64)>>);

// SAFETY: it touches no memory, and zeros are elements.
unsafe impl Storage for Watched<'_> {
    type Element = u32;
    type View<'a>
        = Self
    where
        Self: 'a;
    const VECTOR_BYTES: usize = 16;
    const UNALIGNED_VECTORS: bool = true;

    fn view(&self) -> Self {
        *self
    }

    unsafe fn load(&self, offset: i64) -> u32 {
        self.1.borrow_mut().push((self.0 + offset, 1));
        0
    }

    unsafe fn load_vector<V: Vector>(&self, offset: i64, _: bool) -> MaybeUninit<V> {
        self.1.borrow_mut().push((self.0 + offset, size_of::<V>() as i64 / 4));
        MaybeUninit::zeroed()
    }
}

// SAFETY: as above.
unsafe impl View for Watched<'_> {
    unsafe fn advance(self, elements: i64) -> Self {
        Watched(self.0 + elements, self.1)
    }
}

#[test]
fn a_storage_of_ones_own_sees_its_vectors_in_index_order() {
    for (m, n) in sampled([(3i64, 8i64), (2, 11), (5, 3)]) {
        let (log, mut output) = (RefCell::default(), vec![1u32; 12 * m as usize]);
        let (rows, tile) = (layout!((m, n):(12, 1)), shape!(16777216, 16777216));
        // SAFETY: it holds every offset.
        let source = unsafe { Tensor::from_storage(Watched(0, &log), rows) }.ragged_tile(tile, (0i64, 0i64));
        copy(&source, &mut Tensor::new(&mut output, rows).unwrap().ragged_tile(tile, (0i64, 0i64)));
        let reads = grid(m, (n + 3) / 4).flat_map(|(i, run)| match n - 4 * run {
            4.. => vec![(12 * i + 4 * run, 4)],
            cut => (0..cut).map(|j| (12 * i + 4 * run + j, 1)).collect(),
        });
        assert_eq!(log.take(), reads.collect::<Vec<_>>());
        assert!(output.into_iter().eq((0..12 * m).map(|offset| u32::from(offset % 12 >= n))));
    }
}
