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

/// An [`Out`] whose offsets the launch has proved to fit in 32 bits, as for a [`NarrowIn`].
pub type NarrowOut<T, L, E = Exact> = Tensor<Narrow<GlobalMut<T>>, L, E>;

/// A tensor in shared memory. As a parameter marked `#[shared]`, with a static layout, the launch provides it.
/// It then starts at a multiple of 128 bytes, and of the period of any swizzle that the hardware has.
#[doc(alias("__shared__", "SharedStorage"))]
pub type Smem<T, L, E = Exact> = Tensor<Shared<T>, L, E>;

pub(super) mod sealed {
    pub trait Sealed {}
}

/// What a launch can pass: [`In`], [`Out`], [`NarrowIn`], [`NarrowOut`], a [tensor map](super::hopper::TmaIn),
/// an [`Argument`], or a number or other [`Plain`] element. The trait is sealed.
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

    /// Fails the build if the hardware cannot have this parameter.
    #[doc(hidden)]
    const CHECKED: () = ();

    /// # Safety
    /// As for `join`, in the entry itself.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn enter<const INDEX: u32>(head: Self::Head, tail: Self::Tail) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::join(head, tail, INDEX) }
    }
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
    NarrowOut = GlobalMut.narrow_unchecked();
}

/// The launch's shared memory, as `#[shared]` parameters take it. Its start is a multiple of 1024 bytes.
pub struct Carved {
    start: u32,
    used: u32,
}

impl Carved {
    /// # Safety
    /// As for `SharedMemory::dynamic`.
    #[inline(always)]
    pub unsafe fn after(used: u32) -> Self {
        // SAFETY: the caller's promise.
        Carved { start: *unsafe { SharedMemory::dynamic() }.address(), used }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, [bytes, alignment]: [usize; 2]) -> u32 {
        let offset = self.used.next_multiple_of(alignment as u32);
        self.used = offset + bytes as u32;
        self.start + offset
    }
}

/// What `#[shared]` may mark.
#[diagnostic::on_unimplemented(
    message = "a `#[shared]` parameter must be an `Smem<T, L>` with a static layout, a `Pipeline` or `Barriers`"
)]
#[allow(missing_docs)]
pub trait SharedParameter {
    /// Its bytes, and what they must start on.
    const ROOM: [usize; 2];

    fn take(memory: &mut Carved) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Plain, L: Layout> SharedParameter for Smem<T, L> {
    const ROOM: [usize; 2] = [SharedMemory::bytes::<T, L>(), SharedMemory::alignment::<T, L>()];

    #[inline(always)]
    #[track_caller]
    fn take(memory: &mut Carved) -> Self {
        const { crate::typed::engine::fail(crate::typed::refuse::ill_formed::<L>("#[shared]")) };
        // SAFETY: the promise of `after`, and the launch has this room.
        let mut rest = unsafe { SharedMemory::dynamic() };
        *rest.address() = memory.next(Self::ROOM);
        rest.tensor(crate::typed::engine::blank()).with_alignment(Self::ROOM[1])
    }
}
