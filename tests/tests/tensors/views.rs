//! Each view has the elements that its layout operation names, and refuses to leave the tensor.

use crate::{assert_elements, buffer_for, grid, numbered, panic_message, refusal, sampled};
use layout_dsl::prelude::*;
use layout_dsl::{Why, X};

/// For any layout of 8×12.
fn check_views(layout: impl Layout) {
    let (data, first) = buffer_for(layout, |offset| offset);
    let tensor = Tensor::starting_at(&data, first, layout).unwrap();
    let at = |(row, column): (i64, i64)| layout.at((row, column));

    assert_elements(&tensor, grid(8, 12).map(at));
    assert!(grid(8, 12).all(|place| tensor.get(place) == at(place) && tensor[place] == at(place)));
    assert_elements(&tensor.select(coord!(1, 0)), grid(12, 8).map(|(j, i)| at((i, j))));
    for row in sampled(0..8) {
        assert_elements(&tensor.slice(coord!(row, _)), (0..12).map(|column| at((row, column))));
    }
    for (m, n) in sampled(grid(2, 4)) {
        let tile = tensor.local_tile(shape!(4, 3), (m, n));
        assert_elements(&tile, grid(4, 3).map(|(i, j)| at((4 * m + i, 3 * n + j))));
    }
    for thread in sampled(0..6i64) {
        let share = tensor.local_partition(layout!((2, 3):(3, 1)), thread);
        assert_elements(&share, grid(4, 4).map(|(i, j)| at((2 * i + thread / 3, 3 * j + thread % 3))));
    }

    for outside in [(8i64, 0i64), (0, 12), (-1, 1), (1, -1)] {
        assert_eq!(refusal(tensor.try_get(outside)), Why::OutOfBounds);
    }
    assert_eq!(refusal(tensor.try_local_tile(shape!(4, 3), (2i64, 0i64))), Why::OutOfBounds);
    assert_eq!(refusal(tensor.try_local_partition(layout!((2, 3):(3, 1)), 6i64)), Why::NoSuchThread);
}

#[test]
fn views_of_every_kind_of_layout() {
    let (rows, pitch) = (8u32, -13i32);
    #[cfg(all_vectors)]
    check_views(layout!((8, 12):(12, 1)));
    check_views(layout!((rows, 12):(pitch, 1)));
    #[cfg(all_vectors)]
    check_views(layout!(((2, 4), 12):((1, 0), 2)));
    check_views(layout!(Sw<2,2,2> o 0 o (8, 12):(16, 1)));
}

#[test]
fn rearranged_views_have_their_layouts_offsets() {
    let (data, rows) = (numbered(8 * 6), 8u32);
    let layout = layout!((rows, 6):(6, 1));
    let tensor = Tensor::new(&data, layout).unwrap();
    let tile = shape!(4, 2);
    #[cfg(all_vectors)]
    assert_elements(&tensor.logical_divide(tile), layout.logical_divide(tile).offsets());
    assert_elements(&tensor.zipped_divide(tile), layout.zipped_divide(tile).offsets());
    #[cfg(all_vectors)]
    assert_elements(&tensor.tiled_divide(tile), layout.tiled_divide(tile).offsets());
    assert_elements(&tensor.flat_divide(tile), layout.flat_divide(tile).offsets());
    assert_elements(&tensor.group(Const::<0>, Const::<2>).flatten().coalesce(), layout.offsets());
    assert_elements(&tensor.compose(tiler!(4:2, 2:3)), grid(4, 2).map(|(i, j)| 12 * i + 3 * j));
    assert_elements(&tensor.domain_offset((5, 2)), grid(3, 4).map(|(i, j)| 6 * (5 + i) + 2 + j));

    let (keep, drop) = (Const::<1>, X);
    let tile = tensor.local_tile_by(shape!(4, 5, 3), (1, 7, 1), (keep, drop, keep));
    assert_elements(&tile, grid(4, 3).map(|(i, j)| 6 * (4 + i) + 3 + j));
    let share = tensor.local_partition_by(layout!((4, 5)), 13, (keep, drop));
    assert_elements(&share, grid(2, 6).map(|(i, j)| 6 * (4 * i + 1) + j));
}

#[test]
fn no_view_reaches_past_its_tensor() {
    let (data, rows) = (numbered(10 * 6), 10u32);
    let tensor = Tensor::new(&data, layout!((rows, 6):(6, 1))).unwrap();
    assert_eq!(refusal(tensor.try_zipped_divide(shape!(4, 2))), Why::Remainder);
    assert_eq!(refusal(tensor.try_local_tile(shape!(4, 2), (0, 0))), Why::Remainder);
    assert_eq!(refusal(tensor.try_local_partition(layout!((4, 2)), 0)), Why::Remainder);
    assert_eq!(refusal(tensor.try_compose(tiler!(6:2, _))), Why::OutOfBounds);
    assert_eq!(refusal(tensor.try_compose(tiler!(2:-1, _))), Why::NegativeCoordinate);
    assert_eq!(refusal(tensor.try_select(coord!(0, 0))), Why::RepeatedMode);
    assert_eq!(refusal(tensor.try_domain_offset((11, 0))), Why::OutOfBounds);
    assert_eq!(refusal(tensor.try_slice(coord!(_, 6))), Why::OutOfBounds);
    assert!(panic_message(|| tensor.get((10, 0))).contains("the coordinate 10 is outside an extent of 10"));
}

#[test]
fn a_coordinate_that_is_outside_names_its_top_level_mode() {
    let data = numbered(24);
    let tensor = Tensor::new(&data, layout!((4, (2, 3)))).unwrap();
    let dynamic = layout_dsl::DynLayout::from(tensor.layout());
    for (coordinate, mode) in [((4, (0, 0)), 0), ((0, (2, 0)), 1), ((3, (1, -1)), 1), ((4, (2, 0)), 0)] {
        assert_eq!(tensor.try_get(coordinate).unwrap_err().mode(), Some(mode));
        assert_eq!(dynamic.try_at(coordinate).unwrap_err().mode(), Some(mode));
    }
    assert_eq!(tensor.try_get(24).unwrap_err().mode(), None);
    assert_eq!(tensor.try_slice(coord!(_, { 6 })).err().unwrap().mode(), Some(1));
    assert_eq!(tensor.try_domain_offset((5, 0)).err().unwrap().mode(), Some(0));
}

#[test]
fn a_buffer_must_hold_the_true_range() {
    assert_eq!(refusal(Tensor::new(&[0u8; 11], layout!((3, 4)))), Why::BufferTooShort);
    assert_eq!(refusal(Tensor::new(&[0u8; 9], layout!(3:-1))), Why::BeforeBuffer);
    assert_eq!(refusal(Tensor::starting_at(&[0u8; 3], 1, layout!(3:-1))), Why::BeforeBuffer);
    assert_eq!(refusal(Tensor::starting_at(&[0u8; 3], 3, layout!(3:-1))), Why::BufferTooShort);
    assert_eq!(refusal(Tensor::starting_at(&[0u8; 3], usize::MAX, layout!(3:-1))), Why::BufferTooShort);
    assert_eq!(
        refusal(Tensor::new(&[0u8; 511], layout!(Sw<3,3,3> o 0 o (8, 8):(64, 1)))),
        Why::BufferTooShort
    );
}

#[test]
fn an_empty_tensor_has_no_element_to_reach() {
    let (mut nothing, none) = (numbered(0), 0u32);
    let tensor = Tensor::new(&nothing, layout!((none, 4):(4, 1))).unwrap();
    assert_elements(&tensor, []);
    assert_elements(&tensor.slice(coord!(_, 3)), []);
    assert_eq!(refusal(tensor.try_get(coord!(_, 0))), Why::NotACoordinate);
    assert_eq!(refusal(tensor.try_get(Wild)), Why::NotACoordinate);
    assert_eq!(refusal(tensor.try_select(coord!(1,))), Why::Empty);
    assert_eq!(refusal(tensor.try_compose(shape!(4,))), Why::OutOfBounds);
    assert_eq!(refusal(tensor.try_ragged_tile(shape!(2, 2), (0, 0))), Why::OutOfBounds);
    assert_elements(&Tensor::new(&nothing, layout!((0, 4):(4, 1))).unwrap(), []);

    let tensor = Tensor::new(&mut nothing, layout!((none, 4):(4, 1))).unwrap();
    assert_eq!(tensor.ragged_tiles_mut(shape!(2, 2)).unwrap().len(), 0);
}

/// What follows a `try_` that the types refuse must build, and never run.
#[test]
fn code_on_an_invalid_view_builds() {
    let mut data = numbered(10);
    let mut tensor = Tensor::new(&mut data, layout!(10:1)).unwrap();
    let result = tensor.view_mut().try_local_tile(shape!(4,), 0).map(|mut tile| {
        let mut registers = tile.map(|element| element + 1);
        copy(&tile, &mut registers);
        tile.set(0, registers.get(0));
        tile.ragged_tile(shape!(2,), 0).fill(-1);
    });
    assert_eq!(refusal(result), Why::Remainder);
    assert_eq!(data, numbered(10));
}

#[test]
fn recasts_keep_the_bytes() {
    let words: Vec<u32> =
        (0..12).map(|n| u32::from_ne_bytes([0, 1, 2, 3].map(|byte| 4 * n + byte))).collect();
    let bytes = Tensor::new(&words, layout!((3, 2):(4, 1))).unwrap().recast::<u8>();
    assert!(bytes.iter().map(i64::from).eq(grid(3, 8).map(|(i, j)| 16 * i + j)));
    assert!(bytes.recast::<u32>().iter().eq(grid(3, 2).map(|(i, j)| words[(4 * i + j) as usize])));

    let swizzled = Tensor::new(&words, layout!(Sw<1,1,1> o 0 o (2, 4):(4, 1))).unwrap();
    let first_bytes = swizzled.recast::<u8>().compose(tiler!(_, 4:4));
    assert!(first_bytes.iter().eq(swizzled.iter().map(|word| word.to_ne_bytes()[0])));

    assert_eq!(refusal(bytes.domain_offset(coord!(0, 2)).try_recast::<u32>()), Why::NotAMultiple);
    assert_eq!(refusal(bytes.compose(tiler!(_, 4:2)).try_recast::<u16>()), Why::NotAMultiple);
    let shifted = bytes.domain_offset((0, 1)).compose(tiler!(_, 4));
    assert_eq!(refusal(shifted.try_recast::<u32>()), Why::AddressMisaligned);
    assert_eq!(refusal(shifted.aligned::<2>()), Why::AddressMisaligned);
}

#[test]
fn the_modes_of_an_empty_view_are_layouts() {
    let (zero, one, far, long) = (0u32, 1u32, 1i64 << 40, (1i64 << 24) + 1);
    let single = Tensor::new(&[1u8], layout!(one:far)).unwrap();
    assert_eq!(refusal(single.try_compose(layout!((0, long):(1, 1)))), Why::Overflow);

    let empty = Tensor::new(&[1u8], layout!((zero, zero):(0, 0))).unwrap();
    assert_eq!(refusal(empty.try_local_tile((far, far), (Wild, Wild))), Why::Overflow);
    assert_eq!(empty.local_tile((4i64, 4i64), (Wild, Wild)).size(), 0);
}
