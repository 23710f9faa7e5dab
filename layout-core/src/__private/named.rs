//! An upper-case name in a macro, as a static integer.
//!
//! It may be a generic parameter, which stable Rust lets no constant expression cast. So its type picks a
//! method, and the name is that method's generic argument.

use crate::typed::Const;

#[diagnostic::on_unimplemented(
    message = "an upper-case name in `layout!` must be a constant of `usize` or `u32`, and this is a `{Self}`",
    label = "for another integer write `const {{ NAME }}`, and for any other value `{{ NAME }}`"
)]
pub trait Named: Copy {
    type Kind;
    const KIND: Self::Kind;
}

pub struct OfUsize;
pub struct OfU32;

impl Named for usize {
    type Kind = OfUsize;
    const KIND: OfUsize = OfUsize;
}

impl Named for u32 {
    type Kind = OfU32;
    const KIND: OfU32 = OfU32;
}

#[inline(always)]
pub const fn named<T: Named>(_: T) -> T::Kind {
    T::KIND
}

impl OfUsize {
    #[inline(always)]
    pub const fn constant<const N: usize>(self) -> Const<N> {
        Const
    }
}

impl OfU32 {
    #[inline(always)]
    pub const fn constant<const N: u32>(self) -> <ConstU32<N> as Widens>::Same
    where
        ConstU32<N>: Widens,
    {
        crate::typed::engine::blank()
    }
}

pub struct ConstU32<const N: u32>;

#[diagnostic::on_unimplemented(
    message = "this `u32` is not among those that stand by name",
    label = "those are 0 to 512, and 1 to 64 times a power of two; write `const {{ NAME }}` for any other",
    note = "a generic parameter must be a `usize`"
)]
pub trait Widens {
    type Same: Copy;
}

layout_lift::u32_table!();
