//! How the twin refuses: with the type `Bad` if static values settle it, and otherwise in `Faults`.

use super::Faults;
use super::causes::Cause;
use super::twin::{self, Int, TreeResult};
use crate::base::error::Fault;
use core::marker::PhantomData;

#[derive(Clone, Copy)]
pub struct Good<T>(pub T);
#[derive(Clone, Copy)]
pub struct Bad<R>(pub PhantomData<R>);
#[derive(Clone, Copy)]
pub struct Nothing;
#[derive(Clone, Copy)]
pub struct Refused<C, Mode, First, Second>(PhantomData<(C, Mode, First, Second)>);

pub trait RefusalExt {
    type Cause: Cause;
    const FAULT: Fault;
}

impl<C: Cause, Mode: Int, First: Int, Second: Int> RefusalExt for Refused<C, Mode, First, Second> {
    type Cause = C;
    const FAULT: Fault = Fault {
        why: C::WHY,
        mode: if Mode::VALUE < 0 { None } else { Some(Mode::VALUE as u8) },
        numbers: [First::VALUE, Second::VALUE],
    };
}

#[inline(always)]
pub fn require<Condition: Int, C: Cause, A: Int, B: Int>(
    faults: &mut Faults,
    condition: Condition,
    first: A,
    second: B,
) -> twin::require<Condition, C, A, B> {
    if const { size_of::<Condition>() != 0 } {
        let condition = condition.get();
        faults.note_overflow(condition.overflowed);
        faults.note(condition.value == 0, Fault::new(C::WHY, first.get().value, second.get().value));
    }
    super::blank()
}

/// Only the value form has a stack to guard.
#[allow(non_camel_case_types)]
pub type bounded<T> = <T as Unguarded>::Fine;

pub trait Unguarded {
    type Fine;
}

impl<T> Unguarded for T {
    type Fine = Good<Nothing>;
}

#[inline(always)]
pub fn bounded<T: twin::Tree>(_: &mut Faults, _: T) -> bounded<T> {
    Good(Nothing)
}

#[inline(always)]
pub fn in_mode<R: TreeResult, Mode: Int>(
    faults: &mut Faults,
    was_clean: bool,
    result: R,
    _: Mode,
) -> R::Located<Mode> {
    faults.locate(was_clean, Mode::VALUE);
    result.locate::<Mode>()
}

#[allow(non_camel_case_types)]
pub type in_mode<R, Mode> = <R as super::outcome::TreeResultExt>::Located<Mode>;
