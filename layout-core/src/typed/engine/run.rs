//! Running one operation on typed operands.

use super::outcome::{Outcome, TreeResultExt};
use super::program::{Listed, Node, Runner, run_listed};
use super::slots::{Load, Slot, Store};
use super::twin::{Nat, Then, Tree, TreeResult, Wild};
use super::{
    Faults, Form, FormulaExt, LeafCount, Lower, NatExt, Parts, RecordForm, StaticRefusal, StepsExt, TreeOf,
    blank, fail, filled, visit_each,
};
use crate::base::PANICS_ARE_BRIEF;
use crate::base::error::Fault;
use crate::typed::Operand;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

pub trait Operation: Copy + Send + Sync + 'static {
    const NAME: &'static str;
    /// Whether its last operand is a tuple of all the further ones.
    const PACKS: bool = false;
    type Out<A: Tree, B: Tree, C: Tree, D: Tree>: TreeResult;
}

/// The operands after the first, as a tuple.
pub trait Arguments: Lower {
    /// `O` on `A` and these, whose run-time leaves count from `First`.
    type Out<O: Operation, A: Tree, First: Nat>: TreeResult;
}

impl Arguments for () {
    type Out<O: Operation, A: Tree, First: Nat> = O::Out<A, Wild, Wild, Wild>;
}

impl<B: Lower> Arguments for (B,) {
    type Out<O: Operation, A: Tree, First: Nat> = O::Out<A, B::Tree<First>, Wild, Wild>;
}

impl<B: Lower, C: Lower> Arguments for (B, C) {
    type Out<O: Operation, A: Tree, First: Nat> = O::Out<A, B::Tree<First>, C::Tree<B::After<First>>, Wild>;
}

impl<B: Lower, C: Lower, D: Lower> Arguments for (B, C, D) {
    type Out<O: Operation, A: Tree, First: Nat> =
        O::Out<A, B::Tree<First>, C::Tree<B::After<First>>, D::Tree<C::After<B::After<First>>>>;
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

impl Gate for Open {
    const REFUSAL: Option<StaticRefusal> = None;
    type Named = Self;
    type And<G: Gate> = G;
    type Run<O: Operation, A: Lower, R: Arguments> =
        <R::Out<O, TreeOf<A>, LeafCount<A>> as TreeResultExt>::Finished<O, A, R>;
}

pub type GateOf<A, R> = <<A as Lower>::Gate as Gate>::And<<R as Lower>::Gate>;
pub type OutcomeOf<O, A, R> = <GateOf<A, R> as Gate>::Run<O, A, R>;

pub const fn refusal_of<O: Operation, A: Lower, R: Arguments>(fault: Fault) -> StaticRefusal {
    let operands =
        const { &[A::FORM, if O::PACKS { Form::Record(RecordForm::Packed, &[R::FORM]) } else { R::FORM }] };
    StaticRefusal { operation: O::NAME, operands, fault }
}

type Checks<O, A, R> = <<A as Operand>::PartsOf<O, R> as Parts>::Checks;
type Outputs<O, A, R> = <<A as Operand>::PartsOf<O, R> as Parts>::Outputs;

/// What a call does at run time: all its steps, or only those that give its result.
pub struct Work<O, A, R, const CHECKS: bool>(PhantomData<(O, A, R)>);

pub trait Plan: Listed {
    const RUN: Runner;
}

/// Up to here, computing a value again for each of its uses is quicker to compile than listing it.
const MOST_COST: u32 = 400;

macro_rules! plans {
    ($($checks:literal $Steps:ty, $cost:expr;)*) => {$(
        impl<O: Operation, A: Operand, R: Arguments> Listed for Work<O, A, R, $checks> {
            // rustc evaluates constants only so many deep, and the outputs lead down in small steps.
            const STEPS: &'static Node = (<Outputs<O, A, R>>::NODE, <$Steps>::NODE).1;
        }

        impl<O: Operation, A: Operand, R: Arguments> Plan for Work<O, A, R, $checks> {
            const RUN: Runner = if $cost <= MOST_COST { <$Steps>::run } else { run_listed::<Self> };
        }
    )*};
}
plans! {
    true Then<Checks<O, A, R>, Outputs<O, A, R>>, <Outputs<O, A, R>>::COST.saturating_add(<Checks<O, A, R>>::COST);
    false Outputs<O, A, R>, <Outputs<O, A, R>>::COST;
}

/// Runs `O`. Static operands run nothing, and no code is generated for them: rustc does not look
/// behind a function pointer that a constant drops.
///
/// # Safety
/// `Out` must be one of the public forms of `OutcomeOf<O, A, R>`.
#[inline(always)]
pub unsafe fn run<O: Operation, A: Operand, R: Arguments, Out: Lower>(
    faults: &mut Faults,
    first: A,
    rest: R,
) -> Out {
    let chosen = const {
        match (<Out::Gate as Gate>::REFUSAL, size_of::<(A, R)>()) {
            (Some(_), _) => refused::<A, R, Out> as unsafe fn(&mut Faults, A, R) -> Out,
            (None, 0) => skip::<A, R, Out>,
            (None, _) => compute::<Work<O, A, R, true>, A, R, Out>,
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
pub unsafe fn run_unchecked<O: Operation, A: Operand, R: Arguments, Out: Lower>(first: A, rest: R) -> Out {
    let chosen = const {
        match (<Out::Gate as Gate>::REFUSAL, size_of::<Out>()) {
            (Some(_), _) => refused::<A, R, Out> as unsafe fn(&mut Faults, A, R) -> Out,
            (None, 0) => skip::<A, R, Out>,
            (None, _) => compute::<Work<O, A, R, false>, A, R, Out>,
        }
    };
    // SAFETY: the caller's promise, and `Out` is valid.
    unsafe { chosen(&mut Faults::none(), first, rest) }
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

type Slots<N> = MaybeUninit<<N as NatExt>::Array<Slot>>;

#[inline(always)]
fn inputs_of<A: Lower, R: Lower>(mut first: A, mut rest: R) -> Slots<R::After<LeafCount<A>>> {
    let mut inputs = MaybeUninit::uninit();
    let store = &mut Store((&raw mut inputs).cast());
    visit_each!(store, A first, R rest);
    inputs
}

/// # Safety
/// `P` must be the work of an operation on `A` and `R`, and `Out` a valid public form of its outcome.
#[inline(always)]
unsafe fn compute<P: Plan, A: Lower, R: Lower, Out: Lower>(faults: &mut Faults, first: A, rest: R) -> Out {
    let (inputs, mut outputs) = (inputs_of(first, rest), Slots::<LeafCount<Out>>::uninit());
    // SAFETY: operands and results visit their leaves in the order in which the steps count them.
    unsafe { P::RUN(inputs.as_ptr().cast(), outputs.as_mut_ptr().cast(), faults) };
    filled(&mut Load(outputs.as_ptr().cast()))
}

/// The low 32 bits of an integer result, with no check. The build must fail if the types refuse it.
#[inline]
pub fn low_word<O: Operation, A: Operand, R: Arguments>(first: A, rest: R) -> u32 {
    type Formula<O, A, R> = <<A as Operand>::PartsOf<O, R> as Parts>::Formula;
    #[inline(always)]
    fn short<O: Operation, A: Operand, R: Arguments>(first: A, rest: R) -> u32 {
        // SAFETY: the formula was made from these operands.
        unsafe { Formula::<O, A, R>::low_word(inputs_of(first, rest).as_ptr().cast()) }
    }
    fn long<O: Operation, A: Operand, R: Arguments>(first: A, rest: R) -> u32 {
        // SAFETY: this is a public form of the outcome.
        unsafe { run_unchecked::<O, A, R, <A::PartsOf<O, R> as Parts>::Integer>(first, rest) }.number() as u32
    }
    (const { if Formula::<O, A, R>::COST <= MOST_COST { short::<O, A, R> } else { long::<O, A, R> } })(
        first, rest,
    )
}
