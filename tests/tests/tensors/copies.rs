//! Operations on whole tensors, against a loop over the layouts' offsets.

use crate::{buffer_for, numbered, panic_message, sampled};
use layout_dsl::Multiple;
use layout_dsl::prelude::*;
use std::cell::Cell;
use std::fmt::Debug;

/// Copies from `from` to `to`, which is injective, and compares the whole target buffer.
#[track_caller]
fn check_copy<T: Copy + PartialEq + Debug>(from: impl Layout, to: impl Layout, element: fn(i64) -> T) {
    let (input, input_first) = buffer_for(from, element);
    let (mut output, first) = buffer_for(to, |_| element(-1));
    let mut expected = output.clone();
    for (read, written) in from.offsets().zip(to.offsets()) {
        expected[(first as i64 + written) as usize] = element(read);
    }
    let source = Tensor::starting_at(&input, input_first, from).unwrap();
    copy(&source, &mut Tensor::starting_at(&mut output, first, to).unwrap());
    assert_eq!(output, expected, "{from} to {to}");
}

#[track_caller]
fn check_pair(a: impl Layout, b: impl Layout) {
    check_copy(a, b, |offset| offset as u16);
    #[cfg(all_vectors)]
    check_copy(b, a, |offset| offset as u16);
}

#[test]
fn copies_between_static_layouts() {
    #[cfg(all_vectors)]
    check_pair(layout!((8, 4):(1, 8)), layout!((8, 4):(1, 16)));
    #[cfg(all_vectors)]
    check_pair(layout!((3, 16):(16, 1)), layout!((3, 16):(24, 1)));
    check_pair(layout!((6, 4):(1, 6)), layout!((4, 6):(1, 12)));
    #[cfg(all_vectors)]
    check_pair(layout!((20, 30):(30, 1)), layout!((20, 30):(1, 20)));
    check_pair(layout!((2, 3, 2, 2):(2, 8, 1, 4)), layout!((2, 3, 2, 2):(2, -16, 1, 4)));
    check_pair(layout!((2, 100, 2):(1, 4, 2)), layout!((2, 100, 2):(1, 8, 2)));
    check_copy(layout!((4, 5):(1, 0)), layout!(20:1), |offset| offset as u16);
}

#[test]
fn copies_between_mixed_layouts() {
    for (rows, columns) in sampled([(24u32, 16u32), (1, 8), (5, 24), (0, 8), (3, 0)]) {
        let (vectors, backwards) = (Multiple::<8>::new(columns).unwrap(), -i64::from(columns));
        #[cfg(all_vectors)]
        check_pair(layout!((rows, columns):(columns, 1)), layout!((rows, columns):(1, rows)));
        check_pair(layout!((vectors, rows):(1, vectors)), layout!((vectors, rows):(1, backwards)));
        check_pair(layout!((vectors, rows):(1, vectors)), layout!((vectors * rows,):(1,)));
        #[cfg(all_vectors)]
        check_pair(
            layout!((4, rows, columns):(1, 4, 4 * rows)),
            layout!((4, columns, rows):(1, 8 * rows, 8)),
        );
    }
}

#[test]
fn copies_through_swizzles() {
    let plain = layout!((8, 16):(16, 1));
    #[cfg(all_vectors)]
    check_pair(layout!(Sw<2,2,3> o 0 o (8, 16):(16, 1)), plain);
    #[cfg(all_vectors)]
    check_pair(layout!(Sw<2,0,-3> o 0 o (8, 16):(16, 1)), plain);
    #[cfg(all_vectors)]
    check_pair(layout!(Sw<1,3,3> o 0 o (8, 16):(32, 1)), layout!(Sw<3,1,3> o 0 o (8, 16):(16, 1)));
    // Most of these offsets start the runs between the swizzle's units.
    for offset in sampled(0..9u32) {
        let swizzled = layout!(Sw<2,2,2> o offset o (8, 16):(16, 1));
        check_copy(swizzled, plain, |offset| offset as u16);
        check_copy(plain, swizzled, |offset| offset as u16);
    }
}

/// A part of a swizzled tensor swizzles its start once, where that is sound and nowhere else.
#[test]
fn parts_of_a_swizzled_tensor_copy_their_own_elements() {
    fn check(tensor: Tensor<impl View<Element = i64>, impl Layout>, offsets: impl Iterator<Item = i64>) {
        let mut registers = fragment(tensor.layout(), -1);
        copy(&tensor, &mut registers);
        assert!(registers.iter().eq(offsets), "{}", tensor.layout());
    }
    let data = numbered(256);
    let (even, odd) = (layout!(Sw<3,1,3> o 0 o (16, 16):(1, 16)), layout!(Sw<3,1,3> o 0 o (8, 12):(1, 9)));
    for index in sampled(0..8u32) {
        let tile = Tensor::new(&data, even).unwrap().local_tile(shape!(4, 8), index);
        let wanted = local_tile(even, shape!(4, 8), index).layout;
        check(tile, wanted.offsets());
        check(tile.slice(coord!(_, index)), wanted.slice(coord!(_, index)).offsets());
        check(
            Tensor::new(&data, odd).unwrap().slice(coord!(_, index)),
            odd.slice(coord!(_, index)).offsets(),
        );
    }
}

#[test]
fn elements_of_any_size_are_copied() {
    let (from, to) = (layout!((16, 2):(1, 16)), layout!((16, 2):(1, 32)));
    check_copy(from, to, |_| ());
    #[cfg(all_vectors)]
    check_copy(from, to, |offset| offset as u8);
    check_copy(from, to, |offset| [offset as u8, 1, 2]);
    check_copy(from, to, |offset| (offset as u8, offset as u16));
    #[cfg(all_vectors)]
    check_copy(from, to, |offset| [offset; 4]);
    // A vector must keep the provenance of the pointers in it.
    check_copy(from, to, |offset| &[3, 1, 4][offset.rem_euclid(3) as usize]);
}

#[test]
fn elementwise_operations_go_in_index_order() {
    fn check(layout: impl Layout) {
        let (mut data, first) = buffer_for(layout, |offset| offset);
        let (indices, size) = (numbered(layout.size().get() as usize), layout.size());
        let line = Tensor::new(&indices, layout!(size:1)).unwrap();
        let mut tensor = Tensor::starting_at(&mut data, first, layout).unwrap();

        let hash = |so_far: i64, element: i64| so_far.wrapping_mul(31).wrapping_add(element);
        assert_eq!(tensor.fold(7, hash), layout.offsets().fold(7, hash), "{layout}");
        tensor.update(|offset| 1000 * offset);
        tensor.update_with(&line, |here, index| here + index);
        assert!(tensor.iter().eq(layout.offsets().zip(0..).map(|(offset, index)| 1000 * offset + index)));
        tensor.fill(i64::MIN);
        let own: Vec<_> = layout.offsets().collect();
        let filled = |offset| own.contains(&offset);
        assert_eq!(data, buffer_for(layout, |offset| if filled(offset) { i64::MIN } else { offset }).0);
    }
    let (rows, pitch) = (7u32, -5i32);
    #[cfg(all_vectors)]
    check(layout!((3, 4):(-1, 5)));
    #[cfg(all_vectors)]
    check(layout!((9, 10):(11, 1)));
    check(layout!((2, rows, 2):(1, pitch, 2)));
    check(layout!(Sw<2,1,2> o 3 o (rows, 4):(8, 1)));
}

#[test]
fn map_and_zip_give_compact_fragments() {
    let (data, pitch) = (numbered(200), 20u32);
    let (a, b) = (layout!((10, 9):(pitch, 2)), layout!(Sw<2,1,2> o 0 o (9, 10):(16, 1)));
    let (first, second) = (Tensor::new(&data, a).unwrap(), Tensor::new(&data, b).unwrap());
    let pairs = first.zip(&second, |a, b| (a, b));
    assert_eq!(pairs.layout(), layout!((10, 9)));
    assert!(pairs.iter().eq(a.offsets().zip(b.offsets())));
    assert!(second.map(|offset| offset as u8).iter().eq(b.offsets().map(|offset| offset as u8)));
}

#[test]
fn cells_may_overlap() {
    let mut data = numbered(8);
    let cells = Tensor::new(Cell::from_mut(&mut data[..]), layout!((4, 2))).unwrap();
    copy(&cells.slice(coord!(_, 0)), &mut cells.slice(coord!(_, 1)));
    copy(&cells, &mut { cells });
    assert_eq!(data, [0, 1, 2, 3, 0, 1, 2, 3]);
}

#[test]
fn sizes_must_agree() {
    let (data, length) = (numbered(5), 5u32);
    let line = Tensor::new(&data, layout!(length:1)).unwrap();
    let message = panic_message(|| copy(&line, &mut fragment(shape!(4), 0)));
    assert!(message.ends_with("one has 5 elements and the other 4"), "{message}");
    assert!(panic_message(|| fragment(shape!(6), 0).update_with(&line, |a, _| a)).starts_with("update_with"));
}
