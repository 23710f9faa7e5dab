//! Which vectors `copy` picks, as a storage of our own sees them.

use layout_dsl::Multiple;
use layout_dsl::prelude::*;
use layout_dsl::tensor::Vector;
use std::cell::RefCell;
use std::mem::MaybeUninit;

/// Endless zeros, which note the bytes of each access. Unless `ANYWHERE`, vectors must be aligned, as on a GPU.
#[derive(Clone, Copy)]
struct Recorder<'a, const ANYWHERE: bool> {
    first: i64,
    widths: &'a RefCell<Vec<usize>>,
}

// SAFETY: it touches no memory, and zeros are elements.
unsafe impl<const ANYWHERE: bool> Storage for Recorder<'_, ANYWHERE> {
    type Element = u16;
    type View<'a>
        = Self
    where
        Self: 'a;
    const VECTOR_BYTES: usize = 16;
    const UNALIGNED_VECTORS: bool = ANYWHERE;

    fn view(&self) -> Self {
        *self
    }

    unsafe fn load(&self, _: i64) -> u16 {
        self.widths.borrow_mut().push(2);
        0
    }

    unsafe fn load_vector<V: Vector>(&self, offset: i64, aligned: bool) -> MaybeUninit<V> {
        let address = 2 * (self.first + offset);
        assert!(if aligned { address % size_of::<V>() as i64 == 0 } else { ANYWHERE }, "at {address}");
        self.widths.borrow_mut().push(size_of::<V>());
        MaybeUninit::zeroed()
    }
}

// SAFETY: as above.
unsafe impl<const ANYWHERE: bool> View for Recorder<'_, ANYWHERE> {
    unsafe fn advance(self, elements: i64) -> Self {
        Recorder { first: self.first + elements, ..self }
    }
}

fn recorded<const ALIGNMENT: usize, const ANYWHERE: bool, L: Layout>(
    widths: &RefCell<Vec<usize>>,
    layout: L,
) -> Tensor<Recorder<'_, ANYWHERE>, L> {
    // SAFETY: it holds every offset, and starts at address 0.
    unsafe { Tensor::from_storage(Recorder { first: 0, widths }, layout).assume_aligned::<ALIGNMENT>() }
}

/// The width of each read, in a copy to a fragment.
fn reads<const ANYWHERE: bool>(source: Tensor<Recorder<ANYWHERE>, impl Layout, impl Edge>) -> Vec<usize> {
    copy(&source, &mut fragment(source.layout(), 1));
    source.storage().widths.take()
}

#[test]
fn the_strides_bound_a_vector() {
    let log = RefCell::default();
    assert_eq!(reads(recorded::<16, false, _>(&log, layout!((16, 2):(1, 64)))), [16; 4]);
    assert_eq!(reads(recorded::<16, false, _>(&log, layout!((8, 2):(1, 12)))), [8; 4]);
    assert_eq!(reads(recorded::<16, false, _>(&log, layout!((6, 2):(1, 8)))), [4; 6]);
    assert_eq!(reads(recorded::<16, false, _>(&log, layout!((4, 2):(1, 4)))), [16]);
    assert_eq!(reads(recorded::<16, false, _>(&log, layout!((2, 4):(4, 1)))), [2; 8]);
    assert_eq!(reads(recorded::<16, false, _>(&log, layout!((4, 2):(-1, 8)))), [2; 8]);
    assert_eq!(reads(recorded::<16, false, _>(&log, layout!(Sw<1,2,2> o 0 o (8, 2):(1, 16)))), [8; 4]);
}

#[test]
fn a_run_time_stride_counts_as_far_as_it_is_a_multiple() {
    let log = RefCell::default();
    let (plain, fours, eights) = (64u32, Multiple::<4>::new(68).unwrap(), Multiple::<8>::new(72).unwrap());
    assert_eq!(reads(recorded::<16, false, _>(&log, layout!((8, 2):(1, plain)))), [2; 16]);
    assert_eq!(reads(recorded::<16, false, _>(&log, layout!((8, 2):(1, fours)))), [8; 4]);
    assert_eq!(reads(recorded::<16, false, _>(&log, layout!((8, 2):(1, eights)))), [16; 2]);
}

#[test]
fn alignment_bounds_a_vector_unless_the_storage_needs_none() {
    let (log, layout) = (RefCell::default(), layout!((8, 2):(1, 16)));
    assert_eq!(reads(recorded::<1, false, _>(&log, layout)), [2; 16]);
    assert_eq!(reads(recorded::<4, false, _>(&log, layout)), [4; 8]);
    assert_eq!(reads(recorded::<1, true, _>(&log, layout)), [16; 2]);
    // A GPU's loops look only for runs that start at multiples of their length.
    let out_of_step = if cfg!(layout_dsl_gpu) { vec![2; 16] } else { vec![16; 2] };
    assert_eq!(reads(recorded::<16, true, _>(&log, layout!((8, 2):(1, 9)))), out_of_step);
}

#[test]
fn a_part_keeps_the_alignment_that_all_such_parts_have() {
    let (log, fours) = (RefCell::default(), Multiple::<4>::new(20).unwrap());
    let matrix = recorded::<16, false, _>(&log, layout!((16, 4):(1, fours)));
    let swizzled = recorded::<16, false, _>(&log, layout!(Sw<1,3,2> o 0 o (8, 4):(1, 18)));
    for index in 0..4u32 {
        assert_eq!(reads(matrix.slice(coord!(_, index))), [8; 4]);
        assert_eq!(reads(matrix.domain_offset((index, 0u32)).compose(shape!(8, 1))), [2; 8]);
        assert_eq!(reads(swizzled.slice(coord!(_, index))), if index == 0 { vec![4; 4] } else { vec![2; 8] });
    }
}

#[test]
fn only_the_vector_that_the_edge_cuts_goes_by_elements() {
    let (log, length) = (RefCell::default(), 19u32);
    let line = recorded::<16, false, _>(&log, layout!(length:1));
    assert_eq!(reads(line.ragged_tile(shape!(32,), 0u32)), [16, 16, 2, 2, 2]);
    assert_eq!(reads(line.ragged_tile(shape!(16,), 0u32)), [16, 16]);
}
