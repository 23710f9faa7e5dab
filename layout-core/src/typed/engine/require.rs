//! What the twin's fallible functions give.

use super::causes::Cause;
use super::twin::{Int, Nothing, Refused};
use crate::base::error::Fault;
use core::marker::PhantomData;

pub struct Good<T>(PhantomData<T>);
/// Good, if the checks pass at run time.
pub struct Guarded<T, Checks>(PhantomData<(T, Checks)>);
pub struct Bad<R>(PhantomData<R>);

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

/// Only the value form has a stack to guard.
#[allow(non_camel_case_types)]
pub type bounded<T> = <T as Unguarded>::Fine;

pub trait Unguarded {
    type Fine;
}

impl<T> Unguarded for T {
    type Fine = Good<Nothing>;
}
