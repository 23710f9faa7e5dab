//! Atomic updates of a tensor's elements.

use super::global::GlobalMut;
use crate::device::nvptx::Shared;
use crate::element::Plain;
use crate::tensor::narrow::{Narrow, low_word};
use crate::tensor::{Edge, StorageMut, Tensor};
use crate::typed::engine::{Call, fail};
use crate::typed::{Layout, Operand, op};

mod sealed {
    /// A generic address on a GPU, which serves both spaces.
    #[cfg(target_arch = "nvptx64")]
    pub type Place = *mut ();
    #[cfg(not(target_arch = "nvptx64"))]
    pub type Place = crate::device::cpu::Address;

    pub trait Locates {
        fn place(&self, offset: i64) -> Place;
    }

    /// `OPERATION` is an `Operation`. Only a comparison uses both operands.
    pub trait Updates<const OPERATION: u8>: Sized {
        /// # Safety
        /// `place` must hold a `Self`.
        unsafe fn update(place: Place, operands: [Self; 2]) -> Self;
    }
}
use sealed::{Locates, Place, Updates};

/// A storage that many threads write: that of an [`Out`](super::Out), narrow or not, or an [`Smem`](super::Smem).
/// The trait is sealed.
pub trait Contended: StorageMut + Locates {}

impl<T: Plain> Contended for GlobalMut<T> {}
impl<T: Plain> Contended for Shared<T> {}
impl<S: Contended> Contended for Narrow<S> {}

impl<S: Locates> Locates for Narrow<S> {
    #[inline(always)]
    fn place(&self, offset: i64) -> Place {
        self.0.place(low_word(offset))
    }
}

impl<T: Plain> Locates for GlobalMut<T> {
    #[inline(always)]
    fn place(&self, offset: i64) -> Place {
        on_cpu!(self.0.to::<T>(offset).on_cpu());
        #[cfg(target_arch = "nvptx64")]
        self.0.to(offset).address
    }
}

impl<T: Plain> Locates for Shared<T> {
    #[inline(always)]
    fn place(&self, offset: i64) -> Place {
        on_cpu!(Place::Shared(self.address(offset)));
        let generic: Place;
        // SAFETY: it touches only registers.
        unsafe {
            ptx!(needs!(anything), "cvta.shared.u64 {}, {};", out(reg64) generic, in(reg64) u64::from(self.address(offset)), options(pure, nomem, nostack))
        };
        generic
    }
}

const ADD: u8 = 0;
const SWAP: u8 = 1;
const MIN: u8 = 2;
const MAX: u8 = 3;
const AND: u8 = 4;
const OR: u8 = 5;
const XOR: u8 = 6;
const COMPARE: u8 = 7;

/// `f32`, `f64`, or an [`AtomicInteger`]. The trait is sealed.
pub trait Atomic: Plain + Updates<ADD> + Updates<SWAP> {}

/// `u32`, `i32`, `u64` or `i64`. The trait is sealed.
pub trait AtomicInteger:
    Atomic + Updates<MIN> + Updates<MAX> + Updates<AND> + Updates<OR> + Updates<XOR> + Updates<COMPARE>
{
}

macro_rules! updates {
    ($ty:ty, $class:ident; $($OPERATION:ident $needs:ident $instruction:expr, |$place:ident, $old:ident, $($x:ident),*| $new:expr;)*) => {$(
        impl Updates<$OPERATION> for $ty {
            #[inline(always)]
            unsafe fn update($place: Place, [$($x,)* ..]: [$ty; 2]) -> $ty {
                let old: $ty;
                // SAFETY: the caller's promise.
                unsafe {
                    on_cpu!(cpu::modify($place, |$old: $ty| $new));
                    ptx!(needs!($needs), concat!("atom.", $instruction, " {}, [{}]", $(updates!(slot $x),)* ";"), out($class) old, in(reg64) $place, $(in($class) $x,)* options(nostack));
                }
                old
            }
        }
    )*};
    (slot $x:ident) => { ", {}" };
}

macro_rules! integers {
    ($($ty:ident $class:ident $sign:literal $bits:literal $needs:ident;)*) => {$(
        impl Atomic for $ty {}
        impl AtomicInteger for $ty {}
        updates! { $ty, $class;
            ADD anything concat!("add.u", $bits), |place, old, x| old.wrapping_add(x);
            SWAP anything concat!("exch.b", $bits), |place, old, x| x;
            MIN $needs concat!("min.", $sign, $bits), |place, old, x| old.min(x);
            MAX $needs concat!("max.", $sign, $bits), |place, old, x| old.max(x);
            AND $needs concat!("and.b", $bits), |place, old, x| old & x;
            OR $needs concat!("or.b", $bits), |place, old, x| old | x;
            XOR $needs concat!("xor.b", $bits), |place, old, x| old ^ x;
            COMPARE anything concat!("cas.b", $bits), |place, old, current, new| if old == current { new } else { old };
        }
    )*};
}
integers! {
    u32 reg32 "u" 32 anything;
    i32 reg32 "s" 32 anything;
    u64 reg64 "u" 64 wide_atomics;
    i64 reg64 "s" 64 wide_atomics;
}

impl Atomic for f32 {}
updates! { f32, reg32;
    ADD anything "add.f32", |place, old, x| match place {
        Place::Global(..) => super::math::flushed(super::math::flushed(old) + super::math::flushed(x)),
        _ => old + x,
    };
    SWAP anything "exch.b32", |place, old, x| x;
}

impl Atomic for f64 {}
updates! { f64, reg64;
    ADD double_atomics "add.f64", |place, old, x| old + x;
    SWAP anything "exch.b64", |place, old, x| x;
}

macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident($first:ident $(, $second:ident)?) where $Bound:ident = $OPERATION:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[track_caller]
        pub fn $name<C: Operand>(&self, coordinate: C, $first: S::Element $(, $second: S::Element)?) -> S::Element
        where
            S::Element: $Bound,
        {
            const { fail(Call::<op::at_inside, L, (C,)>::NUMBER_REFUSAL) };
            let (place, operands) = (self.storage.place(self.offset_of(coordinate)), [$first $(, $second)?]);
            crate::device::ptx::note_caller();
            // SAFETY: the offset is that of an element.
            unsafe { Updates::<$OPERATION>::update(place, [$first, operands[operands.len() - 1]]) }
        }
    )*};
}

/// # Atomics, in a kernel
/// Each gives what the element held before, and panics where [`get`](Self::get) does. They order no other
/// access, like `Ordering::Relaxed`. A GPU takes threads in any order, and the CPU always in the same.
#[doc = concat!("With 64 bits, the least, the greatest and the bitwise ones need ", needs!(wide_atomics), ",")]
#[doc = concat!("and a sum of `f64`s ", needs!(double_atomics), ".")]
impl<S: Contended, L: Layout, E: Edge> Tensor<S, L, E> {
    methods! {
        /// Adds `value`. Integers wrap, and in global memory a subnormal `f32` counts as 0.
        #[doc(alias("atomicAdd", "fetch_add"))]
        atomic_add(value) where Atomic = ADD;
        /// Writes `value`.
        #[doc(alias = "atomicExch")]
        atomic_swap(value) where Atomic = SWAP;
        /// Keeps the lesser.
        #[doc(alias = "atomicMin")]
        atomic_min(value) where AtomicInteger = MIN;
        /// Keeps the greater.
        #[doc(alias = "atomicMax")]
        atomic_max(value) where AtomicInteger = MAX;
        /// Keeps the bits that `value` has too.
        atomic_and(value) where AtomicInteger = AND;
        /// Sets the bits of `value`.
        atomic_or(value) where AtomicInteger = OR;
        /// Flips the bits of `value`.
        atomic_xor(value) where AtomicInteger = XOR;
        /// Writes `new` if the element is `current`.
        #[doc(alias = "atomicCAS")]
        atomic_compare_exchange(current, new) where AtomicInteger = COMPARE;
    }
}
