//! Running what an operation leaves to run time.

use super::program::{Listed, Runner, run_listed};
use super::slots::{Load, Slot, Store};
use super::twin::Then;
use super::{
    Arguments, Faults, FormulaExt, Gate, LeafCount, Lower, NatExt, Operation, Parts, StepsExt, blank, fail,
    filled, visit_each,
};
use crate::base::PANICS_ARE_BRIEF;
use crate::typed::Operand;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

type Checks<O, A, R> = <<A as Operand>::PartsOf<O, R> as Parts>::Checks;
type Outputs<O, A, R> = <<A as Operand>::PartsOf<O, R> as Parts>::Outputs;

/// What a call does at run time: all its steps, or only those that give its result.
struct Work<O, A, R, const CHECKS: bool>(PhantomData<(O, A, R)>);

trait Plan: Listed {
    const RUN: Runner;
}

/// Up to here, computing a value again for each of its uses is quicker to compile than listing it.
const MOST_COST: u32 = 400;

macro_rules! plans {
    ($($checks:literal $Steps:ty, $cost:expr;)*) => {$(
        impl<O: Operation, A: Operand, R: Arguments> Listed for Work<O, A, R, $checks> {
            type Steps = $Steps;
            type Outputs = Outputs<O, A, R>;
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
pub fn narrow_result<O: Operation, A: Operand, R: Arguments>(first: A, rest: R) -> u32 {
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
