//! What a kernel's signature may hold, and how each crosses to the device.

use super::global::{Global, GlobalMut, Pointer};
use crate::device::launch::Argument;
use crate::device::nvptx::{Shared, SharedMemory};
use crate::element::Plain;
use crate::tensor::narrow::Narrow;
use crate::tensor::{Exact, Tensor};
use crate::typed::Layout;

/// A tensor that a kernel reads. The launch has checked that its buffer has every offset of the layout,
/// and starts at a multiple of 16 bytes. A function that takes a tile of one says `In<T, impl Layout, impl Edge>`.
pub type In<T, L, E = Exact> = Tensor<Global<T>, L, E>;

/// A tensor that a kernel may write, checked like an [`In`]. It overlaps no other parameter.
pub type Out<T, L, E = Exact> = Tensor<GlobalMut<T>, L, E>;

/// An [`In`] whose offsets the launch has proved to fit in 32 bits, so that they are computed in 32.
pub type NarrowIn<T, L, E = Exact> = Tensor<Narrow<Global<T>>, L, E>;

/// A tensor in shared memory. As a parameter marked `#[shared]`, with a static layout, the launch provides it.
#[doc(alias("__shared__", "SharedStorage"))]
pub type Smem<T, L, E = Exact> = Tensor<Shared<T>, L, E>;

mod sealed {
    pub trait Sealed {}
}

/// What a launch can pass: [`In`], [`Out`], [`NarrowIn`], an [`Argument`], or a number or other [`Plain`]
/// element. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a kernel's parameter",
    note = "pass an `In`, an `Out` or a number; a layout alone goes in an `Argument`, and an `Smem` needs `#[shared]`"
)]
pub trait Parameter: Copy + sealed::Sealed {
    /// A parameter of its own in the PTX, since a pointer in a struct would get generic loads.
    #[doc(hidden)]
    type Head: Copy;
    /// The tails of all parameters make up a last one.
    #[doc(hidden)]
    type Tail: Copy;

    /// # Safety
    /// The launch must have made the parts for its parameter of this `index`.
    #[doc(hidden)]
    unsafe fn join(head: Self::Head, tail: Self::Tail, index: u32) -> Self;
}

macro_rules! by_value {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        impl<$($generics)*> sealed::Sealed for $ty {}

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Parameter for $ty {
            type Head = Self;
            type Tail = ();

            #[inline(always)]
            unsafe fn join(head: Self, (): (), _: u32) -> Self {
                const { assert!(size_of::<Self>() > 0, "a parameter of no size would vanish from the kernel's signature") };
                head
            }
        }
    )*};
}
by_value! {
    [T: Plain] T;
    [L: Layout] Argument<L>;
}

macro_rules! tensors {
    ($($alias:ident = $storage:ident $(.$convert:ident())?;)*) => {$(
        impl<T: Plain, L: Layout> sealed::Sealed for $alias<T, L> {}

        #[diagnostic::do_not_recommend]
        impl<T: Plain, L: Layout> Parameter for $alias<T, L> {
            type Head = *mut T;
            type Tail = Argument<L>;

            #[inline(always)]
            unsafe fn join(head: *mut T, tail: Argument<L>, index: u32) -> Self {
                let storage = $storage(Pointer::new(head, index));
                // SAFETY: the launch has checked the range and the alignment.
                unsafe { Tensor::from_storage(storage, tail.layout()).assume_aligned::<16>()$(.$convert())? }
            }
        }
    )*};
}
tensors! {
    In = Global;
    Out = GlobalMut;
    NarrowIn = Global.narrow_unchecked();
}

/// What `#[shared]` may mark.
#[diagnostic::on_unimplemented(
    message = "a `#[shared]` parameter must be an `Smem<T, L>` with a static layout"
)]
#[allow(missing_docs)]
pub trait SharedParameter {
    const BYTES: usize;

    fn take(memory: &mut SharedMemory) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Plain, L: Layout> SharedParameter for Smem<T, L> {
    const BYTES: usize = SharedMemory::bytes::<T, L>();

    #[inline(always)]
    #[track_caller]
    fn take(memory: &mut SharedMemory) -> Self {
        const { crate::typed::engine::fail(crate::typed::refuse::ill_formed::<L>("#[shared]")) };
        memory.tensor(crate::typed::engine::blank())
    }
}
