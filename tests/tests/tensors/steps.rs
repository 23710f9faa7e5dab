//! However the library splits an offset to make it cheap, it is the one that the layout gives.

use crate::{grid, numbered};
use layout_dsl::Narrow;
use layout_dsl::prelude::*;
use std::cell::Cell;

/// `part` lies over a numbered buffer, and `due` gives the offset of each of its coordinates.
#[track_caller]
fn check(part: Tensor<impl Storage<Element = i64>, impl Layout>, due: impl Iterator<Item = i64>) {
    let (due, mut walked) = (Vec::from_iter(due), Vec::new());
    part.fold((), |(), offset| walked.push(offset));
    assert_eq!(walked, due);
    for (index, &offset) in (0u32..).zip(&due) {
        // SAFETY: `get` has not panicked.
        assert_eq!((part.get(index), unsafe { part.get_unchecked(index) }), (offset, offset));
    }
}

#[test]
fn steps_from_a_threads_start() {
    let (data, tile) = (numbered(256), layout!(Sw<2,1,2> o (32, 8):(8, 1)));
    let tensor = Tensor::new(&data, tile).unwrap();
    for thread in 0..8u32 {
        // Each thread has 16 neighbouring rows, which span 4 periods.
        let (band, column) = (i64::from(thread / 4), i64::from(thread % 4));
        let mine = tensor.local_tile(shape!(16, 2), (thread / 4, thread % 4));
        check(mine, grid(16, 2).map(|(i, j)| tile.at((16 * band + i, 2 * column + j))));
        for row in 0..16 {
            check(mine.slice(coord!(row, _)), (0..2).map(|j| tile.at((16 * band + row, 2 * column + j))));
        }
    }
}

#[test]
fn steps_that_carry_into_the_swizzle() {
    let data = numbered(256);
    for start in 0..64u32 {
        let upwards = layout!(Sw<2,1,2> o start o (3, 4):(3, 40));
        check(Tensor::new(&data, upwards).unwrap(), upwards.offsets());
        let downwards = layout!(Sw<2,1,-2> o { start + 120 } o (3, 4):(3, -40));
        check(Tensor::new(&data, downwards).unwrap(), downwards.offsets());
        let looped = layout!(Sw<2,1,2> o start o (4, { start % 5 }):(37, 3));
        check(Tensor::new(&data, looped).unwrap(), looped.offsets());
    }
}

#[test]
fn an_index_over_run_time_extents() {
    let data = numbered(256);
    for (rows, columns) in grid(4, 4) {
        let layout = layout!(({ rows as u32 }, 2, { columns as u32 }):(50, 20, 3));
        check(Tensor::new(&data, layout).unwrap(), layout.offsets());
    }
}

#[test]
fn a_narrow_offset_under_a_swizzle() {
    let start = u32::MAX - 1023;
    let tile = layout!(Sw<3,3,3> o start o (16, 64):(64, 1));
    let narrow = Narrow::new(tile).unwrap();
    assert!(grid(16, 64).all(|place| i64::from(narrow.at(place)) == tile.at(place)));
}

#[test]
fn steps_add_up_and_do_not_outlive_their_elements() {
    let (data, tile) = (numbered(1024), layout!(Sw<2,2,2> o (4, 4, 16, 4):(1, 4, 16, 256)));
    let tensor = Tensor::new(&data, tile).unwrap();
    for (row, (column, panel)) in (0..16).flat_map(|row| grid(4, 4).map(move |rest| (row, rest))) {
        let part = tensor.slice(coord!(_, _, row, _)).slice(coord!(_, column, _)).slice(coord!(_, panel));
        let due = || (0..4).map(move |n| tile.at((n, column, row, panel)));
        check(part, due());
        let (mut halves, recast) = (Vec::new(), part.recast::<i32>());
        recast.for_each(|half| halves.push(i64::from(half)));
        assert!(halves.chunks(2).map(|pair| pair[0] + pair[1]).eq(due()));
    }
}

/// Between such tensors a GPU moves the whole runs first, and the others in a loop of their own.
#[test]
fn a_copy_in_memory_takes_each_element_once() {
    #[repr(align(16))]
    struct Aligned([u32; 40]);
    for (shift, columns) in grid(2, 8) {
        let (mut from, mut to) = (Aligned(core::array::from_fn(|n| n as u32 + 1)), Aligned([0; 40]));
        let matrix = layout!((3, { columns as u32 + 1 }):(8, 1));
        let [from, to] = [&mut from.0, &mut to.0].map(|data| Cell::from_mut(&mut data[shift as usize..]));
        let [source, mut target] = [from, to].map(|cells| {
            let tensor = Tensor::new(cells, matrix).unwrap();
            tensor.aligned::<16>().unwrap_or(tensor).ragged_tile(shape!(4, 8), (0, 0))
        });
        copy(&source, &mut target);
        let due = (0..32).map(|n| if n / 8 < 3 && n % 8 <= columns { (n + shift + 1) as u32 } else { 0 });
        assert!(to.as_slice_of_cells()[..32].iter().map(Cell::get).eq(due), "{shift} {columns}");
    }
}

#[test]
#[cfg(not(layout_dsl_gpu))]
fn on_a_cpu_a_part_keeps_a_way_that_is_no_whole_period_in_its_layout() {
    let (input, start) = (numbered(256), 1u32);
    let whole = Tensor::new(&input, layout!(Sw<2,1,3> o start o (8, 16):(16, 1))).unwrap();
    let tile = whole.local_tile(shape!(4, 8), (1, 0));
    assert_eq!((tile.layout().at(0), tile.get(0)), (65, 65));
}
