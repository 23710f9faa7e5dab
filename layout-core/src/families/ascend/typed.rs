//! Constructors and predicates that take the element type.

use super::{Position, Side, Tag};
use crate::base::error::Error;
use crate::element::Element;
use crate::typed::engine::{Call, blank, fail};
use crate::typed::op;
use crate::typed::{Integer, Layout, Operand};
use core::marker::PhantomData;

type Bits<T> = <T as Element>::Bits;

/// The result of [`Ascend::matrix`].
pub type Matrix<T, Order, Rows, Cols> = <Order as Operand>::LayoutOf<op::ascend, (Bits<T>, Rows, Cols)>;
/// The result of [`Ascend::strided`].
pub type StridedMatrix<T, Order, Rows, Cols, Stride> =
    <Order as Operand>::LayoutOf<op::ascend_strided, (Bits<T>, (Rows, Cols, Stride))>;
/// The result of [`Ascend::fmap`].
pub type Fmap<T, N, C1, H, W> = <Bits<T> as Operand>::LayoutOf<op::fmap, ((N, C1, H, W),)>;
/// The result of [`Ascend::filter`].
pub type Filter<T, P, C1, Kh, Kw, Cout> =
    <Bits<T> as Operand>::LayoutOf<op::convolution_filter, (P, (C1, Kh, Kw, Cout))>;
/// The result of [`mx_scale`].
pub type MxScale<Order, S, Rows, Cols> = <Order as Operand>::LayoutOf<op::mx_scale, (S, Rows, Cols)>;

/// Ascend's layouts for elements of type `T`, which must have 4, 8, 16, 32 or 64 bits.
///
/// One line of a fractal holds `E = 256 / T::BITS` elements. An extent is any integer, static or
/// not, and whatever is computed from static ones is static. For a packed pair of 4-bit values,
/// count two elements of a 4-bit type.
pub struct Ascend<T>(PhantomData<T>);

/// Defines a constructor and its `try_` twin.
macro_rules! constructor {
    (
        $(#[$doc:meta])*
        $name:ident $attempt:ident [$($link:tt)*] ($($x:ident: $X:ident: $Bound:ident),*) -> $Output:ty =
            $op:ident($first:expr => $First:ty, $rest:expr => $Rest:ty)
    ) => {
        $(#[$doc])*
        #[inline(always)]
        #[track_caller]
        #[must_use]
        pub fn $name<$($X: $Bound),*>($($x: $X),*) -> $Output {
            const { fail(Call::<op::$op, $First, $Rest>::LAYOUT_REFUSAL) };
            Call::<op::$op, $First, $Rest>::new($first, $rest).layout()
        }

        #[doc = concat!("[`", stringify!($name), "`](", $($link)*, stringify!($name), "), with a refusal as an error.")]
        #[inline(always)]
        pub fn $attempt<$($X: $Bound),*>($($x: $X),*) -> Result<$Output, Error> {
            Call::<op::$op, $First, $Rest>::new($first, $rest).try_layout()
        }
    };
}

impl<T: Element> Ascend<T> {
    constructor! {
        /// A matrix in the arrangement `tag`, padded to whole fractals, with the origin `(rows, cols)`.
        ///
        /// **Law:** no two coordinates share an offset, and those of one fractal are consecutive.
        ///
        /// ```
        /// use layout_dsl::ascend::{Ascend, zN, zZ};
        /// use layout_dsl::{element::F16, prelude::*};
        ///
        /// assert_eq!(Ascend::<i8>::matrix(zN, 256, 32).at((128, 0)), 4096);
        /// assert_eq!(Ascend::<F16>::matrix(zZ, 32, 32).at((17, 3)), 531);
        /// assert!(Ascend::<F16>::try_matrix(zZ, -1, 32).is_err());
        /// ```
        ///
        /// # Refuses
        /// A negative extent, or an overflow.
        matrix try_matrix ["Self::"] (tag: Order: Tag, rows: Rows: Operand, cols: Cols: Operand)
            -> Matrix<T, Order, Rows, Cols> = ascend(tag => Order, (blank(), rows, cols) => (Bits<T>, Rows, Cols))
    }

    constructor! {
        /// [`matrix`](Self::matrix), with the caller's strides, in elements.
        ///
        /// One integer is the leading dimension: the stride between the rows of `RowMajor`, the columns of
        /// `ColumnMajor`, the elements of `Vector`, the columns of fractals of an N tag, or the rows of fractals
        /// of a Z tag. A pair, `(down, across)`, gives both strides between fractals.
        ///
        /// **Law:** the shape, the origin and the inside of each line or fractal are those of `matrix`, and no
        /// two coordinates share an offset.
        ///
        /// ```
        /// use layout_dsl::ascend::{Ascend, RowMajor, zN};
        /// use layout_dsl::{element::F16, prelude::*};
        ///
        /// assert_eq!(Ascend::<F16>::strided(RowMajor, 100, 70, 128).to_string(), "(100,70):(128,_1)");
        /// let spaced = Ascend::<F16>::strided(zN, 100, 70, 2048);
        /// assert_eq!(spaced.to_string(), "((_16,7),(_16,5)):((_16,_256),(_1,2048))");
        /// assert!(Ascend::<F16>::try_strided(zN, 100, 70, (512, 2048)).is_err());
        /// ```
        ///
        /// # Refuses
        /// What `matrix` does; strides that make lines or fractals overlap or interleave; a negative stride; or an
        /// odd one between lines or fractals of 4-bit elements.
        #[doc(alias("MakeLayoutFromTag", "ldm", "ascend_strided"))]
        strided try_strided ["Self::"]
            (tag: Order: Tag, rows: Rows: Operand, cols: Cols: Operand, stride: Stride: Operand)
            -> StridedMatrix<T, Order, Rows, Cols, Stride> =
            ascend_strided(tag => Order, (blank(), (rows, cols, stride)) => (Bits<T>, (Rows, Cols, Stride)))
    }

    constructor! {
        /// A feature map, NC1HWC0: the dense `(n, c1, h, w, E)` with its last mode fastest. The channels
        /// are split into `c1` groups of `E`.
        ///
        /// ```
        /// # use layout_dsl::{ascend::Ascend, prelude::*};
        /// let map = Ascend::<i8>::fmap(3, 6, 25, 19);
        /// assert_eq!(map.to_string(), "(3,6,25,19,_32):(91200,15200,608,_32,_1)");
        /// ```
        ///
        /// # Refuses
        /// A negative extent, or an overflow.
        fmap try_fmap ["Self::"] (n: N: Operand, c1: C1: Operand, h: H: Operand, w: W: Operand)
            -> Fmap<T, N, C1, H, W> = fmap(blank() => Bits<T>, ((n, c1, h, w),) => ((N, C1, H, W),))
    }

    constructor! {
        /// A convolution's filter, CI1KHKWCOCI0: the dense `(c1, kh, kw, cout, E)` with its last mode
        /// fastest. In [`L1`](super::L1), `cout` is padded to a multiple of 16, and the origin keeps it as given.
        ///
        /// ```
        /// # use layout_dsl::{ascend::{Ascend, L1}, prelude::*};
        /// let filter = Ascend::<i8>::filter(L1, 6, 3, 2, 11);
        /// assert_eq!(filter.to_string(), "(6,3,2,16,_32):(3072,1024,512,_32,_1)");
        /// assert_eq!(filter.origin_shape().to_array(), [6, 3, 2, 11, 32]);
        /// ```
        ///
        /// # Refuses
        /// A negative extent, or an overflow.
        filter try_filter ["Self::"]
            (position: P: Position, c1: C1: Operand, kh: Kh: Operand, kw: Kw: Operand, cout: Cout: Operand)
            -> Filter<T, P, C1, Kh, Kw, Cout> =
            convolution_filter(blank() => Bits<T>, (position, (c1, kh, kw, cout)) => (P, (C1, Kh, Kw, Cout)))
    }

    /// Whether the type `L` has the arrangement `Order`: a constant that can select a routine.
    ///
    /// Only static leaves match. The extents and the strides that depend on them are free, so a tile
    /// is what its parent is. Several tags can hold at once, and none holds for a swizzled layout.
    ///
    /// ```
    /// use layout_dsl::ascend::{Ascend, RowMajor, zN};
    /// use layout_dsl::{element::Element, prelude::*};
    ///
    /// fn routine<T: Element, L: Layout>(_: L) -> &'static str {
    ///     if const { Ascend::<T>::is_layout::<zN, L>() } { "whole fractals" } else { "by element" }
    /// }
    /// let packed = Ascend::<i8>::matrix(zN, 100, 70);
    /// assert_eq!(routine::<i8, _>(packed), "whole fractals");
    /// assert_eq!(routine::<f32, _>(packed), "by element");
    /// const { assert!(Ascend::<f32>::is_layout::<RowMajor, Layout!((u32,u32):(u32,1))>()) };
    /// ```
    #[must_use]
    pub const fn is_layout<Order: Tag, L: Layout>() -> bool {
        const { fail(Call::<op::is_layout, Order, (Bits<T>, L)>::INTEGER_REFUSAL) };
        const { matches!(<Order::IntegerOf<op::is_layout, (Bits<T>, L)>>::STATIC, Some(1)) }
    }

    /// Whether `T` is e8m0 and the type `L` is arranged as [`mx_scale`] arranges that tag and side.
    ///
    /// Only static leaves match. A layout that is both row-major and column-major counts as
    /// column-major alone. A tag that scales do not have fails the build.
    ///
    /// ```
    /// use layout_dsl::ascend::{A, Ascend, MxScale, RowMajor};
    /// use layout_dsl::element::E8M0;
    ///
    /// type Scales = MxScale<RowMajor, A, u32, u32>;
    /// const { assert!(Ascend::<E8M0>::is_mx_scale::<RowMajor, A, Scales>()) };
    /// const { assert!(!Ascend::<u8>::is_mx_scale::<RowMajor, A, Scales>()) };
    /// ```
    #[must_use]
    pub const fn is_mx_scale<Order: Tag, S: Side, L: Layout>() -> bool {
        const { fail(Call::<op::is_mx_scale, Order, (S, L)>::INTEGER_REFUSAL) };
        const { T::IS_E8M0 && matches!(<Order::IntegerOf<op::is_mx_scale, (S, L)>>::STATIC, Some(1)) }
    }
}

constructor! {
    /// The e8m0 scales of a microscaled matrix, one for each 32 elements along K. `rows` and `cols`
    /// count scales, and are the origin.
    ///
    /// **Law:** scales `2i` and `2i + 1` along K are neighbours in memory. [`zZ`](super::zZ) is meant for
    /// side A and [`nN`](super::nN) for side B; both ignore `side`.
    ///
    /// ```
    /// # use layout_dsl::{ascend::{A, ColumnMajor, mx_scale}, prelude::*};
    /// assert_eq!(mx_scale(ColumnMajor, A, 61, 107).to_string(), "(61,(_2,54)):(_2,(_1,122))");
    /// ```
    ///
    /// # Refuses
    /// A tag other than `RowMajor`, `ColumnMajor`, `zZ` and `nN`; a negative extent; or an overflow.
    mx_scale try_mx_scale ["fn@"] (tag: Order: Tag, side: S: Side, rows: Rows: Operand, cols: Cols: Operand)
        -> MxScale<Order, S, Rows, Cols> = mx_scale(tag => Order, (side, rows, cols) => (S, Rows, Cols))
}
