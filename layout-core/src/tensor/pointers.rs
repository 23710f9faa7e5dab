//! Storages that are pointers.

use super::{IS_GPU, Recast, Split, Storage, StorageMut, Vector, View};
use crate::element::Plain;
use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Read-only elements, as behind `&'a [T]`.
pub struct Ref<'a, T>(*mut T, PhantomData<&'a T>);

/// Elements that nothing else reaches, as behind `&'a mut [T]`.
///
/// It is a pointer and not a slice, since threads own interleaved parts of one buffer.
pub struct Mut<'a, T>(*mut T, PhantomData<&'a mut T>);

/// Elements that several views write to, as behind `&'a [Cell<T>]`. It hands out no references.
///
/// This is a GPU's global memory, and what stands in for shared memory on a CPU.
pub struct Cells<'a, T>(*mut T, PhantomData<&'a Cell<T>>);

// SAFETY: it allows what `&T` allows.
unsafe impl<T: Sync> Send for Ref<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Ref<'_, T> {}
// SAFETY: it allows what `&mut T` allows.
unsafe impl<T: Send> Send for Mut<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Mut<'_, T> {}

/// A storage whose elements can be borrowed, so that a tensor over it can be indexed with `[…]`.
///
/// # Safety
/// Every held offset from the address must be an element that stays unchanged while the storage
/// is borrowed. If the storage is [`StorageMut`], nothing else may reach those elements.
pub unsafe trait Addressed: Storage {
    /// The address of offset 0.
    fn as_ptr(&self) -> *const Self::Element;

    /// The same, to write through if the storage is [`StorageMut`].
    fn as_mut_ptr(&mut self) -> *mut Self::Element;
}

/// Copies a vector between addresses of any alignment.
///
/// On a GPU only a fragment's vectors come here, but LLVM sees this beside the aligned access before
/// it knows which is taken. Were the two of one size it would merge them and keep the lesser
/// alignment, and memory would move byte by byte. So there it goes in halves.
///
/// # Safety
/// As for `copy_nonoverlapping`, but for alignment.
#[inline(always)]
unsafe fn copy_unaligned<V: Vector>(from: *const MaybeUninit<V>, to: *mut MaybeUninit<V>) {
    let (from, to, half) = (from.cast::<u8>(), to.cast::<u8>(), size_of::<V>() / 2);
    // SAFETY: the caller's promise, and the parts make up `V`.
    unsafe {
        if const { IS_GPU && size_of::<V>() > 1 } {
            from.copy_to_nonoverlapping(to, half);
            from.add(half).copy_to_nonoverlapping(to.add(half), half);
        } else {
            from.copy_to_nonoverlapping(to, size_of::<V>());
        }
    }
}

macro_rules! pointers {
    ($($name:ident reads through $view:ident, exclusive: $exclusive:literal, memory: $memory:literal;)*) => {$(
        impl<T> $name<'_, T> {
            #[inline(always)]
            pub(crate) const fn at(address: *mut T) -> Self {
                $name(address, PhantomData)
            }

            /// The address of offset 0.
            #[inline(always)]
            pub const fn address(&self) -> *const T {
                self.0
            }
        }

        // SAFETY: whoever made the pointer vouched for its elements for its lifetime.
        unsafe impl<T: Copy> Storage for $name<'_, T> {
            type Element = T;
            type View<'b> = $view<'b, T> where Self: 'b;
            const VECTOR_BYTES: usize = 16;
            const UNALIGNED_VECTORS: bool = !IS_GPU;
            const IS_PLAIN: bool = true;
            const IS_EXCLUSIVE: bool = $exclusive;
            const IS_MEMORY: bool = $memory;

            #[inline(always)]
            fn plain_address(&self) -> *mut T {
                self.0
            }

            #[inline(always)]
            fn view(&self) -> $view<'_, T> {
                $view::at(self.0)
            }

            #[inline(always)]
            unsafe fn load(&self, offset: i64) -> T {
                // SAFETY: the caller's promise.
                unsafe { self.0.wrapping_offset(offset as isize).read() }
            }

            #[inline(always)]
            unsafe fn load_vector<V: Vector>(&self, offset: i64, aligned: bool) -> MaybeUninit<V> {
                let address = self.0.wrapping_offset(offset as isize).cast::<MaybeUninit<V>>();
                let mut vector = MaybeUninit::uninit();
                // SAFETY: the caller's promise; padding may be read into a `MaybeUninit`.
                unsafe { if aligned { vector = address.read() } else { copy_unaligned(address, &mut vector) } };
                vector
            }

            #[inline(always)]
            unsafe fn load_register(&self, offset: i64) -> u32 {
                // SAFETY: the caller's promise.
                unsafe { self.0.wrapping_offset(offset as isize).cast::<u32>().read_unaligned() }
            }
        }

        // SAFETY: a wrapping offset keeps the pointer's provenance wherever it leads.
        unsafe impl<T: Copy> View for $name<'_, T> {
            #[inline(always)]
            unsafe fn advance(self, elements: i64) -> Self {
                $name::at(self.0.wrapping_offset(elements as isize))
            }
        }

        // SAFETY: both types are plain bits, and the address stays the same.
        unsafe impl<'a, T: Plain, U: Plain> Recast<U> for $name<'a, T> {
            type Output = $name<'a, U>;

            #[inline(always)]
            fn addr(&self) -> usize {
                self.0.addr()
            }

            #[inline(always)]
            unsafe fn recast(self) -> $name<'a, U> {
                $name::at(self.0.cast())
            }
        }
    )*};
}
pointers! {
    Ref reads through Ref, exclusive: false, memory: false;
    Mut reads through Ref, exclusive: true, memory: false;
    Cells reads through Cells, exclusive: false, memory: true;
}

macro_rules! writable {
    ($($name:ident)*) => {$(
        // SAFETY: whoever made the pointer allowed writes, and a `Mut` view borrows its parent.
        unsafe impl<T: Copy> StorageMut for $name<'_, T> {
            type ViewMut<'b> = $name<'b, T> where Self: 'b;

            #[inline(always)]
            fn view_mut(&mut self) -> $name<'_, T> {
                $name::at(self.0)
            }

            #[inline(always)]
            unsafe fn store(&mut self, offset: i64, value: T) {
                // SAFETY: the caller's promise.
                unsafe { self.0.wrapping_offset(offset as isize).write(value) }
            }

            #[inline(always)]
            unsafe fn store_vector<V: Vector>(&mut self, offset: i64, aligned: bool, vector: MaybeUninit<V>) {
                let address = self.0.wrapping_offset(offset as isize).cast::<MaybeUninit<V>>();
                // SAFETY: the caller's promise.
                unsafe { if aligned { address.write(vector) } else { copy_unaligned(&vector, address) } }
            }
        }

        // SAFETY: a write touches only its own element.
        unsafe impl<T: Copy> Split for $name<'_, T> {
            #[inline(always)]
            unsafe fn duplicate(&self) -> Self {
                $name::at(self.0)
            }
        }
    )*};
}
writable!(Mut Cells);

macro_rules! copyable {
    ($($name:ident)*) => {$(
        impl<T> Clone for $name<'_, T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<'_, T> {}
    )*};
}
copyable!(Ref Cells);

macro_rules! addressed {
    ($($name:ident)*) => {$(
        // SAFETY: it has the rules of a reference.
        unsafe impl<T: Copy> Addressed for $name<'_, T> {
            #[inline(always)]
            fn as_ptr(&self) -> *const T {
                self.0
            }

            #[inline(always)]
            fn as_mut_ptr(&mut self) -> *mut T {
                self.0
            }
        }
    )*};
}
addressed!(Ref Mut);

/// The storage of [`Tensor::coordinates`](super::Tensor::coordinates), which has no memory.
#[derive(Clone, Copy, Debug)]
pub struct Nowhere;

// SAFETY: it touches no memory.
unsafe impl Storage for Nowhere {
    type Element = ();
    type View<'a> = Nowhere;

    #[inline(always)]
    fn view(&self) -> Nowhere {
        Nowhere
    }

    #[inline(always)]
    unsafe fn load(&self, _: i64) {}
}

// SAFETY: as above.
unsafe impl View for Nowhere {
    #[inline(always)]
    unsafe fn advance(self, _: i64) -> Self {
        self
    }
}
