//! Elements of four bits.

use crate::{grid, refusal, sampled};
use layout_dsl::Why;
use layout_dsl::element::U4;
use layout_dsl::prelude::*;

fn unpacked(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|byte| [byte & 15, byte >> 4]).collect()
}

fn noise(length: u8) -> Vec<u8> {
    (0..length).map(|n| n.wrapping_mul(73).wrapping_add(n / 3 + 5)).collect()
}

#[test]
fn copies_between_halves_of_bytes() {
    let (input, layout) = (noise(36), layout!((8, 8):(1, 9)));
    for (from, to) in sampled(grid(4, 4)) {
        let mut output = [0xff; 36];
        let source = Tensor::packed(&input, layout).unwrap().slice(coord!(_, from));
        copy(&source, &mut Tensor::packed(&mut output, layout).unwrap().slice(coord!(_, to)));
        let mut expected = [15; 72];
        expected[9 * to as usize..][..8].copy_from_slice(&unpacked(&input)[9 * from as usize..][..8]);
        assert_eq!(unpacked(&output), expected);
    }
}

#[test]
fn whole_bytes_go_in_vectors_up_to_the_edge() {
    for length in sampled(1..=64u32) {
        let (input, mut output) = (noise(length.div_ceil(2) as u8), [0; 32]);
        let source = Tensor::packed(&input, layout!(length:1)).unwrap().ragged_tile(shape!(64,), 0);
        copy_or(&source, &mut Tensor::packed(&mut output, layout!(64:1)).unwrap(), U4::low_bits(9));
        let mut expected = unpacked(&input)[..length as usize].to_vec();
        expected.resize(64, 9);
        assert_eq!(unpacked(&output), expected);
    }
}

#[test]
fn a_fragment_holds_them_one_a_byte() {
    let (mut bytes, layout) = (noise(8), layout!((4, 4):(4, 1)));
    let before = unpacked(&bytes);
    let mut tensor = Tensor::packed(&mut bytes, layout).unwrap();
    let complements = tensor.map(|nibble| U4::low_bits(!nibble.get()));
    copy(&complements, &mut tensor);
    assert!(unpacked(&bytes).into_iter().eq(before.iter().map(|nibble| 15 - nibble)));
    assert_eq!(refusal(Tensor::packed(&bytes, layout!(17:1))), Why::BufferTooShort);
}

#[test]
fn nibbles_and_bytes_are_the_same_memory() {
    let bytes = noise(12);
    let nibbles = Tensor::new(&bytes, layout!((3, 2):(4, 1))).unwrap().nibbles();
    assert!(nibbles.iter().map(U4::get).eq(grid(3, 4).map(|(i, j)| unpacked(&bytes)[(8 * i + j) as usize])));
    assert!(nibbles.slice(coord!(2, _)).bytes().unwrap().iter().eq([bytes[8], bytes[9]]));
    assert_eq!(refusal(nibbles.domain_offset((0, 1)).compose(tiler!(_, 2)).bytes()), Why::SharedBytes);
    assert_eq!(refusal(nibbles.compose(tiler!(_, 3)).bytes()), Why::NotAMultiple);
}

#[test]
fn parts_may_not_share_a_byte() {
    let mut bytes = [0; 8];
    let mut tensor = Tensor::packed(&mut bytes, layout!((4, 4):(4, 1))).unwrap();
    assert_eq!(refusal(tensor.view_mut().tiles_mut(shape!(4, 1))), Why::SharedBytes);
    assert_eq!(refusal(tensor.view_mut().ragged_tiles_mut(shape!(1, 3))), Why::SharedBytes);
    assert_eq!(refusal(tensor.view_mut().local_partitions_mut(layout!((1, 2)))), Why::SharedBytes);
    let shifted = tensor.view_mut().domain_offset((0, 1)).compose(tiler!(_, 2));
    assert_eq!(refusal(shifted.tiles_mut(shape!(1, 2))), Why::SharedBytes);

    std::thread::scope(|scope| {
        for (mut tile, number) in tensor.tiles_mut(shape!(2, 2)).unwrap().zip(1..) {
            scope.spawn(move || tile.fill(U4::low_bits(number)));
        }
    });
    assert_eq!(bytes, [0x11, 0x33, 0x11, 0x33, 0x22, 0x44, 0x22, 0x44]);
}
