//! Tensors that own their elements.

use crate::refusal;
use layout_dsl::Why;
use layout_dsl::prelude::*;
use layout_dsl::tensor::Fragment;

/// The bytes of a fragment that generic code makes for a part of any layout.
fn bytes_for_a_tile<T: Copy + Default>(layout: impl Layout, tile: impl Operand) -> usize {
    size_of_val(fragment(local_tile(layout, tile, 0).layout, T::default()).storage())
}

#[test]
#[cfg_attr(miri, ignore = "slow")]
fn a_fragment_has_exactly_its_size() {
    let rows = 4096u32;
    let matrix = layout!((rows, 64):(64, 1));
    assert_eq!(bytes_for_a_tile::<u8>(matrix, shape!(1, 1)), 1);
    assert_eq!(bytes_for_a_tile::<[u8; 3]>(matrix, shape!(7, 3)), 63);
    assert_eq!(bytes_for_a_tile::<()>(matrix, shape!(7, 3)), 0);
    assert_eq!(bytes_for_a_tile::<u16>(matrix, shape!(65, 63)), 2 * 4095);
    assert_eq!(bytes_for_a_tile::<f32>(matrix, shape!(64, 64)), 4 * 4096);
    assert_eq!(size_of_val(fragment(shape!(0, 4), 0u32).storage()), 0);
}

#[test]
#[cfg_attr(miri, ignore = "slow")]
fn the_largest_fragment_holds_every_element() {
    let (mut values, mut count) = (fragment(shape!(64, (16, 4)), 0u16), 0..);
    values.update(|_| count.next().unwrap());
    assert!(values.map(u32::from).iter().eq(0..4096));
}

#[test]
fn equal_shapes_give_one_type() {
    type Compact = Layout!((4, 2));
    let pitch = 100u32;
    let mut registers: Fragment<u8, Compact> = fragment(layout!((4, 2):(pitch, -1)), 1);
    assert_eq!(registers.fold(0, |sum, x| sum + x), 8);
    registers = fragment(shape!(4, 2), 2);
    assert_eq!(registers.fold(0, |sum, x| sum + x), 16);
}

#[test]
fn views_and_arrays_see_the_same_bits() {
    let mut halves = fragment(shape!(4, 2), 0u16);
    halves.set_array([0u16, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(halves.view().select(coord!(1, 0)).to_array::<u16, 8>(), [0, 4, 1, 5, 2, 6, 3, 7]);
    assert_eq!(halves.recast::<u64>().to_array::<u64, 2>(), halves.to_array());
    assert_eq!(halves.view().recast::<u8>().to_array::<u32, 4>(), halves.to_array());
    assert!(halves.recast::<u8>().recast::<u32>().recast::<u16>().iter().eq(0..8));
    assert_eq!(refusal(halves.view().try_recast::<u32>()), Why::FragmentMisaligned);

    let second: [u32; 2] = halves.view().slice(coord!(_, 1)).to_array();
    halves.view_mut().compose(layout!(4:2)).set_array(second);
    assert!(halves.iter().eq([4, 1, 5, 3, 6, 5, 7, 7]));
}

#[test]
fn unrolled_loops_take_each_turn_in_order() {
    let mut turns = Vec::new();
    unroll!(turn in 0 => { turns.push(turn) });
    unroll!(turn in Const::<77> => { turns.push(turn) });
    assert!(turns.into_iter().eq(0..77));
}
