//! Layouts as a kernel's arguments.

use crate::refusal;
use layout_dsl::launch::Argument;
use layout_dsl::prelude::*;
use layout_dsl::{FastDiv, Multiple, Why};

/// What the kernel receives, which must give the layout back.
fn words<L: Layout>(layout: L) -> Vec<u32> {
    let argument = Argument::new(layout);
    assert_eq!(argument.layout(), layout);
    assert_eq!(align_of_val(&argument), 4);
    // SAFETY: an argument is made of `u32`s.
    unsafe { std::slice::from_raw_parts((&raw const argument).cast::<u32>(), size_of_val(&argument) / 4) }
        .to_vec()
}

#[test]
fn leaves_follow_a_header_in_the_order_in_which_they_print() {
    let (a, b, wide) = (3u32, -5i32, 7i64 << 32 | 9);
    let [low, high] = if cfg!(target_endian = "little") { [9, 7] } else { [7, 9] };
    let pitch = Multiple::<8>::new(24).unwrap();
    assert_eq!(words(layout!((128, 64):(64, 1))), [0]);
    assert_eq!(words(layout!((a, (4, pitch)):(wide, (1, b)))), [5, 3, 24, low, high, -5i32 as u32]);
    assert_eq!(words(layout!(Sw<1,1,1> o a o (pitch, 2):(1, 32))), [2, 3, 24]);
    assert_eq!(words(layout!(with_origin((pitch, 2):(1, 32), (a, 1)))), [2, 3, 24]);
}

#[test]
fn a_prepared_divisor_crosses_with_its_multiplier() {
    let rows = FastDiv::new(7).unwrap();
    let layout = layout!((rows, 3):(3, 1));
    assert_eq!(words(layout)[..2], [size_of::<FastDiv>() as u32 / 4, 7]);
    let received = Argument::new(layout).layout();
    assert!((0..21u32).all(|index| received.at(index) == i64::from(index % 7 * 3 + index / 7)));
}

#[test]
fn the_host_checks_the_buffer() {
    let rows = 10u32;
    let layout = layout!((rows, 8):(8, 1));
    assert_eq!(Argument::for_buffer::<u16, 16>(layout, 0x100, 80).unwrap().layout(), layout);
    assert_eq!(refusal(Argument::for_buffer::<u16, 16>(layout, 0x100, 79)), Why::BufferTooShort);
    assert_eq!(refusal(Argument::for_buffer::<u16, 16>(layout, 0x108, 80)), Why::AddressMisaligned);
    assert_eq!(refusal(Argument::for_buffer::<u32, 1>(layout, 0x102, 80)), Why::AddressMisaligned);
    assert_eq!(refusal(Argument::for_buffer::<u16, 2>(layout!(rows:-1), 0x100, 80)), Why::BeforeBuffer);
}
