//! The atom that a tiled copy or MMA was made from.
//!
//! Generic code knows of a tiled copy only that it is an operand. So its atom is read in a constant,
//! which then picks a function pointer.

use crate::base::error::Why;
use crate::tensor::refusal_if;
use crate::typed::Operand;
use crate::typed::atom::{CopyAtom, MmaAtom};
use crate::typed::engine::{Form, Lower, RecordForm, StaticRefusal, TreeExt, TreeOf, fail, twin};
use core::marker::PhantomData;
use typenum::{U1, U2, U3, U4};
#[cfg(feature = "nvptx")]
use {crate::tensor::extent, crate::typed::engine::Leaves};

/// The function that does the work, or why there is none. An invalid operand has no reason left to give.
pub type Plan<F> = Result<F, Option<StaticRefusal>>;

pub const fn refused<Operands: Lower, F>(operation: &'static str, why: Why, numbers: [i64; 2]) -> Plan<F> {
    Err(refusal_if::<Operands>(true, operation, why, numbers))
}

/// Fails the build, in a constant, if there is a reason to.
#[track_caller]
pub const fn chosen<F: Copy>(plan: Plan<F>) -> Option<F> {
    match plan {
        Ok(function) => Some(function),
        Err(refusal) => {
            fail(refusal);
            None
        }
    }
}

/// Stands for the atom of `T`, with its name and layouts. Use it as the kind that `KIND` says.
#[derive(Clone, Copy)]
pub struct AtomOf<T>(PhantomData<T>);

pub enum Kind {
    /// Each thread moves this many values of its own.
    Count(i64),
    /// A copy atom's name, and the bits of its elements.
    Copy(&'static str, i64),
    Mma(&'static str),
    NotTiled,
}

type Fields<T> = twin::fields<TreeOf<T>>;
type AtomFields<T> = twin::fields<twin::mode_0<Fields<T>>>;
type FirstField<T> = twin::mode_0<AtomFields<T>>;
/// The order of the fields is that in which `typed/atom.rs` lowers them.
type Field<T, I> = <twin::nth<twin::modes<AtomFields<T>>, twin::Pos<I>> as TreeExt>::Layout;

impl<T: Operand> AtomOf<T> {
    pub const KIND: Kind = match T::FORM {
        Form::Record(RecordForm::Call(made), [atom, ..]) => match (made.as_bytes(), *atom) {
            (b"TiledCopy", Form::Static(values)) => Kind::Count(values),
            (b"TiledCopy", Form::Record(_, &[Form::Name(name), Form::Static(bits)])) => {
                Kind::Copy(name, bits)
            }
            (b"TiledMma", Form::Name(name)) => Kind::Mma(name),
            _ => Kind::NotTiled,
        },
        _ => Kind::NotTiled,
    };
    pub const ELEMENT_BITS: i64 = if let Kind::Copy(_, bits) = Self::KIND { bits } else { 0 };
}

#[cfg(feature = "nvptx")]
impl<T: Operand> AtomOf<T> {
    /// What one thread holds in registers of a tiled copy's tile.
    pub const VALUES_IN_TILE: i64 = extent::<<twin::mode_1<Fields<T>> as TreeExt>::Layout, 1>();

    /// A user's atom may borrow a name, so the layouts must agree too.
    pub const fn is_copy<A: CopyAtom>() -> bool {
        const fn leaves<A: CopyAtom>() -> Leaves {
            Leaves::of::<(A::Source, A::Destination, A::Reference)>()
        }
        matches!(Self::KIND, Kind::Copy(name, _) if is_same(name, A::NAME))
            && agree(&leaves::<Self>(), &leaves::<A>())
    }

    pub const fn is_mma<A: MmaAtom>() -> bool {
        const fn leaves<A: MmaAtom>() -> Leaves {
            Leaves::of::<(A::Threads, A::A, A::B, A::C)>()
        }
        matches!(Self::KIND, Kind::Mma(name) if is_same(name, A::NAME))
            && agree(&leaves::<Self>(), &leaves::<A>())
    }
}

impl<T: Operand> CopyAtom for AtomOf<T> {
    const NAME: &'static str = if let Kind::Copy(name, _) = Self::KIND { name } else { "" };
    type Source = <FirstField<T> as TreeExt>::Layout;
    type Destination = Field<T, U1>;
    type Reference = Field<T, U2>;
}

impl<T: Operand> MmaAtom for AtomOf<T> {
    const NAME: &'static str = if let Kind::Mma(name) = Self::KIND { name } else { "" };
    type Shape = <FirstField<T> as TreeExt>::Public;
    type Threads = Field<T, U1>;
    type A = Field<T, U2>;
    type B = Field<T, U3>;
    type C = Field<T, U4>;
}

#[cfg(feature = "nvptx")]
const fn agree(a: &Leaves, b: &Leaves) -> bool {
    let (mut a, mut b) = (a.as_slice(), b.as_slice());
    while let ([x, later_a @ ..], [y, later_b @ ..]) = (a, b)
        && x.extent_divisor == y.extent_divisor
        && matches!((x.stride, y.stride), (Some(x), Some(y)) if x == y)
    {
        (a, b) = (later_a, later_b);
    }
    a.is_empty() && b.is_empty()
}

#[cfg(feature = "nvptx")]
pub const fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && is_same_bytes(a.as_bytes(), b.as_bytes())
}

pub const fn is_same_bytes(mut a: &[u8], mut b: &[u8]) -> bool {
    while let ([x, later_a @ ..], [y, later_b @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (later_a, later_b);
    }
    a.is_empty() && b.is_empty()
}
