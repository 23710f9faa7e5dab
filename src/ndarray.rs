//! Between `ndarray`'s views and tensors, with no copy.
//!
//! Axis `k` of the array is top-level mode `k` of the tensor, so `array[[i, j]]` is `tensor[(i, j)]`.
//! The two *iterate* in opposite orders: an array's last index runs fastest, and a tensor's first.
//!
//! ```
//! use layout_dsl::ndarray::{from_view_mut, to_view_mut};
//! use layout_dsl::prelude::*;
//! use ndarray::{Array2, ArrayViewMut2, array};
//!
//! let mut matrix = Array2::<i32>::zeros((2, 4));
//! let tile = from_view_mut(matrix.view_mut())?.local_tile(shape!(2, 2), (0, 1));
//! let mut view: ArrayViewMut2<i32> = to_view_mut(tile)?;
//! view.diag_mut().fill(1);
//! assert_eq!(matrix, array![[0, 0, 1, 0], [0, 0, 0, 1]]);
//! # Ok::<(), layout_dsl::Error>(())
//! ```

use crate::modes::Leaf;
use crate::tensor::{Mut, Ref, Tensor};
use crate::{DynLayout, Error, Layout, Why, try_make_layout};
use ::ndarray::{
    ArrayBase, ArrayView, ArrayViewMut, Axis, Dim, Dimension, RawData, ShapeBuilder, StrideShape,
};
use alloc::vec::Vec;

/// The dimensions that give a typed layout: `Ix1` to `Ix6`. The trait is sealed.
///
/// For an `IxDyn`, call the array's `into_dimensionality` first.
#[diagnostic::on_unimplemented(
    message = "a tensor needs from 1 to 6 axes, and their number in the array's type",
    note = "for an `IxDyn`, call `into_dimensionality::<Ix2>()` or the like first"
)]
pub trait FixedRank: Dimension + sealed::Sealed {
    /// A flat layout of run-time leaves: `Layout!((i64,i64):(i64,i64))` for `Ix2`.
    type Layout: Layout;

    #[doc(hidden)]
    fn layout(shape: &[usize], strides: &[isize]) -> Result<Self::Layout, Error>;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! ranks {
    ($($rank:literal: $($axis:literal $leaf:ident)*;)*) => {$(
        impl sealed::Sealed for Dim<[usize; $rank]> {}

        impl FixedRank for Dim<[usize; $rank]> {
            type Layout = crate::Layout!(($($leaf,)*):($($leaf,)*));

            #[inline]
            fn layout(shape: &[usize], strides: &[isize]) -> Result<Self::Layout, Error> {
                try_make_layout(($(shape[$axis],)*), ($(strides[$axis],)*))
            }
        }
    )*};
}
ranks! {
    1: 0 i64;
    2: 0 i64 1 i64;
    3: 0 i64 1 i64 2 i64;
    4: 0 i64 1 i64 2 i64 3 i64;
    5: 0 i64 1 i64 2 i64 3 i64 4 i64;
    6: 0 i64 1 i64 2 i64 3 i64 4 i64 5 i64;
}

/// A tensor that reads the view's elements. Its strides may be negative or zero.
///
/// ```
/// # use layout_dsl::{ndarray::from_view, prelude::*};
/// use ndarray::{array, s};
///
/// let matrix = array![[1, 2, 3], [4, 5, 6]];
/// let mirrored = from_view(matrix.slice(s![.., ..;-1]))?;
/// assert_eq!(mirrored.layout().to_string(), "(2,3):(3,-1)");
/// assert_eq!(mirrored[(1, 0)], 6);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If a stride or an offset is past the [limits](crate::limits) of a layout.
pub fn from_view<'a, T: Copy, D: FixedRank>(
    view: ArrayView<'a, T, D>,
) -> Result<Tensor<Ref<'a, T>, D::Layout>, Error> {
    let layout = D::layout(view.shape(), view.strides())?;
    // SAFETY: the layout's offsets are the view's elements, which it borrows for `'a`.
    Ok(unsafe { Tensor::from_ptr(view.as_ptr(), layout) })
}

/// A tensor that reads and writes the view's elements.
///
/// # Errors
/// As for [`from_view`].
pub fn from_view_mut<'a, T: Copy, D: FixedRank>(
    mut view: ArrayViewMut<'a, T, D>,
) -> Result<Tensor<Mut<'a, T>, D::Layout>, Error> {
    let layout = D::layout(view.shape(), view.strides())?;
    // SAFETY: the layout's offsets are the view's elements, which it alone reaches for `'a`.
    Ok(unsafe { Tensor::from_unique_ptr(view.as_mut_ptr(), layout) })
}

/// A view with an axis for each top-level mode. `D` may be `IxDyn`.
///
/// The view has the tensor's whole shape, with any padding beyond an origin.
///
/// ```
/// # use layout_dsl::{ndarray::to_view, prelude::*};
/// use ndarray::{Ix2, Ix3, array};
///
/// let data = [0, 1, 2, 3, 4, 5, 6, 7];
/// let fuses = Tensor::new(&data, layout!((2, (2, 2)):(4, (1, 2))))?;
/// assert_eq!(to_view::<_, Ix2>(fuses)?, array![[0, 1, 2, 3], [4, 5, 6, 7]]);
///
/// let blocked = Tensor::new(&data, layout!((2, (2, 2)):(2, (1, 4))))?;
/// assert_eq!(to_view::<_, Ix2>(blocked).unwrap_err().mode(), Some(1));
/// assert_eq!(to_view::<_, Ix3>(blocked.flatten())?[[1, 0, 1]], 6);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If the layout is swizzled, its rank is not `D`'s, or the values of a nested mode do not coalesce
/// to one leaf.
pub fn to_view<'a, T: Copy, D: Dimension>(
    tensor: Tensor<Ref<'a, T>, impl Layout>,
) -> Result<ArrayView<'a, T, D>, Error> {
    let axes = Axes::of("to_view", tensor.layout().into(), D::NDIM)?;
    if axes.is_empty() {
        return ArrayView::from_shape(axes.extents::<D>(), &[]).map_err(|_| axes.overflow());
    }
    let lowest = tensor.storage().address().wrapping_offset(axes.lowest_offset());
    // SAFETY: from the lowest element, the strides' magnitudes reach the tensor's elements, which lie
    // in one allocation and do not change for `'a`. `Axes::of` checked that all fits an `isize`.
    Ok(axes.turned(unsafe { ArrayView::from_shape_ptr(axes.shape(), lowest) }))
}

/// A mutable view with an axis for each top-level mode.
///
/// ```
/// # use layout_dsl::{Why, ndarray::to_view_mut, prelude::*};
/// let mut data = [0; 4];
/// let broadcast = Tensor::new(&mut data, layout!((4, 3):(1, 0)))?;
/// assert_eq!(to_view_mut::<_, ndarray::Ix2>(broadcast).unwrap_err().why(), Why::Overlaps);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// As for [`to_view`], and unless each stride clears all that the smaller ones span. That is
/// `ndarray`'s own rule. It refuses every layout that aliases, and also modes that only interleave,
/// such as `(3,2):(2,3)`.
pub fn to_view_mut<'a, T: Copy, D: Dimension>(
    tensor: Tensor<Mut<'a, T>, impl Layout>,
) -> Result<ArrayViewMut<'a, T, D>, Error> {
    let axes = Axes::of("to_view_mut", tensor.layout().into(), D::NDIM)?;
    if axes.is_empty() {
        return ArrayViewMut::from_shape(axes.extents::<D>(), &mut []).map_err(|_| axes.overflow());
    }
    axes.check_nested()?;
    let lowest = tensor.storage().address().cast_mut().wrapping_offset(axes.lowest_offset());
    // SAFETY: as in `to_view`. The tensor alone reached these elements and is given up, and nested
    // strides reach each of them once.
    Ok(axes.turned(unsafe { ArrayViewMut::from_shape_ptr(axes.shape(), lowest) }))
}

/// A layout as an extent and a stride for each top-level mode. Its size and its span fit an `isize`.
struct Axes {
    operation: &'static str,
    layout: DynLayout,
    axes: Vec<(isize, isize)>,
}

/// The one extent and stride that step as these leaves do.
fn coalesce<'a>(leaves: impl Iterator<Item = &'a Leaf>, is_empty: bool) -> Result<(isize, isize), Why> {
    let (mut extent, mut stride) = (1i128, 0i128);
    for leaf in leaves.filter(|leaf| leaf.extent.value != 1) {
        if is_empty {
            // No element is reached, so any stride will do.
        } else if extent == 1 {
            stride = leaf.stride.value.into();
        } else if extent * stride != leaf.stride.value.into() {
            return Err(Why::NoSingleStride);
        }
        extent = extent.saturating_mul(leaf.extent.value.into());
    }
    extent.try_into().ok().zip(stride.try_into().ok()).ok_or(Why::Overflow)
}

impl Axes {
    fn of(operation: &'static str, layout: DynLayout, rank: Option<usize>) -> Result<Self, Error> {
        let modes = layout.to_modes()?;
        if modes.swizzle.is_some() {
            return Err(layout.refusal(operation, Why::SwizzledArray, [0, 0], None));
        }
        if let Some(rank) = rank.filter(|&rank| rank != layout.rank()) {
            let ranks = [layout.rank() as i64, rank as i64];
            return Err(layout.refusal(operation, Why::RankMismatch, ranks, None));
        }
        let axis = |mode| {
            coalesce(modes.leaves.iter().filter(|leaf| leaf.mode() == mode), layout.size() == 0)
                .map_err(|why| layout.refusal(operation, why, [0, 0], Some(mode as u8)))
        };
        let axes = (0..layout.rank()).map(axis).collect::<Result<Vec<_>, _>>()?;
        let span = axes.iter().try_fold(1isize, |span, &(extent, stride)| {
            span.checked_add(stride.checked_abs()?.checked_mul(extent - 1)?)
        });
        let fits = span.is_some() && isize::try_from(layout.size()).is_ok();
        let axes = Axes { operation, layout, axes };
        if fits { Ok(axes) } else { Err(axes.overflow()) }
    }

    fn overflow(&self) -> Error {
        self.layout.refusal(self.operation, Why::Overflow, [0, 0], None)
    }

    fn is_empty(&self) -> bool {
        self.layout.size() == 0
    }

    fn check_nested(&self) -> Result<(), Error> {
        let mut moving: Vec<_> = self.axes.iter().filter(|(extent, _)| *extent > 1).collect();
        moving.sort_by_key(|(_, stride)| stride.abs());
        let mut span = 1;
        for &(extent, stride) in moving {
            if stride.abs() < span {
                return Err(self.layout.refusal(
                    self.operation,
                    Why::Overlaps,
                    [stride as i64, span as i64],
                    None,
                ));
            }
            span += (extent - 1) * stride.abs();
        }
        Ok(())
    }

    fn lowest_offset(&self) -> isize {
        self.axes.iter().map(|&(extent, stride)| (extent - 1) * stride.min(0)).sum()
    }

    fn each<D: Dimension>(&self, entry: fn(&(isize, isize)) -> isize) -> D {
        let mut entries = D::zeros(self.axes.len());
        for (index, axis) in self.axes.iter().enumerate() {
            entries[index] = entry(axis).unsigned_abs();
        }
        entries
    }

    fn extents<D: Dimension>(&self) -> D {
        self.each(|axis| axis.0)
    }

    /// `ndarray` makes views from strides that are not negative.
    fn shape<D: Dimension>(&self) -> StrideShape<D> {
        self.extents::<D>().strides(self.each(|axis| axis.1))
    }

    /// Gives a view of [`shape`](Self::shape) its signs back.
    fn turned<S: RawData, D: Dimension>(&self, mut view: ArrayBase<S, D>) -> ArrayBase<S, D> {
        for (index, _) in self.axes.iter().enumerate().filter(|(_, axis)| axis.1 < 0) {
            view.invert_axis(Axis(index));
        }
        view
    }
}
