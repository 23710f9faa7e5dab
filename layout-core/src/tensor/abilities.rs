//! What some views can do besides reading and writing.

use super::{StorageMut, View};
use crate::element::Plain;

/// A mutable view that can be split.
///
/// # Safety
/// A write must touch no byte but those that hold its own element.
pub unsafe trait Split: View + StorageMut {
    /// A second view of the same memory.
    ///
    /// # Safety
    /// No byte may be used through both.
    unsafe fn duplicate(&self) -> Self;
}

/// A view that can be seen as one of `U`s.
///
/// # Safety
/// The result must have the same address, and hold each element whose bits were all held.
pub unsafe trait Recast<U: Plain>: View {
    /// The view of `U`s.
    type Output: View<Element = U>;

    /// The bytes that the address must be a multiple of.
    const ALIGNMENT: usize = align_of::<U>();

    /// The address of offset 0.
    fn addr(&self) -> usize;

    /// Changes the element type.
    ///
    /// # Safety
    /// The address must be aligned for `U`.
    unsafe fn recast(self) -> Self::Output;
}
