//! Running one operation on typed operands.

use super::outcome::{Outcome, TreeResultExt};
use super::twin::{Good, Tree, TreeResult, Wild};
use super::{Faults, Form, Lower, RecordForm, StaticRefusal, TreeExt, blank, fail, same_type};
use crate::base::PANICS_ARE_BRIEF;
use crate::base::error::Fault;

pub trait Operation: Copy + Send + Sync + 'static {
    const NAME: &'static str;
    /// Whether its last operand is a tuple of all the further ones.
    const PACKS: bool = false;
    type Out<A: Tree, B: Tree, C: Tree, D: Tree>: TreeResult;

    /// # Safety
    /// `R` must be `Self::Out<A, B, C, D>`.
    unsafe fn run<A: Tree, B: Tree, C: Tree, D: Tree, R: Copy + 'static>(
        faults: &mut Faults,
        a: A,
        b: B,
        c: C,
        d: D,
    ) -> R;
}

/// The operands after the first, as a tuple.
pub trait Arguments: Lower {
    type B: Tree;
    type C: Tree;
    type D: Tree;
    fn lower_each(self) -> (Self::B, Self::C, Self::D);
}

macro_rules! arguments {
    ($(($($x:ident: $T:ident),*) $($missing:ident)*;)*) => {$(
        impl<$($T: Lower),*> Arguments for ($($T,)*) {
            $(type $T = $T::Tree;)*
            $(type $missing = Wild;)*

            #[inline(always)]
            fn lower_each(self) -> (Self::B, Self::C, Self::D) {
                let ($($x,)*) = self;
                ($($x.lower(),)* $(blank::<Self::$missing>(),)*)
            }
        }
    )*};
}
arguments! {
    () B C D;
    (b: B) C D;
    (b: B, c: C) D;
    (b: B, c: C, d: D);
}

/// An operand's gate is `Open` once its type has no parameter left, and stays an unresolved
/// projection until then. Without it, an operation on a partly generic operand unfolds halfway
/// into an enormous type, and two of those in a row hang rustc.
///
/// `Invalid` is its own gate, and hands itself on.
pub trait Gate {
    /// What made the operand invalid.
    const REFUSAL: Option<StaticRefusal>;
    /// The same, if the call that takes the operand must report it.
    const UNREPORTED: Option<StaticRefusal> = None;
    /// The gate of a type that is only named, as an atom names its layouts. No call has made a value
    /// of it, so none has reported its refusal.
    type Named: Gate;
    type And<G: Gate>: Gate;
    type Run<O: Operation, A: Lower, R: Arguments>: Outcome;
}

pub struct Open;

type Raw<O, A, R> =
    <O as Operation>::Out<<A as Lower>::Tree, <R as Arguments>::B, <R as Arguments>::C, <R as Arguments>::D>;

impl Gate for Open {
    const REFUSAL: Option<StaticRefusal> = None;
    type Named = Self;
    type And<G: Gate> = G;
    type Run<O: Operation, A: Lower, R: Arguments> = <Raw<O, A, R> as TreeResultExt>::Finished<O, A, R>;
}

pub type GateOf<A, R> = <<A as Lower>::Gate as Gate>::And<<R as Lower>::Gate>;
pub type OutcomeOf<O, A, R> = <GateOf<A, R> as Gate>::Run<O, A, R>;

pub const fn refusal_of<O: Operation, A: Lower, R: Arguments>(fault: Fault) -> StaticRefusal {
    let operands =
        const { &[A::FORM, if O::PACKS { Form::Record(RecordForm::Packed, &[R::FORM]) } else { R::FORM }] };
    StaticRefusal { operation: O::NAME, operands, fault }
}

/// Runs `O` and raises its result. Static operands run nothing, and no code is generated for them:
/// rustc does not look behind a function pointer that a constant drops.
///
/// # Safety
/// `Out` must be one of the public forms of `OutcomeOf<O, A, R>`.
#[inline(always)]
pub unsafe fn run<O: Operation, A: Lower, R: Arguments, Out: Lower>(
    faults: &mut Faults,
    first: A,
    rest: R,
) -> Out {
    let chosen = const {
        match (<Out::Gate as Gate>::REFUSAL, size_of::<(A, R)>()) {
            (Some(_), _) => refused::<A, R, Out> as unsafe fn(&mut Faults, A, R) -> Out,
            (None, 0) => skip::<A, R, Out>,
            (None, _) => compute::<O, A, R, Out>,
        }
    };
    // SAFETY: the caller's promise, and `Out` is valid.
    unsafe { chosen(faults, first, rest) }
}

/// `run`, for a caller that looks at no fault.
///
/// # Safety
/// As for `run`.
#[inline(always)]
pub unsafe fn run_unchecked<O: Operation, A: Lower, R: Arguments, Out: Lower>(first: A, rest: R) -> Out {
    // rustc inlines nothing through a pointer, so LLVM gets to simplify this before it is copied.
    #[inline]
    unsafe fn apart<O: Operation, A: Lower, R: Arguments, Out: Lower>(first: A, rest: R) -> Out {
        // SAFETY: the caller's promise.
        unsafe { run::<O, A, R, Out>(&mut Faults::none(), first, rest) }
    }
    let chosen = const {
        match (<Out::Gate as Gate>::REFUSAL, size_of::<Out>()) {
            (None, 0) => super::blank::skip::total_2::<A, R, Out> as unsafe fn(A, R) -> Out,
            _ => apart::<O, A, R, Out>,
        }
    };
    // SAFETY: the caller's promise. The stand-in is chosen only for an operand with no bytes, and
    // operands are inhabited.
    unsafe { chosen(first, rest) }
}

#[inline(always)]
fn skip<A, R, Out: Copy>(_: &mut Faults, _: A, _: R) -> Out {
    blank()
}

/// Stands where a value of `Invalid` would be made. A program that builds has it behind the error of a
/// `try_` twin, and a caller that forgot to fail the build gets a panic and no value.
#[cold]
fn refused<A, R, Out: Lower>(_: &mut Faults, _: A, _: R) -> Out {
    if const { !PANICS_ARE_BRIEF } {
        fail(<Out::Gate as Gate>::REFUSAL);
    }
    panic!("a layout operation was refused")
}

/// # Safety
/// As for `run`, and `Out` must not be invalid.
#[inline(always)]
unsafe fn compute<O: Operation, A: Lower, R: Arguments, Out: Lower>(
    faults: &mut Faults,
    first: A,
    rest: R,
) -> Out {
    let (b, c, d) = rest.lower_each();
    // SAFETY: `Out` was raised from the operation's result, and lowering undoes raising.
    unsafe {
        let Good(tree): Good<Out::Tree> = O::run(faults, first.lower(), b, c, d);
        same_type(tree.value(faults))
    }
}
