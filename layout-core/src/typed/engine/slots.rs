//! Run-time leaves in a row, as an operation reads them from its operands and leaves them for its result.

use super::{Primitive, Visitor, Word};
use crate::base::checked::{Checked, Reciprocal};
use crate::typed::Dyn;
use core::mem::MaybeUninit;

#[derive(Clone, Copy)]
pub struct Slot {
    pub value: Checked,
    /// Only a prepared word has one.
    pub reciprocal: MaybeUninit<Reciprocal>,
}

/// Fills a slot for each leaf that it visits, which its maker must have room for.
pub(super) struct Store(pub *mut Slot);

impl Store {
    #[inline(always)]
    fn push<W: Word>(&mut self, word: W, overflowed: bool) {
        // SAFETY: there is room.
        unsafe {
            (*self.0).value = Checked { value: word.widen(), overflowed };
            if const { W::IS_PREPARED } {
                (*self.0).reciprocal.write(word.reciprocal());
            }
            self.0 = self.0.add(1);
        }
    }
}

impl Visitor for Store {
    #[inline(always)]
    fn leaf<W: Word>(&mut self, leaf: &mut Dyn<W>) {
        self.push(leaf.0, false);
    }

    #[inline(always)]
    fn primitive<P: Primitive>(&mut self, integer: &mut P) {
        let (word, overflowed) = integer.to_word();
        self.push(word, overflowed);
    }
}

/// Sets each leaf that it visits from a slot, which its maker must have filled for that word.
pub(super) struct Load(pub *const Slot);

impl Visitor for Load {
    #[inline(always)]
    fn leaf<W: Word>(&mut self, leaf: &mut Dyn<W>) {
        // SAFETY: the slot is filled.
        unsafe {
            leaf.0 = match const { W::IS_PREPARED } {
                true => W::prepared((*self.0).value.value, (*self.0).reciprocal.assume_init()),
                false => W::wrap((*self.0).value.value),
            };
            self.0 = self.0.add(1);
        }
    }
}
