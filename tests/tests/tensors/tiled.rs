//! `tiled::copy`, through a storage that needs a GPU's alignment and notes the width of each load.

use crate::panic_message;
use layout_dsl::prelude::*;
use layout_dsl::tensor::{Recast, Vector};
use layout_dsl::{Multiple, tiled};
use std::cell::RefCell;
use std::mem::MaybeUninit;

/// Halves that hold their own addresses, counted in elements.
#[derive(Clone, Copy)]
struct Watched<'a> {
    start: i64,
    widths: &'a RefCell<Vec<usize>>,
}

// SAFETY: it touches no memory.
unsafe impl Storage for Watched<'_> {
    type Element = u16;
    type View<'b>
        = Self
    where
        Self: 'b;
    const VECTOR_BYTES: usize = 16;

    fn view(&self) -> Self {
        *self
    }

    unsafe fn load(&self, offset: i64) -> u16 {
        self.widths.borrow_mut().push(1);
        (self.start + offset) as u16
    }

    unsafe fn load_vector<V: Vector>(&self, offset: i64, aligned: bool) -> MaybeUninit<V> {
        let (first, length) = ((self.start + offset) as usize, size_of::<V>() / 2);
        assert!(aligned && first % length == 0);
        self.widths.borrow_mut().push(length);
        let elements: [u16; 8] = std::array::from_fn(|n| (first + n) as u16);
        // SAFETY: no vector is wider.
        unsafe { std::mem::transmute_copy(&elements) }
    }
}

// SAFETY: as above.
unsafe impl View for Watched<'_> {
    unsafe fn advance(self, elements: i64) -> Self {
        Watched { start: self.start + elements, ..self }
    }
}

// SAFETY: as above.
unsafe impl<'a> Recast<u8> for Watched<'a> {
    type Output = layout_dsl::tensor::Ref<'a, u8>;

    fn addr(&self) -> usize {
        2 * self.start as usize
    }

    unsafe fn recast(self) -> Self::Output {
        unreachable!("a copy asks only for the address")
    }
}

/// The widths in which thread 1 reads its part of a tile, which must arrive whole.
fn widths(by: impl Value, start: i64, tile: impl Layout) -> Vec<usize> {
    let widths = RefCell::default();
    // SAFETY: the storage has every offset.
    let mine =
        unsafe { Tensor::from_storage(Watched { start, widths: &widths }, tile) }.partition_S(by, 1u32);
    let mut registers = fragment(mine.layout(), 0);
    tiled::copy(by, &mine, &mut registers);
    let found = widths.take();
    assert!(registers.iter().eq(mine.iter()));
    found
}

/// Its type depends on the parameter, so it is only known to be an operand.
fn by<const VALUES: usize>() -> impl Value
where
    Const<VALUES>: Static,
{
    layout!(make_tiled_copy(VALUES, (2,1), (1,8):(8,1)))
}

#[test]
fn vectors_are_as_long_as_the_atom_with_no_word_on_alignment() {
    let tile = layout!((4, 8):(8, 1));
    assert_eq!(widths(by::<8>(), 8, tile), [8; 2]);
    assert_eq!(widths(by::<4>(), 4, tile), [4; 4]);
    assert_eq!(widths(by::<2>(), 0, tile), [2; 8]);
    assert_eq!(widths(by::<1>(), 3, tile), [1; 16]);
    assert_eq!(widths(by::<8>(), 0, layout!(Sw<1,3,1> o (4, 8):(8, 1))), [8; 2]);
}

#[test]
fn a_misaligned_tensor_is_refused() {
    let is_refused = |message: String| message.ends_with("a multiple of 16 bytes, and it is 8 past one");
    assert!(is_refused(panic_message(|| widths(by::<8>(), 4, layout!((4, 8):(8, 1))))));
    // A thread's own strides are fine here, and only its start is not.
    assert!(is_refused(panic_message(|| widths(by::<8>(), 0, layout!((4, 8):(12, 1))))));
    assert!(is_refused(panic_message(|| widths(by::<8>(), 0, layout!(Sw<1,3,1> o 4 o (4, 8):(8, 1))))));
}

#[test]
fn only_a_vector_that_the_edge_cuts_is_split() {
    let (widths, pitch) = (RefCell::default(), Multiple::<8>::new(16).unwrap());
    let layout = layout!(({ 3u32 }, { 11u32 }):(pitch, 1));
    // SAFETY: the storage has every offset.
    let matrix = unsafe { Tensor::from_storage(Watched { start: 0, widths: &widths }, layout) };
    let mine = matrix.ragged_tile(shape!(4, 16), (0u32, 0u32)).partition_S(by::<8>(), 1u32);
    let mut registers = fragment(mine.layout(), 0);
    tiled::copy_or(by::<8>(), &mine, &mut registers, 99);
    assert_eq!(widths.take(), [8, 1, 1, 1]);
    assert!(registers.iter().eq((16..24).chain([99; 8]).chain(24..27).chain([99; 13])));
}
