//! Linear layouts that are all in their type.

mod arithmetic;
mod cute;
#[allow(missing_docs)]
pub mod expansion;
mod spelling;

pub use arithmetic::Bits;
pub(super) use cute::ToLinear;
pub use cute::{CuteLayout, to_linear};

use super::DynLinear;
use super::calls::Function;
use super::dims::Dims;
use crate::base::error::{Error, Why};
use crate::base::limits::{LINEAR_BITS, LINEAR_DIMS};
use arithmetic::{Plan, check};
use core::fmt::{self, Debug, Display};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use expansion::{Computed, Settled};

/// A linear layout with its dims and bases in its type, so that it takes no space.
///
/// `layout!` makes one from literals and constants, and this is the only bound that generic code
/// needs. Operations run at compile time, and a refusal fails the build. The trait is sealed.
///
/// ```
/// use layout_dsl::prelude::*;
///
/// /// Where in shared memory a thread stores one of its registers.
/// fn offset(registers: impl Linear, shared: impl Linear, register: u32, thread: u32) -> u32 {
///     let [offset, _block] = registers.invert_and_compose(shared).at([register, thread % 32, thread / 32, 0]);
///     offset
/// }
///
/// let registers = layout!(blocked((1, 8), (4, 8), (4, 1), (1, 0), (16, 64)));
/// let shared = layout!(swizzled_shared(8, 1, 8, (1, 0), (16, 64)));
/// assert_eq!(size_of_val(&registers), 0);
/// assert_eq!(offset(registers, shared, 3, 8), 64 + 8 + 3);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a static linear layout",
    label = "expected one from `layout!`, such as `layout!(identity_1d(32, lane, dim0))`",
    note = "`to_linear` converts a static CuTe layout; a `DynLinear` has its own methods"
)]
pub trait Linear: Sealed + Copy + Default + Debug + Display + Eq + Hash + Send + Sync + 'static {
    /// The layout as a value, with every other operation and the `try_` twins. It works in
    /// constants.
    ///
    /// ```
    /// use layout_dsl::prelude::*;
    ///
    /// type Tile = Layout!(block_io_tile(8, 16, 16));
    /// let fragment = [0u16; Tile::VALUE.in_size("register").unwrap() as usize];
    /// assert_eq!(fragment.len(), 8);
    /// ```
    const VALUE: DynLinear;

    /// [`VALUE`](Self::VALUE), for a layout whose type has no name at hand.
    #[inline]
    fn to_dyn(self) -> DynLinear {
        Self::LENIENT
    }

    /// One output per out-dim for one input per in-dim, in plain shifts, masks and XORs.
    ///
    /// Like [`Layout::at`](crate::Layout::at), it checks no value in a release build: an input
    /// outside its dim gives outputs that mean nothing. The build fails if an array has the wrong
    /// length, or a dim does not fit in `W`.
    ///
    /// Rust cannot tell `OUTS` from the layout, so take the result apart with a pattern, or use
    /// [`at_dim`](Self::at_dim) for one output.
    ///
    /// ```
    /// use layout_dsl::prelude::*;
    ///
    /// let layout = layout!(linear(thread((1, 1), (2, 2)), warp((0, 1), (0, 2))));
    /// let [row, column] = layout.at([1u32, 3]);
    /// assert_eq!((row, column), (1, 2));
    /// ```
    #[inline(always)]
    #[track_caller]
    fn at<W: Bits, const INS: usize, const OUTS: usize>(self, inputs: [W; INS]) -> [W; OUTS] {
        const { check::<Self, W>(INS, Some(OUTS)) };
        if cfg!(debug_assertions) {
            Plan::<Self, INS, OUTS>::checked_or_panic(inputs)
        } else {
            Plan::<Self, INS, OUTS>::outputs(inputs)
        }
    }

    /// The output of [`at`](Self::at) for the out-dim with this index. If that is a constant, the
    /// other outputs cost nothing.
    ///
    /// # Panics
    /// If the layout has no such out-dim.
    ///
    /// ```
    /// use layout_dsl::prelude::*;
    ///
    /// let layout = layout!(linear(thread((1, 1), (2, 2)), warp((0, 1), (0, 2))));
    /// assert_eq!(layout.at_dim([1u32, 3], 1), 2);
    /// ```
    #[inline(always)]
    #[track_caller]
    fn at_dim<W: Bits, const INS: usize>(self, inputs: [W; INS], out_dim: usize) -> W {
        const { check::<Self, W>(INS, None) };
        assert!(out_dim < const { Self::LENIENT.outs.len() }, "at_dim: the layout has no such out-dim");
        if cfg!(debug_assertions) {
            Plan::<Self, INS, LINEAR_DIMS>::checked_or_panic(inputs)[out_dim]
        } else {
            Plan::<Self, INS, LINEAR_DIMS>::outputs(inputs)[out_dim]
        }
    }

    /// [`at`](Self::at), with the inputs checked. That costs nothing where the compiler can see
    /// their range, as in `thread % 32`.
    ///
    /// # Panics
    /// If an input is outside its dim.
    #[inline(always)]
    #[track_caller]
    fn apply<W: Bits, const INS: usize, const OUTS: usize>(self, inputs: [W; INS]) -> [W; OUTS] {
        const { check::<Self, W>(INS, Some(OUTS)) };
        Plan::<Self, INS, OUTS>::checked_or_panic(inputs)
    }

    /// [`apply`](Self::apply), with a refusal as an error.
    ///
    /// # Errors
    /// If an input is outside its dim.
    ///
    /// ```
    /// use layout_dsl::prelude::*;
    ///
    /// let layout = layout!(strided_1d(4, 8, lane, offset));
    /// assert_eq!(layout.try_apply([3]), Ok([24]));
    /// let error = layout.try_apply::<u32, 1, 1>([4]).unwrap_err();
    /// assert_eq!(error.to_string(), "apply(lane = 4): the coordinate 4 is outside an extent of 4");
    /// ```
    #[inline(always)]
    fn try_apply<W: Bits, const INS: usize, const OUTS: usize>(
        self,
        inputs: [W; INS],
    ) -> Result<[W; OUTS], Error> {
        const { check::<Self, W>(INS, Some(OUTS)) };
        Plan::<Self, INS, OUTS>::checked(inputs)
    }

    /// See [`DynLinear::try_product`].
    #[inline(always)]
    #[must_use]
    fn product<B: Linear>(self, _major: B) -> impl Linear {
        let () = Computed::<{ Function::product as usize }, (Self, B)>::ACCEPTED;
        StaticLinear::<Computed<{ Function::product as usize }, (Self, B)>>(PhantomData)
    }

    /// See [`DynLinear::try_compose`]: `self` acts first.
    #[inline(always)]
    #[must_use]
    fn compose<B: Linear>(self, _outer: B) -> impl Linear {
        let () = Computed::<{ Function::compose as usize }, (Self, B)>::ACCEPTED;
        StaticLinear::<Computed<{ Function::compose as usize }, (Self, B)>>(PhantomData)
    }

    /// See [`DynLinear::try_invert_and_compose`].
    #[inline(always)]
    #[must_use]
    fn invert_and_compose<B: Linear>(self, _other: B) -> impl Linear {
        let () = Computed::<{ Function::invert_and_compose as usize }, (Self, B)>::ACCEPTED;
        StaticLinear::<Computed<{ Function::invert_and_compose as usize }, (Self, B)>>(PhantomData)
    }

    /// See [`DynLinear::try_invert`].
    #[inline(always)]
    #[must_use]
    fn invert(self) -> impl Linear {
        let () = Computed::<{ Function::invert as usize }, Self>::ACCEPTED;
        StaticLinear::<Computed<{ Function::invert as usize }, Self>>(PhantomData)
    }

    /// See [`DynLinear::try_pseudoinvert`].
    #[inline(always)]
    #[must_use]
    fn pseudoinvert(self) -> impl Linear {
        let () = Computed::<{ Function::pseudoinvert as usize }, Self>::ACCEPTED;
        StaticLinear::<Computed<{ Function::pseudoinvert as usize }, Self>>(PhantomData)
    }

    /// See [`DynLinear::try_divide_left`].
    #[inline(always)]
    #[must_use]
    fn divide_left<B: Linear>(self, _minor: B) -> impl Linear {
        let () = Computed::<{ Function::divide_left as usize }, (Self, B)>::ACCEPTED;
        StaticLinear::<Computed<{ Function::divide_left as usize }, (Self, B)>>(PhantomData)
    }

    /// See [`DynLinear::try_divide_right`].
    #[inline(always)]
    #[must_use]
    fn divide_right<B: Linear>(self, _major: B) -> impl Linear {
        let () = Computed::<{ Function::divide_right as usize }, (Self, B)>::ACCEPTED;
        StaticLinear::<Computed<{ Function::divide_right as usize }, (Self, B)>>(PhantomData)
    }

    /// See [`DynLinear::flatten_ins`].
    #[inline(always)]
    #[must_use]
    fn flatten_ins(self) -> impl Linear {
        StaticLinear::<Computed<{ Function::flatten_ins as usize }, Self>>(PhantomData)
    }

    /// See [`DynLinear::flatten_outs`].
    #[inline(always)]
    #[must_use]
    fn flatten_outs(self) -> impl Linear {
        StaticLinear::<Computed<{ Function::flatten_outs as usize }, Self>>(PhantomData)
    }
}

/// Has the constants of the layout's [`Definition`].
pub trait Sealed {
    const LENIENT: DynLinear;
    const IS_VALID: bool;
}

const STAND_IN: DynLinear = DynLinear { ins: Dims::NONE, outs: Dims::NONE, columns: [0; LINEAR_BITS] };

/// What a [`StaticLinear`] is: its dims and bases, or the call that gives them.
pub trait Definition {
    /// Fails the build if the call is refused.
    const VALUE: DynLinear;
    /// Never fails, for code that holds a value: making that has failed the build already, and rustc
    /// would add a note for each further constant that fails.
    const LENIENT: DynLinear = Self::VALUE;
    const IS_VALID: bool = true;
}

/// The type of a [`Linear`] layout. Name it with `Layout!`.
///
/// Equal literal layouts have one type. One made from constants or other layouts has the call
/// that made it in its type, and `==` compares any two.
///
/// ```
/// use layout_dsl::prelude::*;
///
/// const LANES: usize = 32;
/// const LITERAL: Layout!(linear(lane(1, 2, 4, 8, 16))) = layout!(identity_1d(32, lane, dim0));
/// assert_eq!(LITERAL, layout!(identity_1d(LANES, lane, dim0)));
/// ```
pub struct StaticLinear<D>(PhantomData<fn() -> D>);

impl<D: Definition> StaticLinear<D> {
    /// The one value of this type.
    #[inline(always)]
    #[must_use]
    pub const fn new() -> Self {
        // A refusal must fail the build even if the layout is never used.
        const { _ = D::VALUE };
        StaticLinear(PhantomData)
    }
}

impl<D: Definition> Sealed for StaticLinear<D> {
    const LENIENT: DynLinear = D::LENIENT;
    const IS_VALID: bool = D::IS_VALID;
}

impl<D: Definition + 'static> Linear for StaticLinear<D> {
    const VALUE: DynLinear = D::VALUE;
}

impl<D> Clone for StaticLinear<D> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Copy for StaticLinear<D> {}

impl<D: Definition> Default for StaticLinear<D> {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Definition> Display for StaticLinear<D> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(&D::LENIENT, f)
    }
}

impl<D: Definition> Debug for StaticLinear<D> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(&D::LENIENT, f)
    }
}

impl<D: Definition, L: Linear> PartialEq<L> for StaticLinear<D> {
    fn eq(&self, _: &L) -> bool {
        D::LENIENT == L::LENIENT
    }
}

impl<D: Definition + 'static> Eq for StaticLinear<D> {}

impl<D> Hash for StaticLinear<D> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<L: Linear> From<L> for DynLinear {
    fn from(_: L) -> Self {
        L::LENIENT
    }
}

/// Checks that a run-time layout is the one that the type stands for.
impl<D: Definition> TryFrom<DynLinear> for StaticLinear<D> {
    type Error = Error;

    fn try_from(layout: DynLinear) -> Result<Self, Error> {
        if layout == D::VALUE {
            return Ok(Self::new());
        }
        Err(Error::new(
            "try_from",
            crate::base::error::Fault::new(Why::TypeMismatch, 0, 0),
            format_args!("{layout}"),
        ))
    }
}
