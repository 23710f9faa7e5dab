//! What a tensor needs of its memory.

use core::mem::MaybeUninit;
use core::panic::Location;

/// Memory that is read by value, at offsets from some element.
///
/// Since no reference is handed out, it can be a 32-bit shared-memory address or packed bits.
///
/// # Safety
/// An offset is *held* if the storage was made with an element there. `load`, and the methods of
/// the subtraits, must be sound for every held offset. A view must hold the same elements at the
/// same offsets, and `BITS` must be their distance in memory.
pub unsafe trait Storage: Sized {
    /// What it holds.
    type Element: Copy;
    /// What [`view`](Self::view) gives.
    type View<'a>: View<Element = Self::Element> + Copy
    where
        Self: 'a;

    /// The bits from one element to the next.
    const BITS: usize = 8 * size_of::<Self::Element>();
    /// The widest [`Vector`] that it loads and stores, in bytes. With 0, it is given none.
    const VECTOR_BYTES: usize = 0;
    /// Whether a vector may start at any byte.
    const UNALIGNED_VECTORS: bool = false;

    /// Whether it is a fragment's own.
    #[doc(hidden)]
    const IS_FRAGMENT: bool = false;

    /// Whether it is no fragment nor a view of one, so that a loop over it need not be unrolled.
    #[doc(hidden)]
    const IS_MEMORY: bool = false;

    /// Whether it takes only the low 32 bits of an offset.
    #[doc(hidden)]
    const IS_NARROW: bool = false;

    /// Whether it is a GPU's shared memory, at `shared_address`.
    #[doc(hidden)]
    const IS_SHARED: bool = false;

    #[doc(hidden)]
    #[inline(always)]
    fn shared_address(&self) -> u32 {
        0
    }

    /// Where LLVM sees that a swizzled start and a step share no bit, it makes their sum an OR, which no address can
    /// hold, so that each takes a register. A 0 that it does not know hides the start's bits.
    #[doc(hidden)]
    #[inline(always)]
    fn hidden_zero() -> i32 {
        0
    }

    /// Whether it is ordinary memory at its views' `plain_address`, so that no order of accesses shows.
    #[doc(hidden)]
    const IS_PLAIN: bool = false;

    /// Whether it is plain, and no other tensor reaches its elements.
    #[doc(hidden)]
    const IS_EXCLUSIVE: bool = false;

    #[doc(hidden)]
    #[inline(always)]
    fn plain_address(&self) -> *mut Self::Element {
        core::ptr::null_mut()
    }

    /// The same memory, to read from.
    fn view(&self) -> Self::View<'_>;

    /// Hears of the line of the operation whose accesses follow, by which a kernel on a CPU names them.
    /// A storage that wraps another passes it on.
    #[inline(always)]
    fn used_at(_line: &'static Location<'static>) {}

    /// Reads an element.
    ///
    /// # Safety
    /// `offset` must be held.
    unsafe fn load(&self, offset: i64) -> Self::Element;

    /// Reads the elements from `offset` on, as they lie in memory.
    ///
    /// # Safety
    /// They must all be held, and `V` no wider than `VECTOR_BYTES`. They start at a whole byte, and
    /// if `aligned`, at a multiple of the vector's size. It is false only with `UNALIGNED_VECTORS`,
    /// or for the view of a fragment.
    unsafe fn load_vector<V: Vector>(&self, offset: i64, aligned: bool) -> MaybeUninit<V> {
        let _ = (offset, aligned);
        unreachable!("this storage has no vectors")
    }

    /// `load_vector` of a fragment or its view, in one piece.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn load_register(&self, offset: i64) -> u32 {
        // SAFETY: the caller's promise.
        unsafe { self.load_vector::<u32>(offset, false).assume_init() }
    }
}

/// Memory that is written by value.
///
/// # Safety
/// As for [`Storage`].
pub unsafe trait StorageMut: Storage {
    /// What [`view_mut`](Self::view_mut) gives.
    type ViewMut<'a>: View<Element = Self::Element> + StorageMut
    where
        Self: 'a;

    /// The same memory, to write to.
    fn view_mut(&mut self) -> Self::ViewMut<'_>;

    /// Writes an element.
    ///
    /// # Safety
    /// `offset` must be held.
    unsafe fn store(&mut self, offset: i64, value: Self::Element);

    /// Writes the elements from `offset` on.
    ///
    /// # Safety
    /// As for [`load_vector`](Storage::load_vector), and `vector` must hold elements.
    unsafe fn store_vector<V: Vector>(&mut self, offset: i64, aligned: bool, vector: MaybeUninit<V>) {
        let _ = (offset, aligned, vector);
        unreachable!("this storage has no vectors")
    }
}

/// A storage that is an address, so that a part of a tensor can start further on.
///
/// # Safety
/// What was held at `elements + n` must be held at `n` afterwards.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no view of memory",
    note = "a fragment owns its elements; call `view()` or `view_mut()` on it first"
)]
pub unsafe trait View: Storage {
    /// Moves offset 0.
    ///
    /// # Safety
    /// The result must be used only where the original could be. `elements` itself need not be
    /// held: a tile may start past the edge.
    unsafe fn advance(self, elements: i64) -> Self;
}

mod sealed {
    pub trait Sealed {}
}

/// What one access moves: `u8`, `u16`, `u32`, `u64` or `u128`. The trait is sealed.
pub trait Vector: Copy + sealed::Sealed {}

macro_rules! vectors {
    ($($vector:ty)*) => {$(
        impl sealed::Sealed for $vector {}
        impl Vector for $vector {}
    )*};
}
vectors!(u8 u16 u32 u64 u128);
