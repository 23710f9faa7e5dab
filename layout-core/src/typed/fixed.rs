//! The offset of a run-time index in a static layout, from a constant list of its leaves.
//!
//! It is what the algebra gives. But every walk asks for it, and this way rustc compiles one function for a
//! layout, where the algebra takes dozens.

use super::engine::{Call, Form, Lower, RecordForm, Visitor, Word};
use super::{Dyn, Operand, op};
use crate::base::checked::Checked;
use core::marker::PhantomData;

/// LLVM unrolls a loop of up to this many turns.
const MOST_LEAVES: usize = 8;

/// Coalesced extents and strides, fastest first.
struct List {
    leaves: [[i64; 2]; MOST_LEAVES],
    len: usize,
}

impl List {
    /// False for a leaf that is not a static integer, an empty one, or one too many.
    const fn push(&mut self, shape: &Form, stride: &Form) -> bool {
        match (*shape, *stride) {
            (Form::Tuple(mut extents), Form::Tuple(mut strides)) => {
                while let ([extent, later_extents @ ..], [stride, later_strides @ ..]) = (extents, strides) {
                    if !self.push(extent, stride) {
                        return false;
                    }
                    (extents, strides) = (later_extents, later_strides);
                }
                true
            }
            (Form::Static(extent @ 1..), Form::Static(stride)) => {
                // An extent of 1 counts only as the last, which is unbounded.
                if self.len > 0 && self.leaves[self.len - 1][0] == 1 {
                    self.len -= 1;
                }
                let [before, step] = self.leaves[self.len.saturating_sub(1)];
                if self.len > 0 && matches!(before.checked_mul(step), Some(next) if next == stride) {
                    self.leaves[self.len - 1][0] = before.saturating_mul(extent);
                } else if self.len < MOST_LEAVES {
                    self.leaves[self.len] = [extent, stride];
                    self.len += 1;
                } else {
                    return false;
                }
                true
            }
            _ => false,
        }
    }

    /// A layout with no leaves gets an empty list, as one that cannot be listed does.
    const fn of(layout: &Form) -> List {
        let mut list = List { leaves: [[1, 0]; MOST_LEAVES], len: 0 };
        match layout {
            Form::Record(RecordForm::Strided, [shape, stride]) if list.push(shape, stride) => list,
            Form::Record(RecordForm::Swizzled, [.., body]) => List::of(body),
            _ => List { len: 0, ..list },
        }
    }
}

/// An integer, and whether it fits in 32 bits unless it is negative.
struct Index(i64, bool);

impl Visitor for Index {
    #[inline(always)]
    fn leaf<W: Word>(&mut self, leaf: &mut Dyn<W>) {
        *self = Index({ leaf.0 }.widen(), W::NARROW);
    }
}

pub(crate) struct Fixed<L, C>(PhantomData<(L, C)>);

impl<L: Lower, C: Lower> Fixed<L, C> {
    const LIST: &'static List = &List::of(&L::FORM);

    /// Whether `C` is a run-time integer, and `body_at` serves the layout or the one under its swizzle.
    pub const APPLIES: bool = matches!(C::FORM, Form::RunTime) && Self::LIST.len > 0;

    /// Like `at`, it checks no value.
    #[inline]
    pub fn body_at(_: L, mut index: C) -> i64 {
        let mut found = Index(0, false);
        index.visit(&mut found);
        offset(Self::LIST, found)
    }
}

#[inline(always)]
fn offset(list: &List, Index(mut index, is_narrow): Index) -> i64 {
    let (mut offset, mut next) = (0i64, 0);
    while next + 1 < list.len {
        let [extent, stride] = list.leaves[next];
        let (rest, digit) = Checked::new(index).divide(Checked::new(extent), is_narrow && extent >> 32 == 0);
        (index, offset, next) = (rest.value, offset.wrapping_add(digit.value.wrapping_mul(stride)), next + 1);
    }
    offset.wrapping_add(index.wrapping_mul(list.leaves[next][1]))
}

/// The offset under any swizzle, of an index inside the layout.
#[inline(always)]
pub(crate) fn body_at<L: Operand, C: Operand>(layout: L, index: C) -> i64 {
    #[inline(always)]
    fn by_algebra<L: Operand, C: Operand>(layout: L, index: C) -> i64 {
        Call::<op::body_at_inside, _, _>::new(layout, (index,)).number_unchecked().get()
    }
    (const { if Fixed::<L, C>::APPLIES { Fixed::<L, C>::body_at } else { by_algebra::<L, C> } })(
        layout, index,
    )
}

#[cfg(test)]
mod tests {
    use super::Fixed;
    use crate::typed::{Const, Layout, Minus, Value, make_layout};

    fn agrees<L: Layout>(layout: L) {
        assert!(const { Fixed::<L, u32>::APPLIES });
        for index in 0..3 * layout.size().get() {
            let found = [Fixed::body_at(layout, index as u32), Fixed::body_at(layout, index)];
            assert_eq!(
                found,
                [crate::typed::crd2idx(index, layout).to_array::<1>()[0]; 2],
                "{layout} at {index}"
            );
        }
    }

    #[test]
    fn the_list_gives_what_the_algebra_does_also_past_the_end() {
        let (one, two, three, six) = (Const::<1>, Const::<2>, Const::<3>, Const::<6>);
        agrees(make_layout(one, six));
        agrees(make_layout((two, one, three), (one, six, two)));
        agrees(make_layout(((three, two), one), ((two, Minus::<Const<1>>::default()), three)));
        agrees(make_layout((two, (three, one)), (Const::<0>, (two, six))));
    }
}
