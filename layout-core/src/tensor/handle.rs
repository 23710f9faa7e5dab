//! `Tensor` itself, to which the other files add methods.

use super::{Edge, Exact, Flag, Start, Storage, StorageMut};
use crate::typed::engine::{Call, fail};
use crate::typed::op;
use crate::typed::{Const, Layout, Num, Static};

/// Elements in the storage `S`, arranged by the layout `L`.
///
/// ```
/// use layout_dsl::prelude::*;
///
/// let mut data = [0; 12];
/// let mut matrix = Tensor::new(&mut data, layout!((3, 4):(4, 1)))?;
/// matrix.set((0, 1), 5);
/// matrix.view_mut().local_tile(shape!(3, 2), (0, 1)).fill(7);
/// assert_eq!(matrix.to_string(), "0 5 7 7\n0 0 7 7\n0 0 7 7");
/// assert!(matrix.try_get((3, 0)).is_err());
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// | to make one | use |
/// |---|---|
/// | over a slice, an array or a `Vec` | [`new`](Self::new), [`starting_at`](Self::starting_at), and [`packed`](Self::packed) for 4-bit elements |
/// | over a kernel's pointer | [`from_ptr`](Self::from_ptr), [`from_mut_ptr`](Self::from_mut_ptr) |
/// | in registers | [`fragment`](fn@super::fragment), [`partition_fragment_C`](super::partition_fragment_C) |
/// | of coordinates, with no memory | [`coordinates`](Self::coordinates) |
///
/// | then, to | use |
/// |---|---|
/// | read or write one element | [`get`](Self::get), [`set`](Self::set), or `tensor[…]` |
/// | work on all of them | [`copy`](fn@super::copy), [`fill`](Self::fill), [`fold`](Self::fold), [`map`](Self::map), [`update`](Self::update), [`iter`](Self::iter) |
/// | take a row or a tile | [`slice`](Self::slice), [`local_tile`](Self::local_tile), [`ragged_tile`](Self::ragged_tile) |
/// | take one thread's share | [`local_partition`](Self::local_partition), [`partition_S`](Self::partition_S), [`partition_A`](Self::partition_A) |
/// | see them otherwise | [`select`](Self::select), [`compose`](Self::compose), [`zipped_divide`](Self::zipped_divide), [`recast`](#method.recast) |
/// | hand parts to CPU threads | [`tiles_mut`](Self::tiles_mut), [`local_partitions_mut`](Self::local_partitions_mut) |
/// | print it | `{}`, which gives [a table](#impl-Display-for-Tensor%3CS,+L,+E%3E) |
///
/// Making a tensor checks the layout's true offset range against its buffer, and every view of it
/// stays inside. So whole-tensor operations need no checks, and indexing checks each mode.
///
/// The [edge](Edge) `E` says whether every coordinate has an element, or the tensor is a tile that
/// may hang over the edge of another.
///
/// # Twins
/// A method may have twins, which take the same operands and are named at the foot of its entry.
/// `try_slice` returns an [`Error`](crate::Error) where `slice` would refuse. `slice_unchecked` is
/// `unsafe` and checks nothing at run time.
#[doc(alias = "print_tensor")]
#[derive(Clone, Copy)]
// With the edge last and no niche in `Start`, both results of `exact` have their other fields in one place. Else the
// optimiser loses what it knew of them.
#[repr(C)]
pub struct Tensor<S, L, E = Exact> {
    // Invariant: `storage` holds the offset of each coordinate that `edge` contains.
    pub(crate) storage: S,
    pub(crate) layout: L,
    pub(crate) start: Start,
    pub(crate) edge: E,
}

/// # Its layout, its size and its borrows
impl<S: Storage, L: Layout, E: Edge> Tensor<S, L, E> {
    /// A fragment's is a constant even in a closure that has only a reference to it.
    #[inline(always)]
    pub(crate) fn start(&self) -> Start {
        if S::IS_FRAGMENT {
            Start {
                in_registers: Flag::new(true),
                ..Start::new::<S, L>(self.layout, align_of::<S::Element>())
            }
        } else {
            self.start
        }
    }

    /// The layout. Its offsets count from this tensor's own storage, which a part may have moved on from its
    /// parent's. That holds under a swizzle too.
    #[inline(always)]
    pub fn layout(&self) -> L {
        self.layout
    }

    /// The storage, at the layout's offset 0.
    #[doc(alias("data", "iterator"))]
    #[inline(always)]
    pub fn storage(&self) -> &S {
        &self.storage
    }

    /// The shape.
    #[inline(always)]
    pub fn shape(&self) -> L::ValueOf<op::shape, ((),)> {
        self.layout.shape()
    }

    /// The number of coordinates, those past the edge included.
    #[inline(always)]
    pub fn size(&self) -> Num<L::IntegerOf<op::size, ((),)>> {
        Call::new(self.layout, ((),)).integer_unchecked()
    }

    /// `size`, for which a static layout needs no algebra.
    #[inline(always)]
    pub(crate) fn places(&self) -> i64 {
        #[inline(always)]
        fn computed<L: Layout>(layout: L) -> i64 {
            Call::<op::size, _, _>::new(layout, ((),)).number_unchecked().get()
        }
        #[inline(always)]
        fn known<L: Layout>(_: L) -> i64 {
            const { if let Some(size) = L::STATIC_SIZE { size } else { 0 } }
        }
        (const { if L::STATIC_SIZE.is_some() { known::<L> } else { computed::<L> } })(self.layout)
    }

    /// The size of top-level mode `I`.
    #[inline(always)]
    pub fn extent<const I: usize>(&self) -> Num<L::IntegerOf<op::size, (Const<I>,)>>
    where
        Const<I>: Static,
    {
        const { fail(Call::<op::size, L, (Const<I>,)>::INTEGER_REFUSAL) };
        Call::new(self.layout, (Const,)).integer()
    }

    /// A view that reads this tensor, and is `Copy`.
    #[inline(always)]
    pub fn view(&self) -> Tensor<S::View<'_>, L, E> {
        Tensor { storage: self.storage.view(), layout: self.layout, edge: self.edge, start: self.start() }
    }

    /// A view that writes to this tensor, which it borrows.
    #[inline(always)]
    pub fn view_mut(&mut self) -> Tensor<S::ViewMut<'_>, L, E>
    where
        S: StorageMut,
    {
        Tensor { start: self.start(), storage: self.storage.view_mut(), layout: self.layout, edge: self.edge }
    }
}
