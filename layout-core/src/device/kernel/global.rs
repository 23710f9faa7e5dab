//! The storages of a kernel's tensors in global memory.

use crate::device::nvptx::asynchronous::InGlobalMemory;
use crate::element::Plain;
use crate::tensor::narrow::Narrow;
use crate::tensor::{Recast, Storage, StorageMut, Vector, View};
use core::mem::MaybeUninit;
use core::panic::Location;

/// A pointer on a GPU. A CPU judges each access through it.
#[derive(Clone, Copy)]
pub(super) struct Pointer<T> {
    pub address: *mut T,
    /// Which of the kernel's parameters it came from.
    #[cfg(not(target_arch = "nvptx64"))]
    pub parameter: u32,
}

impl<T: Copy> Pointer<T> {
    #[inline(always)]
    pub fn new(address: *mut T, _parameter: u32) -> Self {
        Pointer {
            address,
            #[cfg(not(target_arch = "nvptx64"))]
            parameter: _parameter,
        }
    }

    /// The `U` at `offset`.
    #[inline(always)]
    pub fn to<U>(self, offset: i64) -> Pointer<U> {
        Pointer {
            address: self.address.wrapping_offset(offset as isize).cast(),
            #[cfg(not(target_arch = "nvptx64"))]
            parameter: self.parameter,
        }
    }

    #[cfg(not(target_arch = "nvptx64"))]
    pub fn on_cpu(self) -> crate::device::cpu::Address {
        crate::device::cpu::Address::Global(self.address.addr(), self.parameter)
    }

    /// # Safety
    /// It must point at an aligned `T`, which is plain bits.
    #[inline(always)]
    unsafe fn read(self) -> T {
        // SAFETY: the caller's promise.
        unsafe {
            on_cpu!(cpu::load(self.on_cpu()));
            self.address.read()
        }
    }

    /// # Safety
    /// As for `read`, in an output.
    #[inline(always)]
    unsafe fn write(self, value: T) {
        // SAFETY: the caller's promise.
        unsafe {
            on_cpu!(cpu::store(self.on_cpu(), value));
            self.address.write(value)
        }
    }
}

macro_rules! storages {
    ($($(#[$doc:meta])* $name:ident $pointer:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<T>(pub(super) Pointer<T>);

        impl<T> $name<T> {
            /// The address of offset 0, for an `asm!`. A CPU does not judge accesses through it.
            #[inline(always)]
            pub fn address(&self) -> $pointer {
                self.0.address
            }
        }

        // SAFETY: the launch has checked the buffer, and any bits in it are values of `T`.
        unsafe impl<T: Plain> Storage for $name<T> {
            type Element = T;
            type View<'a> = Self;
            const VECTOR_BYTES: usize = 16;
            const IS_MEMORY: bool = true;

            #[inline(always)]
            fn view(&self) -> Self {
                *self
            }

            #[inline(always)]
            fn used_at(_line: &'static Location<'static>) {
                on_cpu!(cpu::note(_line));
            }

            #[inline(always)]
            unsafe fn load(&self, offset: i64) -> T {
                // SAFETY: the caller's promise.
                unsafe { self.0.to::<T>(offset).read() }
            }

            #[inline(always)]
            unsafe fn load_vector<V: Vector>(&self, offset: i64, _: bool) -> MaybeUninit<V> {
                // SAFETY: the caller's promise.
                unsafe { self.0.to::<MaybeUninit<V>>(offset).read() }
            }
        }

        // SAFETY: a wrapping offset keeps the pointer's provenance wherever it leads.
        unsafe impl<T: Plain> View for $name<T> {
            #[inline(always)]
            unsafe fn advance(self, elements: i64) -> Self {
                $name(self.0.to(elements))
            }
        }

        // SAFETY: both types are plain bits, and the address stays the same.
        unsafe impl<T: Plain, U: Plain> Recast<U> for $name<T> {
            type Output = $name<U>;

            #[inline(always)]
            fn addr(&self) -> usize {
                self.0.address.addr()
            }

            #[inline(always)]
            unsafe fn recast(self) -> $name<U> {
                $name(self.0.to(0))
            }
        }

        impl<T: Plain> InGlobalMemory for $name<T> {
            #[inline(always)]
            fn pointer(&self) -> *const T {
                self.0.address
            }
        }

        impl<T: Plain> InGlobalMemory for Narrow<$name<T>> {
            #[inline(always)]
            fn pointer(&self) -> *const T {
                self.0.pointer()
            }
        }
    )*};
}
storages! {
    /// The storage of an [`In`](super::In): global memory that nothing changes during the launch.
    Global *const T;
    /// The storage of an [`Out`](super::Out). Like a `Cell`, it is `Copy`, writes, and gives no references.
    GlobalMut *mut T;
}

// SAFETY: the launch has borrowed the buffer mutably.
unsafe impl<T: Plain> StorageMut for GlobalMut<T> {
    type ViewMut<'a> = Self;

    #[inline(always)]
    fn view_mut(&mut self) -> Self {
        *self
    }

    #[inline(always)]
    unsafe fn store(&mut self, offset: i64, value: T) {
        // SAFETY: the caller's promise.
        unsafe { self.0.to::<T>(offset).write(value) }
    }

    #[inline(always)]
    unsafe fn store_vector<V: Vector>(&mut self, offset: i64, _: bool, vector: MaybeUninit<V>) {
        // SAFETY: the caller's promise, and elements that are `Plain` have no padding.
        unsafe { self.0.to::<MaybeUninit<V>>(offset).write(vector) }
    }
}
