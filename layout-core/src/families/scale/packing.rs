//! Scales from a plain matrix to their layout, and back.

use crate::base::error::{Error, Why};
use crate::tensor::{Storage, StorageMut, Tensor, error, mode_size, refusal_if};
use crate::typed::Layout;
use crate::typed::engine::{LeafValues, StaticRefusal, fail};
use crate::typed::skeleton::Known;

/// How many scales to allocate for a scale layout, padding included.
///
/// # Panics
/// If they could not fit in memory.
#[track_caller]
pub fn length<L: Layout>(scales: L) -> usize {
    usize::try_from(scales.offset_range().end).expect("the scales do not fit in memory")
}

const fn rank_refusal<L: Layout, Plain: Layout>(operation: &'static str) -> Option<StaticRefusal> {
    let rank = if L::RANK != 3 || Plain::RANK == 2 { L::RANK } else { Plain::RANK };
    refusal_if::<(L, Plain)>(rank != 3, operation, Why::RankMismatch, [rank as i64, 3])
}

/// Padding lies in the last of a mode's atoms, so the scales must reach into that one.
fn fewest_scales<L: Layout>(slots: L, mode: usize, room: i64) -> i64 {
    match const { &Known::<L>::SKELETON } {
        Ok(skeleton) if room > 0 => {
            room - room / skeleton.extents(mode, LeafValues::of(slots).as_slice()).last().unwrap_or(1) + 1
        }
        _ => 0,
    }
}

/// Calls `visit` with the 1-D index of each scale in `plain`, and its offset among `length`.
fn each_scale<L: Layout, P: Layout>(
    operation: &'static str,
    scales: L,
    plain: P,
    length: usize,
    mut visit: impl FnMut(i64, usize),
) -> Result<(), Error> {
    crate::tensor::check_buffer(operation, scales, 0, length)?;
    let slots = scales.try_filter_zeros()?;
    let [rows, columns, batches] = [0, 1, 2].map(|mode| mode_size(plain, mode));
    for (mode, given) in [rows, columns, batches].into_iter().enumerate() {
        let room = mode_size(slots, mode);
        let least = fewest_scales(slots, mode, room);
        if given > room {
            return Err(error(operation, Why::TooManyScales, [given, room], (scales, plain)));
        } else if given < least {
            return Err(error(operation, Why::TooFewScales, [given, least], (scales, plain)));
        }
    }
    let size = plain.size().get();
    let place = |index: i64| (index % rows, index / rows % columns, index / rows / columns);
    for index in 0..size {
        visit(index, slots.try_at(place(index))? as usize);
    }
    Ok(())
}

/// Writes a plain tensor of scales, `(row block, k block)` or `(row block, k block, batch)`, to their
/// places in `packed`. Padding is left as it is.
///
/// # Errors
/// If `packed` is shorter than [`length`], or along some mode `plain` has more scales than the layout,
/// or too few to reach its last atom.
pub fn pack<S: Storage, L: Layout, P: Layout>(
    scales: L,
    plain: &Tensor<S, P>,
    packed: &mut [S::Element],
) -> Result<(), Error> {
    const { fail(rank_refusal::<L, P>("pack")) };
    each_scale("pack", scales, plain.layout(), packed.len(), |index, offset| {
        packed[offset] = plain.get(index)
    })
}

/// Undoes [`pack`].
///
/// # Errors
/// As for [`pack`].
pub fn unpack<S: StorageMut, L: Layout, P: Layout>(
    scales: L,
    packed: &[S::Element],
    plain: &mut Tensor<S, P>,
) -> Result<(), Error> {
    const { fail(rank_refusal::<L, P>("unpack")) };
    each_scale("unpack", scales, plain.layout(), packed.len(), |index, offset| {
        plain.set(index, packed[offset])
    })
}
