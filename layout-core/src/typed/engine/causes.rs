//! The reasons of the algebra as types. rustc reports a mismatch with `Invalid` before it evaluates
//! any constant, so the name of a type is all that can say why.

use super::Operation;
use crate::base::error::Why;
use core::marker::PhantomData;

/// `Why::ALL[WHY]`, as the twin names it.
#[derive(Clone, Copy)]
pub struct Reason<const WHY: usize>;

pub trait Cause: Copy + 'static {
    const WHY: Why;
    /// `Straddles<O>`, say. rustc shortens a long type from its end, and leaves a name like this whole.
    type Of<O: Operation>: Refusing;
}

/// The first argument of `Invalid`: an operation, under the name of its reason.
pub trait Refusing: Send + Sync + 'static {
    type Operation: Operation;
}

impl<O: Operation> Refusing for O {
    type Operation = O;
}

macro_rules! reasons {
    ($_room:ident: $($name:ident $_template:literal)*) => {$(
        pub struct $name<O>(PhantomData<O>);

        impl Cause for Reason<{ <Why>::$name as usize }> {
            const WHY: Why = <Why>::$name;
            type Of<O: Operation> = $name<O>;
        }

        impl<O: Operation> Refusing for $name<O> {
            type Operation = O;
        }
    )*};
}
include!("../../base/reasons.rs");
include!("../../algebra/reasons.rs");
